from abut._kernel.base.vec cimport Aabb, Vec, aabb_center, aabb_half, dot
from abut._kernel.shape.posed_shape cimport PosedShape, is_convex
from abut._kernel.tree.tree_walk cimport TreeWalk
from abut._kernel.tree.wide_node cimport lane_aabb

cdef enum:
    LANES_BEFORE_CULLING = 40
    LANES_PER_BODY = 4  # a body's lane leads to an exact test, so it counts for more

cdef struct Culler:
    PosedShape* shape
    int lanes_left  # before culling begins
    bint has_slab
    # A strip that holds the shape: the points whose product with the normal is from `low` to `high`.
    Vec normal
    double low
    double high
    double margin  # for the tolerance, and for rounding at the shape's size and place


cdef inline Culler culler_for(PosedShape* shape) noexcept nogil:
    """It does not read the shape, so a walk that stays short pays nothing."""
    return Culler(shape, LANES_BEFORE_CULLING, False, Vec(0, 0), 0, 0, 0)


cdef inline bint misses_shape(Culler* culler, Aabb box, bint holds_many) noexcept nogil:
    if not culler.has_slab:
        find_slab(culler)
    cdef double height = dot(aabb_center(box), culler.normal)
    cdef double reach = dot(aabb_half(box), Vec(abs(culler.normal.x), abs(culler.normal.y))) + culler.margin
    if (height + reach < culler.low) | (height - reach > culler.high):
        return True
    return holds_many and not is_convex(culler.shape) and misses_exactly(culler, box)

cdef inline bint is_culled(Culler* culler, TreeWalk* walk, int lane) noexcept nogil:
    """True only if all that is under a walk's latest lane is Separated from the shape."""
    if culler.lanes_left > 0:
        culler.lanes_left -= <int>(LANES_PER_BODY if walk.level == 0 else 1)
        return False
    return misses_shape(culler, lane_aabb(walk.tree.levels[walk.level], lane), walk.level > 0)
