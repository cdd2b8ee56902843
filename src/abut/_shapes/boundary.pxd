from abut._kernel.bitmap.layout cimport Bitmap
from abut._kernel.region.contours cimport Contours
from abut._kernel.shape.posed_shape cimport Pose, PosedShape
from abut._shapes.shape cimport Shape

cdef list boundary_of(Shape shape, Pose pose, double tolerance)
cdef list rings_by_island(Contours* contours, Pose* pose)

cdef list convex_ring(PosedShape* shape, double tolerance)
cdef list polygon_ring(tuple points, Pose* pose, bint is_hole)
cdef list mask_rings(Bitmap* bitmap, Pose* pose)
cdef bint is_mirrored(Pose* pose) noexcept
