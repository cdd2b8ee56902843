from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport Bitmap
from abut._kernel.shape.posed_shape cimport Pose, PosedShape
from abut._shapes.shape cimport Shape

cdef list boundary_of(Shape shape, Pose pose, double tolerance)

cdef list convex_ring(PosedShape* shape, double tolerance)
cdef list polygon_ring(tuple points, Pose* pose, bint is_hole)
cdef list mask_rings(Bitmap* bitmap, Pose* pose)
cdef list posed_ring(Vec* corners, int count, Pose* pose)
