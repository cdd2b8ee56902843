from libc.stdint cimport uint64_t

from abut._kernel.base.buffer cimport Buffer, buffer_append
from abut._kernel.base.vec cimport Aabb, Path, Vec, aabb_grown
from abut._kernel.shape.body cimport Body, Obstacles, solid_obstacles
from abut._kernel.shape.compound cimport Compound, whole_shape
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._kernel.store.body_store cimport BodyStore
from abut._kernel.tree.lane_slabs cimport AxisTravel

cdef enum:
    STRETCH_GROWTH = 8  # each stretch of a search along a path is this many times the last
    MOST_SORTED_BY_INSERTION = 24

cdef struct Filter:
    # A body passes if its layer shares a bit with `layers`, and, when `mutual`, it collides with the asker's layer.
    # For an asker with parts, `layers` is then that of them all, and the body must meet one of them.
    Body* asker  # never passes; may be NULL
    uint64_t layers
    bint any_layer  # in place of `layers`: even a body on no layer passes
    bint mutual
    bint blockers_only
    Body** ignored  # in order of id
    Py_ssize_t ignored_count

# Given each body that passes the filter and whose box is within the limit, which it may lower.
ctypedef void (*BodyVisitor)(TreeCast* tree_cast, Body* body) noexcept nogil

cdef struct TreeCast:
    # A box that travels along a path, or else a point that looks all round.
    bint travels
    AxisTravel across
    AxisTravel down
    Vec point
    double limit
    Filter* filter
    BodyVisitor visit
    void* query

cdef struct PathSearch:
    # A search for the first hit on a path, in ever longer stretches, so that its cost follows the distance to the hit.
    BodyStore* store
    Filter* filter
    Aabb box  # of what travels
    Path path
    double reach  # the length of the latest stretch, which may pass the end of the path
    bint started

cdef struct LaneBounds:
    float[8] distances  # that a cast travels, or looks, before it meets each box of a node


cdef inline Body** bodies_in(Buffer* buffer) noexcept nogil:
    return <Body**>buffer.items

cdef inline PosedShape asking_shape(Filter* filter, Compound* storage) noexcept nogil:
    """The whole of a filter's asker. Where the filter chooses by layer alone, all its parts meet all that pass."""
    cdef PosedShape shape = whole_shape(filter.asker, storage)
    storage.heeds_layers = filter.mutual
    return shape

cdef inline double first_stretch(Aabb moving) noexcept nogil:
    """How much of a long path to search first: twice the perimeter of what moves, and something for a point."""
    return 4 * (moving.high.x - moving.low.x + moving.high.y - moving.low.y) + 1e-2

cdef inline PathSearch path_search(BodyStore* store, Filter* filter, Aabb box, double margin, Path path) noexcept nogil:
    """For `next_stretch`. It will find the bodies that come within `margin` of the travelling box."""
    return PathSearch(store, filter, aabb_grown(box, margin), path, first_stretch(box), False)

cdef inline void append_body(Buffer* bodies, Body* body) noexcept nogil:
    buffer_append(bodies, &body, sizeof(Body*))

cdef inline Obstacles listed_obstacles(Buffer* bodies) noexcept nogil:
    return solid_obstacles(bodies_in(bodies), bodies.count)
