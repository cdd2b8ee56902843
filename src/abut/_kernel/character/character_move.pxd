from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.character_state cimport Ground
from abut._kernel.character.touching cimport Wall
from abut._kernel.shape.body cimport Body

cdef struct CharacterOutcome:
    bint stuck
    Ground ground
    Body* floor  # NULL in the air
    Wall wall
    bint on_wall
    Body* ceiling  # NULL if it ran into none
    Py_ssize_t first_own_waypoint  # the one at which the character's own delta starts
    Vec carried
