from abut._kernel.bitmap.layout cimport PixelRect
from abut._kernel.shape.posed_shape cimport Pose
from abut._objects.collider_pickles cimport ColliderPickles
from abut._shapes.mask cimport Mask

cdef class ColliderRegions(ColliderPickles):
    cdef object _paint(self, object brush, bint solid)
    cdef object _piece(self, Mask island, tuple corner, Pose pose)
    cdef Mask _mask_to(self, str purpose)

cdef PixelRect read_shores(object region) except *
cdef double read_max_area(object value) except? -1
