from libc.stdint cimport int64_t

from abut._kernel.body cimport Body
from abut._kernel.buffer cimport Buffer
from abut._kernel.stance cimport Stance
from abut._kernel.strike cimport Strike
from abut._kernel.trip cimport Trip
from abut._kernel.vec cimport Rect, Vec

cdef struct Ground:
    int64_t id  # of the floor; -1 in the air
    Vec anchor  # the point stood on, in the floor's own coordinates
    # The floor's position, and the arm from there to the anchor, when last seen.
    Vec position
    Vec arm
    Vec owed  # the part of the floor's motion that a crush has kept the character from following
    Vec normal

cdef struct Walk:
    Trip trip
    Stance stance
    Ground ground
    bint settled  # it stands where its last move left it, so whatever it overlaps has moved into it
    bint stuck
    # One-way blockers: those that it has let go of, and those nearby that it is clear of.
    Buffer dropped
    Buffer cleared

cdef void walk(Walk* state, Body* floor, Vec delta, bint drop_through) noexcept nogil

cdef bint ride(Walk* state, Body* floor) noexcept nogil
cdef bint get_clear(Walk* state, bint held_back) noexcept nogil
cdef bint is_fair_push(Trip* trip, Vec push) noexcept nogil
cdef void note_crush(Walk* state) noexcept nogil
cdef Rect surroundings(Walk* state) noexcept nogil
cdef void keep_risen(Walk* state) noexcept nogil
cdef void let_go(Walk* state, bint drop_through, bint falling) noexcept nogil
cdef void note_cleared(Walk* state) noexcept nogil
cdef Ground ground_at(Strike* floor) noexcept nogil
