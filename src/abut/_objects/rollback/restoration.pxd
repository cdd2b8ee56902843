from libc.stdint cimport int64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore
from abut._objects.collider cimport Collider
from abut._objects.rollback.history cimport History, Version
from abut._objects.rollback.records cimport Page, Placement, Relative, Traits
from abut._objects.rollback.state cimport WorldState
from abut._objects.world_base cimport WorldBase

cdef class Restoration:
    cdef WorldBase world
    cdef History history
    cdef WorldState state
    cdef Version target
    cdef list leaving
    cdef list returning
    cdef list returning_ids
    cdef Buffer bodies
    cdef list moved_pages
    cdef list reties
    cdef list repaints
    cdef list characters
    cdef list released

    cdef void plan(self) except *
    cdef void plan_members(self) except *
    cdef void plan_page(self, Page old, Page new, dict absent) except *
    cdef void plan_id(self, int64_t id, dict absent) except *
    cdef void plan_collider(self, Collider collider, Traits* traits) except *
    cdef void plan_families(self) except *
    cdef bint keeps(self, Collider collider, set arriving) except -1
    cdef void plan_pixels(self) except *
    cdef void plan_characters(self) except *
    cdef void carry_out(self) noexcept
    cdef void put_back(self) noexcept
    cdef void restore_ties(self) noexcept
    cdef void restore_members(self) noexcept
    cdef void restore_moved_pages(self) noexcept
    cdef void restore_relatives(self) noexcept
    cdef bint parent_is_restored(self, Collider child) noexcept

cdef void restore_state(WorldBase world, object state) except *
cdef void restore_placement(BodyStore* store, Body* body, Placement* placement) noexcept
cdef void restore_relative(Relative relative, bint whole) noexcept
