"""The parts of a polygon that is all in sight of (0, 0), in time that grows as its corners do.

Its ring winds from +x toward +y, and never turns back as seen from there. It starts at (0, 0), or goes all round it.
Each part is a slice from the centre, so the parts are in order as they come, and need no sorting to make a tree.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_union,
    clamped,
    cross,
    dot,
    manhattan,
    mul_add,
    same_vector,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.polygon.fan import FanBuilder
from cython.cimports.abut._kernel.polygon.partition import MAX_CORNERS
from cython.cimports.abut._kernel.polygon.predicates import bend_at
from cython.cimports.abut._kernel.polygon.rings import FLAT, NO_MEMORY, SOUND
from cython.cimports.abut._kernel.shape.posed_shape import CONCAVE, CONVEX, Geometry, PartNode
from cython.cimports.cpython.mem import PyMem_RawMalloc
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy


def partition_fan(
    ring: pointer[Vec], count: cython.int, arena: pointer[Arena], geometry: pointer[Geometry], node_count: cython.p_int
) -> cython.int:
    """As `partition_polygon`, but it gives only the fault. Each side makes at most a triangle and a bridge."""
    points = cast(pointer[Vec], arena_take(arena, 7 * cast(int64_t, count) + 4, sizeof(Vec)))
    leaves = cast(pointer[PartNode], arena_take(arena, 2 * cast(int64_t, count) + 1, sizeof(PartNode)))
    if arena.failed:
        return NO_MEMORY
    fan = FanBuilder(points, 0, leaves, 0, NULL, 0)
    add_slices(address(fan), ring, count)
    if fan.leaf_count == 0:
        return FLAT
    point_bytes: cython.size_t = fan.point_count * sizeof(Vec)
    block = cast(pointer[Vec], PyMem_RawMalloc(point_bytes + (2 * fan.leaf_count - 1) * sizeof(PartNode)))
    if block == NULL:
        return NO_MEMORY
    memcpy(block, points, point_bytes)
    fan.nodes = cast(pointer[PartNode], address(block[fan.point_count]))
    grow_fan_tree(address(fan), 0, fan.leaf_count)
    geometry.shape_type = CONVEX if fan.leaf_count == 1 else CONCAVE
    geometry.point_count, geometry.local_aabb = fan.nodes[0].point_count, fan.nodes[0].box
    geometry.points, geometry.part_nodes, node_count[0] = block, fan.nodes, fan.node_count
    return SOUND


def add_slices(fan: pointer[FanBuilder], ring: pointer[Vec], count: cython.int) -> None:
    latest = cast(pointer[PartNode], NULL)
    index: cython.int = 0
    while index < count:
        sides = add_slice(fan, ring, index, count)
        if sides > 0:
            part = address(fan.leaves[fan.leaf_count - 1])
            if latest != NULL:
                bridge_slices(fan, latest, part)
            latest = part
        index += max(sides, 1)
    if latest != NULL and not same_vector(ring[0], Vec(0, 0)):
        bridge_slices(fan, latest, fan.leaves)
        bridge_center(fan, ring, count)


def add_slice(fan: pointer[FanBuilder], ring: pointer[Vec], start: cython.int, count: cython.int) -> cython.int:
    """Takes the sides from a corner on, while they are convex and within a quarter turn. Gives their number."""
    points = address(fan.points[fan.point_count])
    points[0], points[1] = Vec(0, 0), ring[start]
    corners: cython.int = 2
    index: cython.int = start + 1
    while index <= count and corners < MAX_CORNERS:
        latest, point = points[corners - 1], ring[index if index < count else 0]
        if is_radial(latest, point):
            break
        if corners > 2 and not (
            bend_at(points[corners - 2], latest, point) > 0 and is_within_quarter(points[1], point)
        ):
            break
        points[corners] = point
        corners += 1
        index += 1
    if corners > 2:
        add_fan_leaf(fan, corners, False)
    return corners - 2


def is_radial(start: Vec, end: Vec) -> bool:
    """Whether a side is in line with the centre, but for rounding, and so has no slice of its own."""
    return dot(start, end) >= 0 and cross(start, end) <= 1e-14 * manhattan(start) * manhattan(end)


def is_within_quarter(start: Vec, end: Vec) -> bool:
    return dot(start, end) >= 0 and cross(start, end) > 0


def add_fan_leaf(fan: pointer[FanBuilder], corners: cython.int, is_bridge: bint) -> None:
    """Its corners have been written after the fan's last point."""
    points = address(fan.points[fan.point_count])
    box = Aabb(points[0], points[0])
    index: cython.int
    for index in range(1, corners):
        box = aabb_union(box, Aabb(points[index], points[index]))
    fan.leaves[fan.leaf_count] = PartNode(box, 0, fan.point_count, corners, is_bridge)
    fan.leaf_count += 1
    fan.point_count += corners


def bridge_slices(fan: pointer[FanBuilder], earlier: pointer[PartNode], later: pointer[PartNode]) -> None:
    """A kite over the seam, which runs from the centre to the nearer of their two corners on it."""
    before, after = address(fan.points[earlier.first_point]), address(fan.points[later.first_point])
    one, other = before[earlier.point_count - 1], after[1]
    tip = one if dot(one, one) < dot(other, other) else other
    kite = address(fan.points[fan.point_count])
    kite[0], kite[2] = Vec(0, 0), tip
    kite[1], kite[3] = (
        widest_kite_corner(tip, before, earlier.point_count),
        widest_kite_corner(tip, after, later.point_count),
    )
    add_fan_leaf(fan, 4, True)


def widest_kite_corner(tip: Vec, slice: pointer[Vec], count: cython.int) -> Vec:
    """Any corner of a slice may give it, since its last may be all but at the centre, as a view's neck is."""
    widest = scaled(tip, 0.5)
    index: cython.int
    for index in range(1, count):
        corner = kite_corner(tip, slice[index])
        if abs(cross(tip, corner)) > abs(cross(tip, widest)):
            widest = corner
    return widest


def kite_corner(tip: Vec, aside: Vec) -> Vec:
    """Of the triangle of the centre and these two, the point that is farthest out beside the middle of the seam."""
    share: float = dot(aside, tip) / dot(tip, tip)
    if share >= 0.5:
        return scaled(aside, 0.5 / share)
    return mul_add(tip, sub(aside, tip), 0.5 / (1 - share))


def bridge_center(fan: pointer[FanBuilder], ring: pointer[Vec], count: cython.int) -> None:
    """A square over the point where all the seams end, which stops well short of the nearest side."""
    least, previous = INFINITY, ring[count - 1]
    for index in range(count):
        side = sub(ring[index], previous)
        nearest = mul_add(previous, side, clamped(-dot(previous, side) / dot(side, side), 0, 1))
        least, previous = min(least, dot(nearest, nearest)), ring[index]
    reach: float = 0.75 * sqrt(least)
    square = address(fan.points[fan.point_count])
    square[0], square[1], square[2], square[3] = Vec(reach, 0), Vec(0, reach), Vec(-reach, 0), Vec(0, -reach)
    add_fan_leaf(fan, 4, True)


def grow_fan_tree(fan: pointer[FanBuilder], start: cython.int, stop: cython.int) -> None:
    node = address(fan.nodes[fan.node_count])
    fan.node_count += 1
    if stop - start == 1:
        node[0] = fan.leaves[start]
        return
    middle: cython.int = (start + stop) >> 1
    grow_fan_tree(fan, start, middle)
    second_index = fan.node_count
    grow_fan_tree(fan, middle, stop)
    first, second = address(node[1]), address(fan.nodes[second_index])
    node[0] = PartNode(aabb_union(first.box, second.box), second_index, 0, 0, first.bridge and second.bridge)
