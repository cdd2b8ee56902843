"""What a character remembers from one move to the next. Bodies are named by id, so it holds in a copy of the world."""

from libc.stdint cimport int64_t, uint32_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport Pose
from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    NO_FLOOR = -1
    MAX_RIDE_CORNERS = 16

cdef struct CharacterSettings:
    Vec up
    Vec side
    double cos_max_slope  # the least part along `up` that a floor's normal has
    double step_height
    double snap
    double slip
    bint slide_on_ceiling

cdef struct Ground:
    int64_t id  # of the floor, or NO_FLOOR
    Pose pose  # of the floor, when the character last followed it
    Vec point  # where the character stood then
    Vec normal

cdef struct Ride:
    # What has befallen the character since its last move.
    Vec carried  # by its floor
    bint is_crushed
    int corner_count
    Vec[MAX_RIDE_CORNERS] corners  # where each straight stretch of its way began

cdef struct Sighting:
    # Where a nearby blocker stood at the end of the character's last move.
    int64_t id
    Pose pose  # a scale of 0 means that it is not known
    int64_t was_clear  # it is one-way, and the character did not overlap it

# Tells the owner of a character's state that its body is about to be put at a position.
ctypedef int (*PlacingHandler)(void* owner, Vec position) except -1

cdef struct CharacterState:
    void* owner  # the kernel never uses it, nor `on_placing`
    PlacingHandler on_placing
    BodyStore* store
    Body* body
    CharacterSettings settings
    Ground ground
    Ride ride
    uint32_t placements  # the body's count at the last move
    Vec seen_from  # its own position when the sightings were made
    Sighting* sightings  # in no order
    Py_ssize_t sighting_count
    int64_t* dropped  # the one-way floors that it has let go of
    Py_ssize_t dropped_count


cdef inline bint is_settled(CharacterState* character) noexcept nogil:
    """Whether its position has not been assigned since its last move."""
    return character.placements == character.body.placements

cdef inline Ground no_ground() noexcept nogil:
    cdef Vec zero = Vec(0, 0)
    return Ground(NO_FLOOR, Pose(zero, Vec(1, 0), Vec(1, 1), zero), zero, zero)

cdef inline void start_ride(Ride* ride, bint is_crushed) noexcept nogil:
    ride.carried, ride.is_crushed, ride.corner_count = Vec(0, 0), is_crushed, 0
