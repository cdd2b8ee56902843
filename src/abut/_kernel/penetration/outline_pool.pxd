"""What the search for a push knows: some convex outlines, and a queue of the stretches of their sides.

An outline is a polygon or a disc. A side is measured from its point that is nearest (0, 0), `offset` along its normal.
The point at s is that one plus (s * tangent - bend * s^2 * normal) / (1 + (bend * s)^2), where `bend` is 0 for a line
and 1 / diameter for a circle. On both, the distance from (0, 0) grows with |s|, and a crossing is a root of a quadratic.
"""

from libc.math cimport copysign, sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from abut._kernel.base.simd cimport highest_bit
from abut._kernel.base.tolerances cimport ALLOWED_PENETRATION, INFINITY
from abut._kernel.base.vec cimport Aabb, Vec, aabb_grown, cross, dot, inv_rotate, mul_add, norm, perpendicular, scaled, sub
from abut._kernel.bitmap.cover_layout cimport LANES
from abut._kernel.midphase.cover_side cimport float_error, manhattan
from abut._kernel.midphase.lanes cimport LaneSpans, lanes_holding

cdef enum:
    SLABS_ON_STACK = 256
    STRETCHES_PER_SLAB = 2
    SLABS_PER_OUTLINE = 4
    STRETCHES_ON_STACK = 512
    OUTLINES_ON_STACK = 64
    SPANS_ON_STACK = 8
    KEYS_ON_STACK = 1024
    FIRST_LEAVES = 16
    SLOT_BITS = 19  # of a key
    MOST_CUTS = 2  # outlines that are cut from a stretch at once

cdef struct Slab:
    # The shifts p with low < dot(normal, p) < high. Slab i has the sides 2i, at `high`, and 2i + 1.
    # A disc has one slab, which stands for its circle: side 2i is bent, and is the only one.
    Vec normal
    double low
    double high
    double bend
    int outline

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
    int side
    double offset  # of its side, along the slab's normal
    Interval along

cdef struct Remainder:
    Stretch stretch
    bint exists

cdef struct Pool:
    int capacity  # for slabs; the other arrays are in proportion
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
    Stretch[STRETCHES_ON_STACK] stretches
    uint64_t[KEYS_ON_STACK] keys
    Outline[OUTLINES_ON_STACK] outlines
    LaneSpans[SPANS_ON_STACK] spans


cdef inline double nearest_to_zero(Interval along) noexcept nogil:
    """Adding a magnitude spares a branch, and is exact."""
    return (along.low + abs(along.low)) / 2 + (along.high - abs(along.high)) / 2

cdef inline Vec nearest_point(Pool* pool, Stretch* stretch) noexcept nogil:
    cdef Slab* side = &pool.slabs[stretch.side >> 1]
    cdef double offset = stretch.offset, along = nearest_to_zero(stretch.along), turn
    if side.bend != 0:
        turn = side.bend * along
        along /= 1 + turn * turn
        offset -= turn * along
    return mul_add(scaled(side.normal, offset), perpendicular(side.normal), along)

cdef inline uint64_t no_key() noexcept nogil:
    return ~(<uint64_t>0)

cdef inline int nearest_slot(Pool* pool) noexcept nogil:
    return <int>(pool.keys[1] & ((1 << SLOT_BITS) - 1))

cdef inline void set_stretch(Pool* pool, int slot, Stretch stretch, bint exists) noexcept nogil:
    cdef double bend = pool.slabs[stretch.side >> 1].bend, squared = nearest_to_zero(stretch.along)
    cdef uint64_t key
    cdef uint64_t* keys = pool.keys
    cdef size_t node = <size_t>(pool.leaves + slot)
    squared *= squared
    if bend != 0:
        squared *= abs(1 - 2 * bend * stretch.offset) / (1 + bend * bend * squared)
    squared += stretch.offset * stretch.offset
    memcpy(&key, &squared, sizeof(key))  # the bits of doubles that are not negative sort as the doubles do
    key = key >> SLOT_BITS << SLOT_BITS | <uint64_t>slot | (<uint64_t>(exists & (squared <= pool.squared_limit)) - 1)
    pool.stretches[slot] = stretch
    keys[node] = key
    while node > 1:
        key = min(key, keys[node ^ 1])
        node >>= 1
        keys[node] = key

cdef inline void add_stretch(Pool* pool, Stretch stretch) noexcept nogil:
    if pool.stretch_count == pool.leaves:
        double_leaves(pool)
    set_stretch(pool, pool.stretch_count, stretch, True)
    pool.stretch_count += pool.keys[pool.leaves + pool.stretch_count] != no_key()

cdef inline void double_leaves(Pool* pool) noexcept nogil:
    """Each level moves down by one, and gets an empty right half."""
    cdef int width = pool.leaves
    while width:
        memcpy(pool.keys + 2 * width, pool.keys + width, width * sizeof(uint64_t))
        memset(pool.keys + 3 * width, 0xFF, width * sizeof(uint64_t))
        width >>= 1
    pool.leaves *= 2

cdef inline Remainder remainder_of(Pool* pool, Stretch stretch, Interval blocked) noexcept nogil:
    """What lies before an interval, or else after it. If there are both, the second is added to the pool.

    A mere point, or by rounding a little less, may be a hole that just fits.
    """
    cdef Interval[2] parts
    parts[0] = Interval(max(blocked.high, stretch.along.low), stretch.along.high)
    parts[1] = Interval(stretch.along.low, min(blocked.low, stretch.along.high))
    cdef bint is_before = stretch.along.low <= blocked.low + ALLOWED_PENETRATION / 4
    cdef bint is_after = blocked.high <= stretch.along.high + ALLOWED_PENETRATION / 4
    if is_before & is_after:
        add_stretch(pool, Stretch(stretch.side, stretch.offset, parts[0]))
    return Remainder(Stretch(stretch.side, stretch.offset, parts[is_before]), is_before | is_after)

cdef inline void cut_stretch(Pool* pool, int slot, Interval blocked) noexcept nogil:
    cdef Remainder left = remainder_of(pool, pool.stretches[slot], blocked)
    set_stretch(pool, slot, left.stretch, left.exists)

cdef inline void add_straight_side(Pool* pool, int side, double offset, Interval along) noexcept nogil:
    """Leaves out what is within the reach or past the limit, and a side that has (0, 0) outside it.

    The shifts just short of the answer are not free, so it lies on a side by which the line from (0, 0) leaves an outline.
    """
    cdef double squared_half = pool.squared_reach - offset * offset, nearest = nearest_to_zero(along)
    cdef bint leads_out = (offset <= 0) if side & 1 else (offset >= 0)
    cdef Remainder left = Remainder(Stretch(side, offset, along), True)
    if not (leads_out & (offset * offset + nearest * nearest <= pool.squared_limit)):
        return
    if squared_half > nearest * nearest:
        left = remainder_of(pool, left.stretch, Interval(-sqrt(squared_half), sqrt(squared_half)))
    if left.exists:
        add_stretch(pool, left.stretch)

cdef inline double depth_in(Pool* pool, Outline* outline, Vec point) noexcept nogil:
    cdef double depth = INFINITY, along
    cdef int index
    if outline.radius != 0:
        return outline.radius - norm(sub(point, outline.center))
    for index in range(outline.first_slab, outline.end_slab):
        along = dot(pool.slabs[index].normal, point)
        depth = min(depth, min(pool.slabs[index].high - along, along - pool.slabs[index].low))
    return depth

cdef inline Interval between_roots(Interval inside, double at, double square, double linear, double constant) noexcept nogil:
    """Narrows an interval round `at` to the nearest roots of a quadratic. A root that is lacking is infinite or NaN."""
    cdef double discriminant = linear * linear - 4 * square * constant
    if discriminant < 0:
        return inside
    cdef double half_sum = -(linear + copysign(sqrt(discriminant), linear)) / 2, root
    for root in (half_sum / square, constant / half_sum):
        if inside.low < root <= at:
            inside.low = root
        elif at < root < inside.high:
            inside.high = root
    return inside

cdef inline Interval round_crossing(Pool* pool, Outline* outline, Stretch* stretch) noexcept nogil:
    """`crossing_of` where the side or the outline is round. Of two separate crossings, it is the one with that point."""
    cdef Slab* side = &pool.slabs[stretch.side >> 1]
    cdef Interval inside = Interval(-INFINITY, INFINITY)
    cdef double at = nearest_to_zero(stretch.along), bend = side.bend, height
    cdef Vec seen  # in the side's normal and tangent
    cdef int index
    if outline.radius != 0:
        seen = sub(Vec(stretch.offset, 0), inv_rotate(outline.center, side.normal))
        height = dot(seen, seen) - outline.radius * outline.radius
        return between_roots(inside, at, 1 + bend * (height * bend - 2 * seen.x), 2 * seen.y, height)
    for index in range(outline.first_slab, outline.end_slab):
        seen = inv_rotate(pool.slabs[index].normal, side.normal)
        height = seen.x * stretch.offset - pool.slabs[index].high
        inside = between_roots(inside, at, bend * (height * bend - seen.x), seen.y, height)
        if pool.slabs[index].low > -INFINITY:
            height = seen.x * stretch.offset - pool.slabs[index].low
            inside = between_roots(inside, at, bend * (height * bend - seen.x), seen.y, height)
    return inside

cdef inline Interval crossing_of(Pool* pool, Outline* outline, Stretch* stretch) noexcept nogil:
    """Where a side is inside an outline that holds its stretch's nearest point.

    A parallel slab divides by zero, and sets no bound.
    """
    if outline.radius + pool.slabs[stretch.side >> 1].bend != 0:
        return round_crossing(pool, outline, stretch)
    cdef Vec normal = pool.slabs[stretch.side >> 1].normal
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

cdef inline void set_spans(Pool* pool, int frame, Aabb bounds) noexcept nogil:
    """Gives the newest outline its bounds in the axes of one of the pool's rotations."""
    cdef size_t outline = <size_t>pool.outline_count
    cdef LaneSpans* spans = &pool.spans[outline // LANES]
    cdef size_t x = 2 * <size_t>frame * LANES + outline % LANES, y = x + LANES
    cdef Aabb wide = aabb_grown(bounds, float_error(manhattan(bounds.low) + manhattan(bounds.high)))
    spans.low[x], spans.low[y] = <float>wide.low.x, <float>wide.low.y
    spans.high[x], spans.high[y] = <float>wide.high.x, <float>wide.high.y

cdef inline bint find_blocked(Pool* pool, Stretch* stretch, Vec point, Interval* blocked) noexcept nogil:
    """Whether outlines hold a stretch's nearest point and, if so, how much of its side the newest of them take up.

    Holding it by rounding alone, as in a slot, does not count.
    """
    cdef Vec in_first = inv_rotate(point, pool.rotations[0]), in_second = inv_rotate(point, pool.rotations[1])
    cdef float[4] along
    along[0], along[1], along[2], along[3] = <float>in_first.x, <float>in_first.y, <float>in_second.x, <float>in_second.y
    cdef int unseen = pool.outline_count, own = pool.slabs[stretch.side >> 1].outline, cuts = 0, first, near, index
    cdef Interval inside
    blocked[0] = Interval(INFINITY, -INFINITY)
    while unseen and not cuts:
        first = (unseen - 1) & -LANES
        near = lanes_holding(&pool.spans[first // LANES], along) & <int>((1 << (unseen - first)) - 1)
        near &= ~(<int>(own & -LANES == first) << (own & (LANES - 1)))
        unseen = first
        while near and cuts < MOST_CUTS:
            index = first + highest_bit(near)
            near ^= 1 << (index - first)
            if depth_in(pool, &pool.outlines[index], point) > ALLOWED_PENETRATION / 2:
                inside = crossing_of(pool, &pool.outlines[index], stretch)
                blocked[0] = Interval(min(blocked.low, inside.low), max(blocked.high, inside.high))
                cuts += 1
    return cuts != 0
