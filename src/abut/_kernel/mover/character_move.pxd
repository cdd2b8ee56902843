from libc.stdint cimport int64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.mover.mover cimport Mover
from abut._kernel.mover.slopes cimport CharacterSettings
from abut._kernel.shape.body cimport Body

cdef struct Ground:
    int64_t id  # of the floor; -1 in the air
    Vec anchor  # the point stood on, in the floor's own coordinates
    # The floor's position, and the arm from there to the anchor, when last seen.
    Vec position
    Vec offset
    Vec pending_carry  # the part of the floor's motion that a crush has kept the character from following
    Vec normal

cdef struct CharacterMove:
    Mover mover
    CharacterSettings settings
    Ground ground
    bint settled  # it stands where its last move left it, so whatever it overlaps has moved into it
    bint stuck
    # One-way blockers: those that it has let go of, and those nearby that it is clear of.
    Buffer dropped
    Buffer one_ways_clear_of

cdef void move_character(CharacterMove* state, Body* floor, Vec delta, bint drop_through) noexcept nogil

cdef bint follow_platform(CharacterMove* state, Body* floor) noexcept nogil
cdef bint resolve_crush(CharacterMove* state, bint held_back) noexcept nogil
cdef bint push_is_valid(Mover* mover, Vec push) noexcept nogil
cdef void record_crush(CharacterMove* state) noexcept nogil
cdef Aabb surroundings(CharacterMove* state) noexcept nogil
cdef void keep_entered_one_ways(CharacterMove* state) noexcept nogil
cdef void update_dropped(CharacterMove* state, bint drop_through, bint falling) noexcept nogil
cdef void record_one_ways_clear_of(CharacterMove* state) noexcept nogil
cdef Ground ground_at(CastHit* floor) noexcept nogil
