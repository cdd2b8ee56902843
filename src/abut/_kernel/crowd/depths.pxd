from abut._kernel.base.vec cimport Path
from abut._kernel.crowd.members cimport MemberPair, Members
from abut._kernel.crowd.neighbours cimport Neighbours
from abut._kernel.penetration.contact cimport ContactInfo

cdef Path push_out_of(Members* members, MemberPair pair) noexcept nogil
cdef double greatest_depth(Neighbours* grid) noexcept nogil

cdef ContactInfo contact_of(Members* members, MemberPair pair) noexcept nogil
cdef bint is_shallower(Members* members, MemberPair pair, double depth) noexcept nogil
