"""What the search for a push knows: some Minkowski outlines, and a heap of the stretches of their sides."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from abut._kernel.base.tolerances cimport ALLOWED_PENETRATION, INFINITY
from abut._kernel.base.vec cimport Aabb, Vec, cross, dot, mul_add, perpendicular, scaled

cdef enum:
    SLABS_ON_STACK = 256
    STRETCHES_PER_SLAB = 2
    SLABS_PER_OUTLINE = 4
    STRETCHES_ON_STACK = 512
    OUTLINES_ON_STACK = 64
    SIDE_BITS = 19  # of a stretch's key
    MOST_CUTS = 2  # outlines that are cut from a stretch at once
    BATCH = 16  # outlines that are tested together

cdef struct Slab:
    # The shifts p with low < dot(normal, p) < high. Slab i has the sides 2i, at `high`, and 2i + 1.
    Vec normal
    double low
    double high

cdef struct Outline:
    # The shifts at which one pair of pieces overlaps: those that are in all its slabs.
    Aabb bounds
    int first_slab
    int end_slab

cdef struct Interval:
    double low
    double high

cdef struct Stretch:
    # Its squared distance from (0, 0), with the lowest bits replaced by its side: so ties go to the earlier side.
    uint64_t key
    double offset  # of its side, along the slab's normal
    Interval along  # measured from the point of its line that is nearest (0, 0)

cdef struct Pool:
    int capacity  # for slabs; the other arrays are in proportion
    int slab_count
    int outline_count
    int stretch_count
    Slab* slabs
    Stretch* stretches  # a binary heap, with the least key on top
    Outline* outlines
    void* allocated  # or NULL
    double squared_limit  # stretches that are farther are dropped

cdef struct PoolRoom:
    Slab[SLABS_ON_STACK] slabs
    Stretch[STRETCHES_ON_STACK] stretches
    Outline[OUTLINES_ON_STACK] outlines


cdef inline double nearest_to_zero(Interval along) noexcept nogil:
    """Adding a magnitude spares a branch, and is exact."""
    return (along.low + abs(along.low)) / 2 + (along.high - abs(along.high)) / 2

cdef inline int side_of(Stretch* stretch) noexcept nogil:
    return <int>(stretch.key & ((1 << SIDE_BITS) - 1))

cdef inline Vec nearest_point(Pool* pool, Stretch* stretch) noexcept nogil:
    cdef Vec normal = pool.slabs[side_of(stretch) >> 1].normal
    return mul_add(scaled(normal, stretch.offset), perpendicular(normal), nearest_to_zero(stretch.along))

cdef inline void rise(Pool* pool, int place, Stretch stretch) noexcept nogil:
    """Fills a hole in the heap with a stretch, which may belong higher up."""
    while place > 0 and stretch.key < pool.stretches[(place - 1) >> 1].key:
        pool.stretches[place] = pool.stretches[(place - 1) >> 1]
        place = (place - 1) >> 1
    pool.stretches[place] = stretch

cdef inline void push_stretch(Pool* pool, int side, double offset, Interval along) noexcept nogil:
    cdef double squared = offset * offset + nearest_to_zero(along) * nearest_to_zero(along)
    cdef uint64_t bits
    if squared <= pool.squared_limit:
        memcpy(&bits, &squared, sizeof(bits))  # the bits of doubles that are not negative sort as the doubles do
        pool.stretch_count += 1
        rise(pool, pool.stretch_count - 1, Stretch(bits >> SIDE_BITS << SIDE_BITS | <uint64_t>side, offset, along))

cdef inline Stretch pop_stretch(Pool* pool) noexcept nogil:
    """The hole goes right down to a leaf, which needs no branch on the keys, and the last stretch rises from there."""
    cdef Stretch* stretches = pool.stretches
    cdef Stretch nearest = stretches[0]
    cdef int place = 0, child = 1
    pool.stretch_count -= 1
    while child < pool.stretch_count:
        child += stretches[child + 1].key < stretches[child].key
        stretches[place] = stretches[child]
        place = child
        child += child + 1
    rise(pool, place, stretches[pool.stretch_count])
    return nearest

cdef inline double depth_in(Pool* pool, Outline* outline, Vec point) noexcept nogil:
    cdef double depth = INFINITY, along
    cdef int index
    for index in range(outline.first_slab, outline.end_slab):
        along = dot(pool.slabs[index].normal, point)
        depth = min(depth, min(pool.slabs[index].high - along, along - pool.slabs[index].low))
    return depth

cdef inline Interval crossing_of(Pool* pool, Outline* outline, Stretch* stretch) noexcept nogil:
    """Where a stretch's line is inside an outline that it meets. A parallel slab divides by zero, and sets no bound."""
    cdef Vec normal = pool.slabs[side_of(stretch) >> 1].normal
    cdef Interval inside = Interval(-INFINITY, INFINITY)
    cdef Slab* slab
    cdef double start, per_unit, at_low, at_high
    cdef int index
    for index in range(outline.first_slab, outline.end_slab):
        slab = &pool.slabs[index]
        start, per_unit = dot(normal, slab.normal) * stretch.offset, 1 / cross(normal, slab.normal)
        at_low, at_high = (slab.low - start) * per_unit, (slab.high - start) * per_unit
        inside = Interval(max(inside.low, min(at_low, at_high)), min(inside.high, max(at_low, at_high)))
    return inside

cdef inline bint is_inside(Aabb bounds, Vec point) noexcept nogil:
    return min(min(point.x - bounds.low.x, bounds.high.x - point.x),
               min(point.y - bounds.low.y, bounds.high.y - point.y)) > 0

cdef inline bint find_blocked(Pool* pool, Stretch* stretch, Vec point, Interval* blocked) noexcept nogil:
    """Whether outlines hold a stretch's nearest point and, if so, how much of its line some of them take up.

    Holding it by rounding alone, as in a slot, does not count. Lists are built with no branch on what goes in them.
    """
    cdef int[BATCH] nearby, chosen
    cdef int unseen = pool.outline_count, near, holding = 0, index
    cdef Interval inside
    while unseen and not holding:
        near = 0
        while unseen and near < BATCH:
            unseen -= 1
            nearby[near] = unseen
            near += is_inside(pool.outlines[unseen].bounds, point)
        for index in range(near):
            chosen[holding] = nearby[index]
            holding += depth_in(pool, &pool.outlines[nearby[index]], point) > ALLOWED_PENETRATION / 2
    blocked[0] = Interval(INFINITY, -INFINITY)
    for index in range(min(holding, <int>MOST_CUTS)):
        inside = crossing_of(pool, &pool.outlines[chosen[index]], stretch)
        blocked[0] = Interval(min(blocked.low, inside.low), max(blocked.high, inside.high))
    return holding != 0

cdef inline void cut_stretch(Pool* pool, Stretch* stretch, Interval blocked) noexcept nogil:
    """Puts back what lies before and after. A mere point, or by rounding a little less, may be a hole that just fits."""
    cdef Interval along = stretch.along
    if along.low <= blocked.low + ALLOWED_PENETRATION / 4:
        push_stretch(pool, side_of(stretch), stretch.offset, Interval(along.low, min(blocked.low, along.high)))
    if blocked.high <= along.high + ALLOWED_PENETRATION / 4:
        push_stretch(pool, side_of(stretch), stretch.offset, Interval(max(blocked.high, along.low), along.high))
