"""The members of a crowd that is being pushed apart. Their bodies stay where they are until the end."""

from abut._kernel.base.vec cimport Aabb, Vec, aabb_around, add, sub
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport Geometry, PosedShape

cdef struct Particle:
    # All that the inner loop reads of a member.
    Vec center  # where the pushes so far would take the middle of its box, were there no blockers
    double radius  # of a circle; for another shape, of a circle that is about as large
    double mobility  # 1 / weight, or 0 if it is static
    int partners  # how many others it overlapped at the start of the round
    bint is_coincident  # it was on one spot with another then

cdef struct Member:
    Body* body
    Geometry* geometry  # of the whole body
    Geometry* measured  # for a mask, one with the same pixels whose k-DOP owes nothing to past edits; else NULL
    Vec position  # where it has been swept to
    Vec offset  # from its position to the middle of its box
    Vec half  # of its box
    bint is_round
    Vec wall_normal  # of a blocker that it has been swept into in this round, or zeros

cdef struct Members:
    # Both arrays have this many, in the order of the batch's rows. Bodies that can meet nothing are left out.
    int count
    Member* items
    Particle* particles
    bint all_meet  # no layer, family or `static` flag rules out any pair
    bint failed  # memory ran out while a pair was measured

cdef struct MemberPair:
    int a
    int b


cdef inline Vec center_of(Member* member) noexcept nogil:
    return add(member.position, member.offset)

cdef inline Aabb box_of(Member* member) noexcept nogil:
    return aabb_around(center_of(member), member.half)

cdef inline PosedShape shape_of(Member* member) noexcept nogil:
    cdef PosedShape shape = PosedShape(member.geometry, member.body.shape.pose)
    shape.pose.position = member.position
    return shape

cdef inline double member_box_depth(Members* members, MemberPair pair) noexcept nogil:
    """How far two members' boxes overlap. No contact of theirs is deeper."""
    cdef Member* a = members.items + pair.a
    cdef Member* b = members.items + pair.b
    cdef Vec offset = add(sub(a.position, b.position), sub(a.offset, b.offset))
    return min(a.half.x + b.half.x - abs(offset.x), a.half.y + b.half.y - abs(offset.y))
