"""A body is a posed shape with all else that the kernel knows of a collider."""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from abut._kernel.base.tolerances cimport TOLERANCE
from abut._kernel.base.vec cimport Vec, dot, unit
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # Whether a mask acts on a mover as the slope that it draws.
    SMOOTH_BY_SIZE = 0  # if the mover is large beside its pixels
    SMOOTH = 1
    STEPPED = 2

cdef enum:
    # What has been assigned to a body since its last move.
    NEVER_MOVED = 0
    UNCHANGED = 1
    PLACED = 2  # a position, and nothing else
    RESHAPED = 3  # a shape, scale, angle or origin, or anything that changes its parts

cdef struct LastMove:
    Vec position  # where the move left it, once it is PLACED or RESHAPED
    Vec inner_point  # a point that it covered there, once it is RESHAPED

cdef struct Offset:
    # A child's pose in its parent's own coordinates.
    Vec position
    Vec scale
    double angle

cdef struct Link:
    # A body's place in its family: a root, and all that are attached to it, directly or not.
    Body* root
    Body* parent  # NULL in a root
    # The children are a doubly linked list. The solid ones come first, by rank, and the others follow in no order.
    Body* first_child
    Body* last_solid_child  # or NULL
    Body* next_sibling
    Body* previous_sibling
    void* store  # the `BodyStore` that holds the body, or NULL
    int depth  # the number of its ancestors
    bint solid  # it is a part of its parent's body
    bint marked  # scratch, for finding repeats in a list; false between calls
    int64_t rank  # puts a parent's children in the order of attaching
    Offset offset

cdef struct ShortVec:
    float x
    float y

cdef struct Flight:
    # What a body remembers of its last move with a bounce, from which it tells the pull of gravity (`mover/bounce`).
    ShortVec end
    ShortVec velocity
    ShortVec pull

cdef struct Body:
    # The loops over pairs read only the fields up to the flags.
    PosedShape shape  # first, so that a pointer to a body is one to its shape
    uint64_t layer
    uint64_t collides_with
    # Kept by the body's store.
    int slot
    int lane
    uint8_t tree
    uint8_t dirty
    uint8_t enabled
    uint8_t is_static
    uint8_t blocks
    uint8_t is_one_way
    uint8_t attached  # it has a parent or a child
    uint8_t origin_place  # the place on its shape that its origin follows, or NO_PLACE
    uint8_t smooth
    uint8_t since_move
    uint32_t placements  # counts assignments of the position, which take a character off its floor
    int journal_place  # 1 + its index in its store's journal, or 0
    int member  # its place in the last pile that it was in
    double angle
    int64_t id
    void* owner  # the Python object, which the kernel never touches
    Vec one_way
    Flight flight
    Link* link  # NULL until it is first attached
    LastMove last_move
    int64_t one_way_floor  # 1 + the id of the one-way blocker that its last move met, or 0

cdef struct Layers:
    # What a body is on and collides with; or the union of those over many bodies.
    uint64_t layer
    uint64_t collides_with

ctypedef Body** Bodies

cdef struct Obstacles:
    Body** bodies  # in order of id, which settles ties
    Py_ssize_t count
    bint heed_one_way
    bint stop_points  # a point moves: solid segments stop it too, and it keeps a clearance from them
    # One-way blockers that the mover has let go of. They are not among `bodies`.
    Body** dropped
    Py_ssize_t dropped_count
    void* footing  # the `Footing` of a character, which `one_way_stops` reads; NULL for any other mover


cdef inline Obstacles solid_obstacles(Body** bodies, Py_ssize_t count) noexcept nogil:
    return Obstacles(bodies, count, False, False, NULL, 0, NULL)

cdef inline Obstacles lone_obstacle(Body** body) noexcept nogil:
    return solid_obstacles(body, 1)

cdef inline Obstacles one_obstacle(Obstacles* obstacles, Py_ssize_t index) noexcept nogil:
    """One of several, under the same rules."""
    cdef Obstacles alone = obstacles[0]
    alone.bodies, alone.count = obstacles.bodies + index, 1
    return alone

cdef inline ShortVec shortened(Vec vector) noexcept nogil:
    return ShortVec(<float>vector.x, <float>vector.y)

cdef inline Vec widened(ShortVec vector) noexcept nogil:
    return Vec(vector.x, vector.y)

cdef inline bint has_flown(Flight* flight) noexcept nogil:
    cdef Vec end = widened(flight.end), velocity = widened(flight.velocity), pull = widened(flight.pull)
    return dot(end, end) + dot(velocity, velocity) + dot(pull, pull) > 0

cdef inline void note_moved(Body* body) noexcept nogil:
    """Whoever makes a move or a turn real calls this, unless the body is stuck. Its store must be told of a change."""
    body.since_move = UNCHANGED

cdef inline bint layers_meet(Body* a, Body* b) noexcept nogil:
    return (a.collides_with & b.layer) != 0 and (b.collides_with & a.layer) != 0

cdef inline bint same_root(Body* a, Body* b) noexcept nogil:
    """Whether they are of one family, and so never meet in a world."""
    return a.attached and b.attached and a.link.root == b.link.root

cdef inline bint on_solid_side(Body* one_way_body, Vec normal) noexcept nogil:
    return dot(normal, unit(one_way_body.one_way)) > TOLERANCE

cdef inline Layers layers_union(Layers a, Layers b) noexcept nogil:
    return Layers(a.layer | b.layer, a.collides_with | b.collides_with)
