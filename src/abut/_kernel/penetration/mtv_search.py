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
from cython.cimports.abut._kernel.base.tolerances import ALLOWED_PENETRATION, INFINITY
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_around,
    aabb_center,
    aabb_union,
    add,
    cross,
    dot,
    inv_rotate,
    negated,
    perpendicular,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.midphase.cover_choice import is_noise
from cython.cimports.abut._kernel.penetration.half_plane import HalfPlane, edge_of, shortfall
from cython.cimports.abut._kernel.penetration.mtv_search import (
    BEYOND_LIMIT,
    FOUND,
    GROWTH,
    MAX_NOISE_OUTLINES,
    MAX_OUTLINES,
    MAX_SIDES,
    MAX_STEPS,
    SIDES_ON_STACK,
    UNDECIDED,
    Outline,
    Pool,
    PoolRoom,
    Stretch,
    is_nearer,
    nearest_point,
    nearest_to_zero,
)
from cython.cimports.abut._kernel.penetration.probe import Probe, probe_deeply
from cython.cimports.abut._kernel.shape.piece import PiecePair, is_rect
from cython.cimports.abut._kernel.shape.posed_shape import half_size, to_world
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.math import copysign
from cython.cimports.libc.string import memcpy


def mtv_search(probe: pointer[Probe], limit: float, push: pointer[Vec]) -> cython.int:
    """For a probe that has just found a penetration at no shift.

    FOUND with the push; BEYOND_LIMIT if none is within `limit`; UNDECIDED for round pieces, or if it gives up.
    """
    room = declare(PoolRoom)
    pool = declare(Pool)
    pool.capacity, pool.allocated, pool.squared_limit = SIDES_ON_STACK, NULL, limit * limit
    pool.side_count = pool.outline_count = pool.stretch_count = 0
    pool.sides, pool.outlines, pool.stretches = room.sides, room.outlines, room.stretches
    outcome = search_pool(address(pool), probe, push)
    if pool.allocated != NULL:
        PyMem_RawFree(pool.allocated)
    return outcome


def search_pool(pool: pointer[Pool], probe: pointer[Probe], push: pointer[Vec]) -> cython.int:
    if not pool_pair(pool, probe):
        return UNDECIDED
    _: cython.int
    for _ in range(MAX_STEPS):
        if pool.stretch_count == 0:
            return BEYOND_LIMIT if pool.squared_limit < INFINITY else UNDECIDED
        stretch = pop_stretch(pool)
        point = nearest_point(pool, address(stretch))
        outline = outline_round(pool, point)
        if outline < 0:
            if not probe_deeply(probe, point):
                push[0] = point
                return FOUND
            outline = pool.outline_count
            if not pool_pair(pool, probe):
                break
        if not make_room(pool, 0):
            break
        cut_stretch(pool, address(stretch), address(pool.outlines[outline]))
    return UNDECIDED


def pool_pair(pool: pointer[Pool], probe: pointer[Probe]) -> bool:
    """Takes in the pair that the probe has found. False if it is round, or one too many."""
    pair = address(probe.found.pair)
    if pair.a.radius + pair.b.radius > 0 or pool.outline_count == MAX_OUTLINES:
        return False
    if pool.outline_count >= MAX_NOISE_OUTLINES and (is_noise(probe.moving) or is_noise(address(probe.body.shape))):
        return False
    if not make_room(pool, pair.a.count + pair.b.count):
        return False
    pair.a.pose.position = Vec(0, 0)
    add_outline(pool, pair)
    return True


def make_room(pool: pointer[Pool], sides: cython.int) -> bool:
    """For an outline with so many sides, and for the two ends of a cut stretch."""
    needed: cython.int = max(max(pool.side_count, pool.stretch_count + 2) + sides, 4 * pool.outline_count + 4)
    if needed <= pool.capacity:
        return True
    if needed > MAX_SIDES:
        return False
    while pool.capacity < needed:
        pool.capacity *= GROWTH
    allocated = PyMem_RawMalloc(pool.capacity // SIDES_ON_STACK * sizeof(PoolRoom))
    if allocated == NULL:
        return False
    moved_sides = cast(pointer[HalfPlane], allocated)
    stretches = cast(pointer[Stretch], address(moved_sides[pool.capacity]))
    outlines = cast(pointer[Outline], address(stretches[pool.capacity]))
    memcpy(moved_sides, pool.sides, pool.side_count * sizeof(HalfPlane))
    memcpy(stretches, pool.stretches, pool.stretch_count * sizeof(Stretch))
    memcpy(outlines, pool.outlines, pool.outline_count * sizeof(Outline))
    PyMem_RawFree(pool.allocated)
    pool.allocated, pool.sides, pool.stretches, pool.outlines = allocated, moved_sides, stretches, outlines
    return True


def add_outline(pool: pointer[Pool], pair: pointer[PiecePair]) -> None:
    outline = address(pool.outlines[pool.outline_count])
    pool.outline_count += 1
    outline.first_side = pool.side_count
    outline.bounds = (
        add_octagon(pool, pair) if is_rect(address(pair.a)) and is_rect(address(pair.b)) else add_walk(pool, pair)
    )
    outline.end_side = pool.side_count


def add_walk(pool: pointer[Pool], pair: pointer[PiecePair]) -> Aabb:
    """Adds the sides of any pair's outline, and gives its bounds."""
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), address(pair.a), address(pair.b))
    bounds = Aabb(walk.end, walk.end)
    while next_edge(address(walk)):
        bounds = aabb_union(bounds, Aabb(walk.end, walk.end))
        side = HalfPlane(walk.normal, -edge_separation(address(walk)))
        add_side(pool, side, dot(walk.start, walk.direction), dot(walk.end, walk.direction))
    return bounds


def add_octagon(pool: pointer[Pool], pair: pointer[PiecePair]) -> Aabb:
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
    return aabb_around(center, add(turned_half(a_half, a.pose.rotation), turned_half(b_half, b.pose.rotation)))


def add_rect_sides(pool: pointer[Pool], center: Vec, rotation: Vec, half: Vec, other_half: Vec, turn: Vec) -> None:
    """Each side of one rectangle, moved by the farthest corner of the other, which is turned by `turn` from it."""
    reach = add(half, turned_half(other_half, turn))
    cosine, sine, sense = abs(turn.x), abs(turn.y), copysign(1, turn.x * turn.y)
    skew = scaled(Vec(sine * other_half.x - cosine * other_half.y, sine * other_half.y - cosine * other_half.x), sense)
    normal = negated(perpendicular(rotation))
    index: cython.int
    for index in range(4):
        middle = cross(normal, center) + (skew.x if index & 1 else skew.y)
        half_length = half.y if index & 1 else half.x
        side = HalfPlane(normal, dot(normal, center) + (reach.x if index & 1 else reach.y))
        add_side(pool, side, middle - half_length, middle + half_length)
        normal = perpendicular(normal)


def turned_half(half: Vec, rotation: Vec) -> Vec:
    """The half sides of the upright box round a turned one."""
    cosine, sine = abs(rotation.x), abs(rotation.y)
    return Vec(cosine * half.x + sine * half.y, sine * half.x + cosine * half.y)


def add_side(pool: pointer[Pool], side: HalfPlane, low: float, high: float) -> None:
    pool.sides[pool.side_count] = side
    push_stretch(pool, pool.side_count, low, high)
    pool.side_count += 1


def outline_round(pool: pointer[Pool], point: Vec) -> cython.int:
    """The latest outline that holds a point, or -1. Holding it by rounding alone, as in a slot, does not count."""
    index: cython.int
    for index in range(pool.outline_count - 1, -1, -1):
        outline = address(pool.outlines[index])
        bounds = outline.bounds
        if (
            min(
                min(point.x - bounds.low.x, bounds.high.x - point.x),
                min(point.y - bounds.low.y, bounds.high.y - point.y),
            )
            > 0
        ):
            depth = INFINITY
            for side in range(outline.first_side, outline.end_side):
                depth = min(depth, shortfall(pool.sides[side], point))
            if depth > ALLOWED_PENETRATION / 2:
                return index
    return -1


def cut_stretch(pool: pointer[Pool], stretch: pointer[Stretch], outline: pointer[Outline]) -> None:
    """Puts back what lies before and after an outline that holds the stretch's nearest point."""
    line = edge_of(pool.sides[stretch.side], Vec(0, 0))
    for side in range(outline.first_side, outline.end_side):
        rate = dot(pool.sides[side].normal, line.direction)
        crossing = shortfall(pool.sides[side], line.foot) / rate
        # A side that the line leaves by bounds it above, and any other below. This spares a branch.
        line.low = max(line.low, min(crossing, copysign(INFINITY, -rate)))
        line.high = min(line.high, max(crossing, copysign(INFINITY, -rate)))
    # A stretch that is cut to a point, or by rounding to a little less, is kept: it may be a hole that fits exactly.
    if stretch.low <= line.low + ALLOWED_PENETRATION / 4:
        push_stretch(pool, stretch.side, stretch.low, min(line.low, stretch.high))
    if line.high <= stretch.high + ALLOWED_PENETRATION / 4:
        push_stretch(pool, stretch.side, max(line.high, stretch.low), stretch.high)


def push_stretch(pool: pointer[Pool], side: cython.int, low: float, high: float) -> None:
    """Drops one that is beyond the limit."""
    nearest = Vec(pool.sides[side].offset, nearest_to_zero(low, high))
    stretch = Stretch(dot(nearest, nearest), low, high, side)
    if stretch.squared_distance > pool.squared_limit:
        return
    place: cython.int = pool.stretch_count
    pool.stretch_count += 1
    while place > 0 and is_nearer(address(stretch), address(pool.stretches[(place - 1) >> 1])):
        pool.stretches[place] = pool.stretches[(place - 1) >> 1]
        place = (place - 1) >> 1
    pool.stretches[place] = stretch


def pop_stretch(pool: pointer[Pool]) -> Stretch:
    stretches = pool.stretches
    pool.stretch_count -= 1
    nearest, last = stretches[0], stretches[pool.stretch_count]
    place: cython.int = 0
    child: cython.int = 1
    while child < pool.stretch_count:
        child += is_nearer(address(stretches[child + 1]), address(stretches[child]))
        if not is_nearer(address(stretches[child]), address(last)):
            break
        stretches[place] = stretches[child]
        place, child = child, 2 * child + 1
    stretches[place] = last
    return nearest
