from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.character_state cimport Ground, Sighting
from abut._kernel.mover.mover cimport Mover
from abut._kernel.mover.steps cimport Landing
from abut._kernel.mover.touching cimport Wall
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct CharacterOutcome:
    bint stuck
    Ground ground
    Body* floor  # NULL in the air
    Wall wall
    Py_ssize_t first_own_waypoint  # the one at which the character's own delta starts

cdef CharacterOutcome move_character(Mover* mover, Vec delta, bint drop_through, Buffer* floors) noexcept nogil
cdef Py_ssize_t select_surroundings(Mover* mover) noexcept nogil
cdef void write_sightings(Mover* mover, bint keeps_earlier, Sighting* sightings) noexcept nogil
cdef bint fits_in_place(Mover* mover, PosedShape* resized) noexcept nogil

cdef Landing walk_with_riders(Mover* mover, Body* floor, Vec delta) noexcept nogil
cdef void start_move(Mover* mover) noexcept nogil
cdef Body* standing_floor(Mover* mover) noexcept nogil
cdef void update_dropped(Mover* mover, bint drop_through, bint falling) noexcept nogil
cdef void sort_crush_hits(Mover* mover) noexcept nogil
