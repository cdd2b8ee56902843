"""What the search for a push knows: some convex outlines, and a queue of the stretches of their sides.

An outline is a polygon or a disc. A side is measured from its point that is nearest (0, 0), `offset` along its outward
normal. The point at s is that one plus (s * tangent - bend * s^2 * normal) / (1 + (bend * s)^2), where `bend` is 0 for a
line and 1 / diameter for a circle. On both, the distance from (0, 0) grows with |s|, and a crossing is a root of a quadratic.

Only the half of each side with s >= 0 is queued. The nearest point that is outside all the outlines is a positive mix of
the normals of the sides that it lies on, or it could slide nearer. So one of those normals is not past its direction,
and on that side s >= 0. A stretch is thus only ever shortened from its start, which is its nearest point.
"""

from libc.math cimport copysign, sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from abut._kernel.base.simd cimport highest_bit
from abut._kernel.base.tolerances cimport ALLOWED_PENETRATION, INFINITY
from abut._kernel.base.vec cimport (
    Aabb, Vec, aabb_grown, cross, dot, inv_rotate, manhattan, mul_add, norm, perpendicular, scaled, sub,
)
from abut._kernel.bitmap.cover_layout cimport LANES
from abut._kernel.midphase.cover_side cimport float_error
from abut._kernel.midphase.lanes cimport LaneSpans, lanes_holding

cdef enum:
    SLABS_ON_STACK = 256
    SLABS_PER_OUTLINE = 4
    OUTLINES_ON_STACK = 64
    SPANS_ON_STACK = 8
    KEYS_ON_STACK = 512
    FIRST_LEAVES = 16
    SLOT_BITS = 19  # of a key

cdef struct Slab:
    # The shifts p with low < dot(normal, p) < high.
    Vec normal
    double low
    double high

cdef struct Outline:
    # Shifts at which one pair of pieces overlaps: those that are in all its slabs, or in its disc.
    int first_slab
    int end_slab
    double radius  # 0 for a polygon
    Vec center

cdef struct Interval:
    double low
    double high

cdef struct Stretch:
    # The part of a side that may yet be free.
    Vec normal
    double offset
    double bend
    Interval along
    int outline

cdef struct Pool:
    int capacity  # for slabs, and for stretches; the other arrays are in proportion
    int slab_count
    int outline_count
    int stretch_count
    Slab* slabs
    Stretch* stretches  # by slot
    # A tournament, which unlike a heap needs no branch on the keys. Node i is the lesser of nodes 2i and 2i + 1, and the
    # leaves start at `leaves`. A key is a stretch's squared distance, with its slot in the lowest bits to settle ties.
    uint64_t* keys
    int leaves
    Outline* outlines
    LaneSpans* spans  # of eight outlines each, widened for rounding
    Vec[2] rotations  # of the first pair. The spans are on their axes, on which they fit all octagons of that pair.
    void* allocated  # or NULL
    double squared_limit  # stretches that are farther are dropped
    double squared_reach  # no shift that is nearer is free

cdef struct PoolRoom:
    Slab[SLABS_ON_STACK] slabs
    Stretch[SLABS_ON_STACK] stretches
    uint64_t[KEYS_ON_STACK] keys
    Outline[OUTLINES_ON_STACK] outlines
    LaneSpans[SPANS_ON_STACK] spans


cdef inline Vec nearest_point(Stretch* stretch) noexcept nogil:
    cdef double offset = stretch.offset, along = stretch.along.low, turn
    if stretch.bend != 0:
        turn = stretch.bend * along
        along /= 1 + turn * turn
        offset -= turn * along
    return mul_add(scaled(stretch.normal, offset), perpendicular(stretch.normal), along)

cdef inline uint64_t no_key() noexcept nogil:
    return ~(<uint64_t>0)

cdef inline int nearest_slot(Pool* pool) noexcept nogil:
    return <int>(pool.keys[1] & ((1 << SLOT_BITS) - 1))

cdef inline bint has_length(Interval along) noexcept nogil:
    """A mere point, or by rounding a little less, may be a hole that just fits."""
    return along.low <= along.high + ALLOWED_PENETRATION / 4

cdef inline void queue_stretch(Pool* pool, int slot) noexcept nogil:
    """Gives it its place in the queue, or none if nothing is left of it within the limit."""
    cdef Stretch* stretch = &pool.stretches[slot]
    cdef double bend = stretch.bend, squared = stretch.along.low * stretch.along.low
    cdef uint64_t key
    cdef uint64_t* keys = pool.keys
    cdef size_t node = <size_t>(pool.leaves + slot)
    if bend != 0:
        squared *= abs(1 - 2 * bend * stretch.offset) / (1 + bend * bend * squared)
    squared += stretch.offset * stretch.offset
    memcpy(&key, &squared, sizeof(key))  # the bits of doubles that are not negative sort as the doubles do
    cdef bint is_left = has_length(stretch.along) & (squared <= pool.squared_limit)
    key = key >> SLOT_BITS << SLOT_BITS | <uint64_t>slot | (<uint64_t>is_left - 1)
    keys[node] = key
    while node > 1:
        key = min(key, keys[node ^ 1])
        node >>= 1
        keys[node] = key

cdef inline void queue_from(Pool* pool, int first) noexcept nogil:
    """Queues the stretches that have been added since there were so many."""
    cdef int slot
    while pool.stretch_count > pool.leaves:
        double_leaves(pool)
    for slot in range(first, pool.stretch_count):
        queue_stretch(pool, slot)

cdef inline void double_leaves(Pool* pool) noexcept nogil:
    """Each level moves down by one, and gets an empty right half."""
    cdef int width = pool.leaves
    while width:
        memcpy(pool.keys + 2 * width, pool.keys + width, width * sizeof(uint64_t))
        memset(pool.keys + 3 * width, 0xFF, width * sizeof(uint64_t))
        width >>= 1
    pool.leaves *= 2

cdef inline void add_straight_side(Pool* pool, Vec normal, double offset, Interval along) noexcept nogil:
    """Leaves out what is before its middle, within the reach or past the limit."""
    cdef double inside = pool.squared_reach - offset * offset
    along.low = max(along.low, sqrt((inside + abs(inside)) / 2))
    # Which sides are left is hard to predict, so this has no branch.
    pool.stretches[pool.stretch_count] = Stretch(normal, offset, 0, along, pool.outline_count)
    pool.stretch_count += has_length(along) & (offset * offset + along.low * along.low <= pool.squared_limit)

cdef inline double depth_in(Pool* pool, Outline* outline, Vec point) noexcept nogil:
    cdef double depth = INFINITY, along
    cdef Py_ssize_t index
    if outline.radius != 0:
        return outline.radius - norm(sub(point, outline.center))
    for index in range(outline.first_slab, outline.end_slab):
        along = dot(pool.slabs[index].normal, point)
        depth = min(depth, min(pool.slabs[index].high - along, along - pool.slabs[index].low))
    return depth

cdef inline double next_root(double at, double square, double linear, double constant) noexcept nogil:
    """The first root of a quadratic after `at`, or infinity. A root that is lacking comes out infinite or NaN."""
    cdef double discriminant = linear * linear - 4 * square * constant, first = INFINITY
    if discriminant < 0:
        return first
    cdef double half_sum = -(linear + copysign(sqrt(discriminant), linear)) / 2, root
    for root in (half_sum / square, constant / half_sum):
        if at < root < first:
            first = root
    return first

cdef inline double round_exit(Pool* pool, Outline* outline, Stretch* stretch) noexcept nogil:
    """`exit_from` where the side or the outline is round."""
    cdef double at = stretch.along.low, bend = stretch.bend, first = INFINITY, height
    cdef Vec seen  # in the side's normal and tangent
    cdef int index
    if outline.radius != 0:
        seen = sub(Vec(stretch.offset, 0), inv_rotate(outline.center, stretch.normal))
        height = dot(seen, seen) - outline.radius * outline.radius
        return next_root(at, 1 + bend * (height * bend - 2 * seen.x), 2 * seen.y, height)
    for index in range(outline.first_slab, outline.end_slab):
        seen = inv_rotate(pool.slabs[index].normal, stretch.normal)
        height = seen.x * stretch.offset - pool.slabs[index].high
        first = min(first, next_root(at, bend * (height * bend - seen.x), seen.y, height))
        if pool.slabs[index].low > -INFINITY:
            height = seen.x * stretch.offset - pool.slabs[index].low
            first = min(first, next_root(at, bend * (height * bend - seen.x), seen.y, height))
    return first

cdef inline double exit_from(Pool* pool, Outline* outline, Stretch* stretch) noexcept nogil:
    """Where a side leaves an outline that holds its stretch's start. A parallel slab divides by zero, and sets no bound."""
    if outline.radius + stretch.bend != 0:
        return round_exit(pool, outline, stretch)
    cdef Slab* slab
    cdef double first = INFINITY, start, per_unit
    cdef Py_ssize_t index
    for index in range(outline.first_slab, outline.end_slab):
        slab = &pool.slabs[index]
        start, per_unit = dot(stretch.normal, slab.normal) * stretch.offset, 1 / cross(stretch.normal, slab.normal)
        first = min(first, max((slab.low - start) * per_unit, (slab.high - start) * per_unit))
    return first

cdef inline void set_spans(Pool* pool, int frame, Aabb bounds) noexcept nogil:
    """Gives the newest outline its bounds in the axes of one of the pool's rotations."""
    cdef size_t outline = <size_t>pool.outline_count
    cdef LaneSpans* spans = &pool.spans[outline // LANES]
    cdef size_t x = 2 * <size_t>frame * LANES + outline % LANES, y = x + LANES
    cdef Aabb wide = aabb_grown(bounds, float_error(manhattan(bounds.low) + manhattan(bounds.high)))
    spans.low[x], spans.low[y] = <float>wide.low.x, <float>wide.low.y
    spans.high[x], spans.high[y] = <float>wide.high.x, <float>wide.high.y

cdef inline bint skip_blocked(Pool* pool, Stretch* stretch, Vec point) noexcept nogil:
    """If outlines hold a stretch's start, which is `point`, it moves that past the newest of them.

    Holding it by rounding alone, as in a slot, does not count.
    """
    cdef Vec in_first = inv_rotate(point, pool.rotations[0]), in_second = inv_rotate(point, pool.rotations[1])
    cdef float[4] along
    along[0], along[1], along[2], along[3] = <float>in_first.x, <float>in_first.y, <float>in_second.x, <float>in_second.y
    cdef int unseen = pool.outline_count, own = stretch.outline, first, near, index
    while unseen:
        first = (unseen - 1) & -LANES
        near = lanes_holding(&pool.spans[first // LANES], along) & <int>((1 << (unseen - first)) - 1)
        near &= ~(<int>(own & -LANES == first) << (own & (LANES - 1)))
        unseen = first
        while near:
            index = first + highest_bit(near)
            near ^= 1 << (index - first)
            if depth_in(pool, &pool.outlines[index], point) > ALLOWED_PENETRATION / 2:
                stretch.along.low = exit_from(pool, &pool.outlines[index], stretch)
                return True
    return False
