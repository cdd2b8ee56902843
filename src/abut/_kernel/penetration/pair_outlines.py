"""Adding to a pool the shifts at which a pair of pieces overlaps.

For straight pieces that is their Minkowski outline. Round ones grow it by their radii, into the union of a polygon with
bevelled corners and a disc at each corner. Only the one of those that the search has run into is added.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_around,
    aabb_center,
    aabb_grown,
    aabb_union,
    add,
    dot,
    inv_rotate,
    mul_add,
    negated,
    path_of,
    perpendicular,
    same_direction,
    sub,
    turned_half,
    unit,
)
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.convex.rect_distance import side_middles
from cython.cimports.abut._kernel.penetration.outline_pool import (
    SLABS_PER_OUTLINE,
    Interval,
    Pool,
    Slab,
    Stretch,
    add_straight_side,
    queue_from,
    set_spans,
)
from cython.cimports.abut._kernel.shape.piece import PiecePair, is_rect
from cython.cimports.abut._kernel.shape.posed_shape import half_size, to_world
from cython.cimports.libc.math import sqrt

# In radii. A circle is measured this far round, which leaves out less of it than rounding does.
CIRCLE_REACH = declare(cython.double, 1e18)


def most_slabs(pair: pointer[PiecePair]) -> cython.int:
    if is_rect(address(pair.a)) and is_rect(address(pair.b)):
        return SLABS_PER_OUTLINE
    return (pair.a.count + pair.b.count) << (pair.a.radius + pair.b.radius > 0)


def add_outline(pool: pointer[Pool], pair: pointer[PiecePair], depth: float) -> None:
    """The pair is so deep at the shift of its first piece, which the outline then holds by at least half of that."""
    shift, radius = pair.a.pose.position, pair.a.radius + pair.b.radius
    pair.a.pose.position = Vec(0, 0)
    outline = address(pool.outlines[pool.outline_count])
    outline.first_slab, outline.radius, earlier = pool.slab_count, 0, pool.stretch_count
    if is_rect(address(pair.a)) and is_rect(address(pair.b)):
        add_octagon(pool, pair)
    elif radius > 0 and disc_holds(pair, shift, radius - depth / 2, address(outline.center)):
        outline.radius = radius
        add_disc(pool, outline.center, radius)
    else:
        add_walk(pool, pair, radius)
    outline.end_slab = pool.slab_count
    pool.outline_count += 1
    queue_from(pool, earlier)


def disc_holds(pair: pointer[PiecePair], shift: Vec, reach: float, center: pointer[Vec]) -> bool:
    """Finds the corner of the Minkowski outline that is nearest a shift, and says if it is within reach."""
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), address(pair.a), address(pair.b))
    center[0] = walk.end
    least = dot(sub(walk.end, shift), sub(walk.end, shift))
    while next_edge(address(walk)):
        if (squared := dot(sub(walk.end, shift), sub(walk.end, shift))) < least:
            center[0], least = walk.end, squared
    return sqrt(least) <= reach


def add_disc(pool: pointer[Pool], center: Vec, radius: float) -> None:
    inward = path_of(negated(center))
    circle = Interval(0, CIRCLE_REACH * radius)
    side = Stretch(inward.direction, radius - inward.length, 0.5 / radius, circle, pool.outline_count)
    pool.stretches[pool.stretch_count] = side
    pool.stretch_count += 1
    set_spans(pool, 0, aabb_grown(corner_bounds(center, pool.rotations[0]), radius))
    set_spans(pool, 1, aabb_grown(corner_bounds(center, pool.rotations[1]), radius))


def add_walk(pool: pointer[Pool], pair: pointer[PiecePair], radius: float) -> None:
    """Adds the sides of any pair's outline, moved out by the radius and joined by bevels."""
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), address(pair.a), address(pair.b))
    in_first, in_second = corner_bounds(walk.end, pool.rotations[0]), corner_bounds(walk.end, pool.rotations[1])
    first_slab = pool.slab_count
    while next_edge(address(walk)):
        in_first = aabb_union(in_first, corner_bounds(walk.end, pool.rotations[0]))
        in_second = aabb_union(in_second, corner_bounds(walk.end, pool.rotations[1]))
        if radius > 0 and pool.slab_count > first_slab:
            add_bevel(pool, walk.start, radius, walk.normal)
        add_high_side(
            pool,
            Slab(walk.normal, -INFINITY, radius - edge_separation(address(walk))),
            Interval(dot(walk.start, walk.direction), dot(walk.end, walk.direction)),
        )
    if radius > 0:
        add_bevel(pool, walk.end, radius, pool.slabs[first_slab].normal)
    set_spans(pool, 0, aabb_grown(in_first, radius))
    set_spans(pool, 1, aabb_grown(in_second, radius))


def add_bevel(pool: pointer[Pool], vertex: Vec, radius: float, next_normal: Vec) -> None:
    """The chord from the latest side to the next. Both terms of its normal bisect theirs, and never vanish together."""
    last_normal = pool.slabs[pool.slab_count - 1].normal
    if same_direction(last_normal, next_normal):
        return
    normal = unit(add(add(last_normal, next_normal), perpendicular(sub(last_normal, next_normal))))
    start = inv_rotate(mul_add(vertex, last_normal, radius), normal)
    end = inv_rotate(mul_add(vertex, next_normal, radius), normal)
    add_high_side(pool, Slab(normal, -INFINITY, start.x), Interval(start.y, end.y))


def add_high_side(pool: pointer[Pool], slab: Slab, along: Interval) -> None:
    pool.slabs[pool.slab_count] = slab
    add_straight_side(pool, slab.normal, slab.high, along)
    pool.slab_count += 1


def corner_bounds(corner: Vec, rotation: Vec) -> Aabb:
    return aabb_around(inv_rotate(corner, rotation), Vec(0, 0))


def add_octagon(pool: pointer[Pool], pair: pointer[PiecePair]) -> None:
    """`add_walk` in closed form, for two rectangles. If they are parallel, their outline is a rectangle too."""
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
    pool.slabs[pool.slab_count] = Slab(normal, low.x, high.x)
    add_straight_side(pool, normal, high.x, Interval(high.y - half_length, high.y + half_length))
    add_straight_side(pool, negated(normal), -low.x, Interval(-low.y - half_length, half_length - low.y))
    pool.slab_count += 1
