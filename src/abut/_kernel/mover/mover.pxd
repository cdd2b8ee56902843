from abut._kernel.base.buffer cimport Buffer, buffer_append
from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.cast.one_way cimport Footing
from abut._kernel.cast.shape_cast cimport ShapeCast
from abut._kernel.mover.bounce cimport Bounce
from abut._kernel.mover.character_state cimport CharacterSettings, CharacterState
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.compound cimport Compound, whole_layers
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    # What a mover shoves out of its way.
    SHOVES_NOTHING = 0
    SHOVES_LAYERS = 1  # the bodies that `Trial.pushable` passes
    SHOVES_CHARACTERS = 2  # the characters that block it, as it would be crushed otherwise

cdef enum:
    # What a mover makes of the group of bodies that have moved by `Mover.group_motion`.
    NO_GROUP = 0
    ONLY_GROUP = 1
    ALL_BUT_GROUP = 2

# The state of the character that moves a body, or NULL.
ctypedef CharacterState* (*CharacterFinder)(Body* body) noexcept nogil
# Shoves the body that a mover has hit with `rest` of its leg to go. False if it does not give way.
ctypedef bint (*Shover)(Mover* mover, CastHit* hit, Vec rest) noexcept nogil
# Takes a mover round the surface that it has hit, and gives the length of the step, or 0.
ctypedef double (*SideStepper)(Mover* mover, ShapeCast* sweep, Vec rest, bint stopped) noexcept nogil

cdef struct Trial:
    # One call that may move several bodies. It moves them in place, and undoes every change before it ends.
    BodyStore* store
    CharacterFinder find_character
    bint has_stacks  # the world may have a character other than the one that the call moves
    bint has_shoved_child  # unless this is set, no child need be sought among the changes
    Shover shove
    Filter pushable
    Mover* pusher  # the innermost mover that is shoving, or NULL
    bint pushers_block  # the bodies that they shove meet their stand-ins
    bint shoves_straight  # every body in the present chain goes the way of the first, and none slides
    Mover* crushed  # while a heap is spread: the character that needs room
    Vec crushing_motion  # that of its intruder
    bint squeezes  # a character that no plain shove moves may be squeezed upward
    bint is_lifting  # a character in the present chain of shoves is being squeezed upward
    Buffer changes
    Py_ssize_t revision  # counts the changes to the index
    int depth  # of movers within movers
    int shoves_left
    Vec gained_at  # where the first pusher last gained ground
    int short_shoves  # how many have fallen short since
    int short_shove_limit  # the count at which its present shove gives up
    bint failed  # memory ran out

cdef struct MoveHit:
    Body* body
    double fraction
    Vec point
    Vec normal
    int surface_kind
    Vec slope_normal  # what turned the mover: `normal`, or on a smooth mask the drawn one
    Vec position  # of the mover

cdef struct Waypoint:
    Vec position
    double fraction

cdef struct Mover:
    BodyStore* store
    Body* body
    PosedShape shape  # where the mover has got to
    Compound compound  # the geometry of `shape`, if the body has parts
    Filter filter  # passes its blockers
    bint keep_sliding
    double slip
    SideStepper side_step  # used when `slip` is not 0
    Bounce bounce
    bint is_looking  # it only tries a way, so it shoves nothing
    Buffer* path  # the waypoints of its way so far, or NULL if no one asks
    # For a mover that may move others.
    Trial* trial
    int shoves
    bint shoves_upward  # a character shoves ceilings as well as walls
    Mover* outer_pusher  # while it is shoving: the mover that shoves it
    Body stand_in  # while it is shoving: a static copy of its body, placed where it has got to
    # For a character.
    CharacterState* character
    CharacterSettings* settings  # NULL unless it is walking, and so tells floors from walls
    Footing footing
    bint stops_at_ceilings
    bint passes_riders
    Vec seen_from  # where it was when it last saw its blockers
    int group
    Vec group_motion
    # The bodies near it. Every selection overwrites `selected`, and `obstacles` with it.
    Aabb cached_aabb
    Py_ssize_t cached_revision
    bint cached_all_layers
    Buffer candidates  # the bodies whose boxes meet `cached_aabb`
    Buffer selected
    Obstacles obstacles  # those that matter to the present leg, kept in `selected`
    Buffer passed  # blockers that do not stop it for now
    Buffer hits


cdef inline Filter blockers_of(Body* body) noexcept nogil:
    return Filter(body, whole_layers(body).collides_with, False, True, True, NULL, 0)

cdef inline void append_body(Buffer* bodies, Body* body) noexcept nogil:
    buffer_append(bodies, &body, sizeof(Body*))

cdef inline bint is_listed(Buffer* bodies, Body* body) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(bodies.count):
        if (<Body**>bodies.items)[index] == body:
            return True
    return False

cdef inline void mark_path(Mover* mover, double fraction) noexcept nogil:
    """Notes that the mover has come straight to where it is."""
    cdef Waypoint waypoint
    if mover.path != NULL:
        waypoint = Waypoint(mover.shape.pose.position, fraction)
        buffer_append(mover.path, &waypoint, sizeof(Waypoint))

cdef inline bint meets_pushers(Mover* mover) noexcept nogil:
    return mover.shoves == SHOVES_LAYERS and mover.trial.pushers_block

cdef inline CharacterState* character_of(Trial* trial, Body* body) noexcept nogil:
    """NULL unless a character of the trial's world moves the body."""
    cdef CharacterState* character = trial.find_character(body)
    return character if character != NULL and character.store == trial.store else NULL
