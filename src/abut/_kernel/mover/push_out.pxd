from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.penetration.half_plane cimport HalfPlane

cdef struct PushRules:
    bint keeps_side  # the mover must end on the side of the blockers that `inner_point` is on
    Vec inner_point
    Buffer* also_solid  # one-way blockers that it must leave as well, or NULL
    bint heeds_one_way  # the push may not enter the solid side of any other
    HalfPlane allowed  # the pushes that it may take; all of them, if the normal is (0, 0)
