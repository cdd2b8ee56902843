"""The shortest shift that frees a posed shape from straight-sided obstacles: its minimum translation vector.

The shifts that are not free are the union of the Minkowski outlines of all pairs of pieces. The search pools only the
outlines that it runs into, and keeps a heap of the stretches of their sides. It takes the stretch nearest (0, 0). If
its nearest point is inside an outline, from the pool or newly found there, that outline is cut out of the stretch.

The heap always holds the whole boundary of the pool's union, and that union holds (0, 0) and no free shift. So no free
shift is nearer than the top of the heap, and the first free point is the answer. An outline cuts a side at most once,
and there are only so many pairs, so the search ends.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_around,
    aabb_center,
    aabb_union,
    add,
    dot,
    inv_rotate,
    negated,
    perpendicular,
    sub,
)
from cython.cimports.abut._kernel.bitmap.cover_layout import LANES
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.convex.rect_distance import side_middles
from cython.cimports.abut._kernel.midphase.cover_choice import is_noise
from cython.cimports.abut._kernel.midphase.lanes import LaneSpans
from cython.cimports.abut._kernel.penetration.mtv_search import (
    BEYOND_LIMIT,
    FOUND,
    GROWTH,
    MAX_EXTRA_PAIRS,
    MAX_NOISE_OUTLINES,
    MAX_OUTLINES,
    MAX_SLABS,
    MAX_STEPS,
    UNDECIDED,
)
from cython.cimports.abut._kernel.penetration.outline_pool import (
    SLABS_ON_STACK,
    SLABS_PER_OUTLINE,
    STRETCHES_PER_SLAB,
    Interval,
    Outline,
    Pool,
    PoolRoom,
    Slab,
    Stretch,
    crossing_of,
    cut_stretch,
    find_blocked,
    nearest_point,
    pop_stretch,
    push_stretch,
    set_spans,
)
from cython.cimports.abut._kernel.penetration.probe import Probe, probe_deeply
from cython.cimports.abut._kernel.shape.piece import PiecePair, is_rect
from cython.cimports.abut._kernel.shape.posed_shape import half_size, to_world
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.string import memcpy


def mtv_search(probe: pointer[Probe], limit: float, push: pointer[Vec]) -> cython.int:
    """For a probe that has just found a penetration at no shift.

    FOUND with the push; BEYOND_LIMIT if none is within `limit`; UNDECIDED for round pieces, or if it gives up.
    """
    room = declare(PoolRoom)
    pool = declare(Pool)
    pool.capacity, pool.allocated, pool.squared_limit = SLABS_ON_STACK, NULL, limit * limit
    pool.slab_count = pool.outline_count = pool.stretch_count = 0
    pool.slabs, pool.outlines, pool.stretches = room.slabs, room.outlines, room.stretches
    pool.spans = room.spans
    pool.rotations[0], pool.rotations[1] = probe.found.pair.a.pose.rotation, probe.found.pair.b.pose.rotation
    outcome = search_pool(address(pool), probe, push)
    if pool.allocated != NULL:
        PyMem_RawFree(pool.allocated)
    return outcome


def search_pool(pool: pointer[Pool], probe: pointer[Probe], push: pointer[Vec]) -> cython.int:
    if not pool_pair(pool, probe):
        return UNDECIDED
    blocked = declare(Interval)
    _: cython.int
    for _ in range(MAX_STEPS):
        if pool.stretch_count == 0:
            return BEYOND_LIMIT if pool.squared_limit < INFINITY else UNDECIDED
        stretch = pop_stretch(pool)
        point = nearest_point(pool, address(stretch))
        if not find_blocked(pool, address(stretch), point, address(blocked)):
            # The larger the pool, the more an outline costs, and the more it pays to look on for a deeper one.
            extra_pairs: cython.int = (pool.outline_count >> 1) * probe.by_covers
            if not probe_deeply(probe, point, min(extra_pairs, MAX_EXTRA_PAIRS)):
                push[0] = point
                return FOUND
            if not pool_pair(pool, probe):
                break
            blocked = crossing_of(pool, address(pool.outlines[pool.outline_count - 1]), address(stretch))
        if not grow_search(pool, 0):
            break
        cut_stretch(pool, address(stretch), blocked)
    return UNDECIDED


def pool_pair(pool: pointer[Pool], probe: pointer[Probe]) -> bool:
    """Takes in the pair that the probe has found. False if it is round, or one too many."""
    pair = address(probe.found.pair)
    if pair.a.radius + pair.b.radius > 0 or pool.outline_count == MAX_OUTLINES:
        return False
    if pool.outline_count >= MAX_NOISE_OUTLINES and (is_noise(probe.moving) or is_noise(address(probe.body.shape))):
        return False
    are_rects: cython.bint = is_rect(address(pair.a)) and is_rect(address(pair.b))
    if not grow_search(pool, SLABS_PER_OUTLINE if are_rects else pair.a.count + pair.b.count):
        return False
    pair.a.pose.position = Vec(0, 0)
    first_slab = pool.slab_count
    if are_rects:
        add_octagon(pool, pair)
    else:
        add_walk(pool, pair)
    pool.outlines[pool.outline_count] = Outline(first_slab, pool.slab_count)
    pool.outline_count += 1
    return True


def grow_search(pool: pointer[Pool], slabs: cython.int) -> bool:
    """For an outline with so many slabs, and for the two ends of a cut stretch."""
    for_stretches: cython.int = pool.stretch_count // STRETCHES_PER_SLAB + 2
    for_outlines: cython.int = (pool.outline_count + (slabs > 0)) * SLABS_PER_OUTLINE
    needed: cython.int = max(max(pool.slab_count, for_stretches) + slabs, for_outlines)
    if needed <= pool.capacity:
        return True
    if needed > MAX_SLABS:
        return False
    while pool.capacity < needed:
        pool.capacity *= GROWTH
    allocated = PyMem_RawMalloc(pool.capacity // SLABS_ON_STACK * sizeof(PoolRoom))
    if allocated == NULL:
        return False
    moved_slabs = cast(pointer[Slab], allocated)
    stretches = cast(pointer[Stretch], address(moved_slabs[pool.capacity]))
    outlines = cast(pointer[Outline], address(stretches[pool.capacity * STRETCHES_PER_SLAB]))
    spans = cast(pointer[LaneSpans], address(outlines[pool.capacity // SLABS_PER_OUTLINE]))
    memcpy(spans, pool.spans, (pool.outline_count + LANES - 1) // LANES * sizeof(LaneSpans))
    memcpy(moved_slabs, pool.slabs, pool.slab_count * sizeof(Slab))
    memcpy(stretches, pool.stretches, pool.stretch_count * sizeof(Stretch))
    memcpy(outlines, pool.outlines, pool.outline_count * sizeof(Outline))
    PyMem_RawFree(pool.allocated)
    pool.allocated, pool.slabs, pool.stretches, pool.outlines = allocated, moved_slabs, stretches, outlines
    pool.spans = spans
    return True


def add_walk(pool: pointer[Pool], pair: pointer[PiecePair]) -> None:
    """Adds the sides of any pair's outline, each as a slab with no low side, and its spans."""
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), address(pair.a), address(pair.b))
    in_first, in_second = corner_bounds(walk.end, pool.rotations[0]), corner_bounds(walk.end, pool.rotations[1])
    while next_edge(address(walk)):
        in_first = aabb_union(in_first, corner_bounds(walk.end, pool.rotations[0]))
        in_second = aabb_union(in_second, corner_bounds(walk.end, pool.rotations[1]))
        offset = -edge_separation(address(walk))
        along = Interval(dot(walk.start, walk.direction), dot(walk.end, walk.direction))
        pool.slabs[pool.slab_count] = Slab(walk.normal, -INFINITY, offset, pool.outline_count)
        push_stretch(pool, 2 * pool.slab_count, offset, along)
        pool.slab_count += 1
    set_spans(pool, 0, in_first)
    set_spans(pool, 1, in_second)


def corner_bounds(corner: Vec, rotation: Vec) -> Aabb:
    return aabb_around(inv_rotate(corner, rotation), Vec(0, 0))


def add_octagon(pool: pointer[Pool], pair: pointer[PiecePair]) -> None:
    """The same in closed form, for two rectangles. If they are parallel, their outline is a rectangle too."""
    a, b = address(pair.a), address(pair.b)
    a_half, b_half = half_size(address(a.pose), a.box), half_size(address(b.pose), b.box)
    center = sub(to_world(address(b.pose), aabb_center(b.box)), to_world(address(a.pose), aabb_center(a.box)))
    turn = inv_rotate(a.pose.rotation, b.pose.rotation)
    if turn.x * turn.y == 0:
        add_rect_sides(pool, center, b.pose.rotation, add(b_half, turned_half(a_half, turn)), Vec(0, 0), turn)
    else:
        add_rect_sides(pool, center, b.pose.rotation, b_half, a_half, turn)
        add_rect_sides(pool, center, a.pose.rotation, a_half, b_half, Vec(turn.x, -turn.y))
    frame: cython.int
    for frame in range(2):
        rotation = pool.rotations[frame]
        a_reach = turned_half(a_half, inv_rotate(a.pose.rotation, rotation))
        b_reach = turned_half(b_half, inv_rotate(b.pose.rotation, rotation))
        set_spans(pool, frame, aabb_around(inv_rotate(center, rotation), add(a_reach, b_reach)))


def add_rect_sides(pool: pointer[Pool], center: Vec, rotation: Vec, half: Vec, other_half: Vec, turn: Vec) -> None:
    """Each side of one rectangle, moved by the farthest corner of the other, which is turned by `turn` from it."""
    reach = add(half, turned_half(other_half, turn))
    middles = side_middles(other_half, turn)
    add_slab(pool, center, negated(perpendicular(rotation)), Vec(reach.y, -middles.x), half.x)
    add_slab(pool, center, rotation, Vec(reach.x, middles.y), half.y)


def add_slab(pool: pointer[Pool], center: Vec, normal: Vec, middle: Vec, half_length: float) -> None:
    """Two opposite sides. `middle` is that of the high one, from the centre, along the normal and across it."""
    center = inv_rotate(center, normal)
    high, low = add(center, middle), sub(center, middle)
    pool.slabs[pool.slab_count] = Slab(normal, low.x, high.x, pool.outline_count)
    push_stretch(pool, 2 * pool.slab_count, high.x, Interval(high.y - half_length, high.y + half_length))
    push_stretch(pool, 2 * pool.slab_count + 1, low.x, Interval(low.y - half_length, low.y + half_length))
    pool.slab_count += 1


def turned_half(half: Vec, rotation: Vec) -> Vec:
    """The half sides of the upright box round a turned one."""
    cosine, sine = abs(rotation.x), abs(rotation.y)
    return Vec(cosine * half.x + sine * half.y, sine * half.x + cosine * half.y)
