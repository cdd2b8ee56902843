from abut._kernel.base.vec cimport Vec
from abut._kernel.convex.rounded_rect cimport RoundedRect
from abut._kernel.convex.separation cimport Separation
from abut._kernel.convex.witness cimport Feature
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct ClosedContact:
    double gap
    Vec normal  # out of b
    Vec point  # from a's position

cdef struct FourAxes:
    Separation[4] axes
    double[4] offsets  # how far apart the centres are along each

cdef bint closed_contact(PosedShape* a, PosedShape* b, ClosedContact* contact) noexcept nogil

cdef bint disc_contact(RoundedRect* disc, RoundedRect* rect, ClosedContact* contact) noexcept nogil
cdef bint sunken_disc_contact(RoundedRect* disc, RoundedRect* box, Vec local, ClosedContact* contact) noexcept nogil
cdef bint box_contact(RoundedRect* a, RoundedRect* b, ClosedContact* contact) noexcept nogil
cdef void set_box_axis(FourAxes* found, int index, Vec axis, Vec offset, double reach) noexcept nogil
cdef Feature box_feature(RoundedRect* box, Vec normal, Vec across) noexcept nogil
cdef void extend_feature(Feature* feature, Vec half_side, Vec normal, Vec across) noexcept nogil
cdef bint box_holds_point(RoundedRect* box, Vec point) noexcept nogil
cdef Vec point_in_both(PosedShape* a, PosedShape* b, Vec fallback) noexcept nogil
