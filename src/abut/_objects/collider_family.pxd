from libc.stdint cimport int64_t

from abut._kernel.shape.body cimport Body, Link, Offset
from abut._objects.collider_base cimport ColliderBase

cdef class Attachment:
    cdef Link link
    cdef object parent
    cdef object first_child
    cdef object next_sibling
    cdef object itself

cdef class ColliderFamily(ColliderBase):
    cdef Attachment _attachment

cdef ColliderFamily collider_of(Body* body)
cdef void require_attachment(ColliderFamily collider) except *
cdef void set_parent(ColliderFamily child, ColliderFamily parent, Offset offset, int64_t rank, bint solid) noexcept
cdef void clear_parent(ColliderFamily child) noexcept
cdef void hold_relatives(Body* body) noexcept
cdef void require_family_idle(ColliderFamily child) except *
cdef void check_attachment(ColliderFamily child, ColliderFamily parent) except *
cdef list children_of(ColliderFamily parent)
cdef int64_t next_rank() noexcept
