from abut._kernel.base.buffer cimport Buffer, buffer_append
from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.broadphase.bvh_query cimport Filter, append_body
from abut._kernel.cast.one_way cimport Footing
from abut._kernel.cast.shape_cast cimport ShapeCast
from abut._kernel.mover.bounce cimport Bounce
from abut._kernel.mover.character_state cimport CharacterSettings, CharacterState
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.compound cimport Compound, whole_layers
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    NOTHING_GIVES = -1

# The state of the character that moves a body, or NULL.
ctypedef CharacterState* (*CharacterFinder)(Body* body) noexcept nogil
# Takes a mover along a leg that has hit, through the bodies that give way. Gives the share gone, or NOTHING_GIVES.
ctypedef double (*Pusher)(Mover* mover, ShapeCast* sweep) noexcept nogil
# Takes a mover round the surface that it has hit, and gives the length of the step, or 0.
ctypedef double (*SideStepper)(Mover* mover, ShapeCast* sweep, Vec rest, bint stopped) noexcept nogil

cdef struct Trial:
    # One call that may move several bodies. It moves them in place, and undoes every change before it ends.
    BodyStore* store
    Mover* mover  # the one that the call was asked to move
    CharacterFinder find_character
    Py_ssize_t character_count  # no fewer than the world has
    Filter pushable
    Buffer jammed  # the bodies that have refused to give way to the mover
    Buffer changes
    Py_ssize_t revision  # counts the changes to the index
    bint failed  # memory ran out

cdef struct MoveHit:
    Body* body
    double fraction
    Vec point
    Vec normal
    int surface_kind
    Vec slope_normal  # what turned the mover: `normal`, or on a smooth mask the drawn one
    Vec position  # of the mover
    Vec body_position  # where the body then stood, since a push may have moved it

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
    Pusher push  # NULL unless it shoves what `Trial.pushable` passes
    # For a character.
    CharacterState* character
    CharacterSettings* settings  # NULL unless it is walking, and so tells floors from walls
    Footing footing
    bint stops_at_ceilings
    bint passes_riders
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

cdef inline void append_bodies(Buffer* bodies, Buffer* more) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(more.count):
        append_body(bodies, (<Body**>more.items)[index])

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

cdef inline CharacterState* character_of(Trial* trial, Body* body) noexcept nogil:
    """NULL unless a character of the trial's world moves the body."""
    cdef CharacterState* character = trial.find_character(body)
    return character if character != NULL and character.store == trial.store else NULL
