"""The stretch of a line along which one convex piece, moving, is within a given gap of another.

That is where the line crosses their Minkowski outline, grown by the radii and the gap.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, cross, dot, inv_rotate, negated, perpendicular, scaled
from cython.cimports.abut._kernel.convex.closed_forms import rect_axes
from cython.cimports.abut._kernel.convex.convex_cast import Slabs, ToiInterval, slab_crossing
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.shape.piece import Piece, is_rect
from cython.cimports.libc.math import copysign, sqrt


def cast_interval(a: pointer[Piece], b: pointer[Piece], direction: Vec, gap: float) -> ToiInterval:
    growth = a.radius + b.radius + gap
    if growth > 0 or a.count + b.count == 2:
        return cast_rounded(a, b, direction, growth)
    if is_rect(a) and is_rect(b):
        slabs = declare(Slabs)
        open_slabs(address(slabs), a, b, direction)
        return cast_slabs(address(slabs), a, b, growth)
    return cast_clipped(a, b, direction, growth)


def half_chord(center: Vec, radius: float, direction: Vec) -> float:
    """Half the length of the line inside a circle, or -1. This form keeps its precision for a far circle."""
    miss = abs(cross(direction, center))
    return sqrt((radius - miss) * (radius + miss)) if miss <= radius else -1


# A shrunk outline is the intersection of its half planes.


def clip_by_plane(interval: pointer[ToiInterval], normal: Vec, height: float, direction: Vec) -> None:
    rate = dot(normal, direction)
    if rate < 0:
        if -height / rate > interval.enter:
            interval.enter = -height / rate
            interval.normal = normal
    elif rate > 0:
        interval.leave = min(interval.leave, -height / rate)
    elif height > 0:
        interval.enter = INFINITY
        interval.leave = -INFINITY


def open_slabs(slabs: pointer[Slabs], a: pointer[Piece], b: pointer[Piece], direction: Vec) -> None:
    """For two rectangles. Parallel ones have only two slabs, which are set twice so that every loop is over four."""
    axes = rect_axes(address(a.pose), a.box, address(b.pose), b.box)
    rate, offset, half_extent = inv_rotate(direction, b.pose.rotation), axes.offset_in_b, axes.half_extent_in_b
    set_slabs(slabs, 0, rate, offset, half_extent)
    if cross(a.pose.rotation, b.pose.rotation) != 0:
        rate, offset, half_extent = inv_rotate(direction, a.pose.rotation), axes.offset_in_a, axes.half_extent_in_a
    set_slabs(slabs, 2, rate, offset, half_extent)


def set_slabs(slabs: pointer[Slabs], first: cython.int, rate: Vec, offset: Vec, half_extent: Vec) -> None:
    slabs.rates[first], slabs.rates[first + 1] = rate.y, rate.x
    slabs.leads[first], slabs.leads[first + 1] = -offset.y * copysign(1, rate.y), -offset.x * copysign(1, rate.x)
    slabs.half_extents[first], slabs.half_extents[first + 1] = half_extent.y, half_extent.x


def cast_slabs(slabs: pointer[Slabs], a: pointer[Piece], b: pointer[Piece], growth: float) -> ToiInterval:
    """The slab test, with no branch on which side the line enters by."""
    enter: float = -INFINITY
    leave: float = INFINITY
    latest: cython.int = 0
    index: cython.int
    for index in range(4):
        entry = slab_crossing(slabs, index, -(slabs.half_extents[index] + growth))
        latest ^= (latest ^ index) & -cast(cython.int, entry > enter)
        enter = max(enter, entry)
        leave = min(leave, slab_crossing(slabs, index, slabs.half_extents[index] + growth))
    rotation = (b if latest < 2 else a).pose.rotation
    axis = rotation if latest & 1 else perpendicular(rotation)
    return ToiInterval(enter, leave, True, scaled(axis, -copysign(1, slabs.rates[latest])), Vec(0, 0), Vec(0, 0))


def enter_slabs(slabs: pointer[Slabs]) -> float:
    """Where `cast_slabs` would enter, with no growth."""
    enter: float = -INFINITY
    index: cython.int
    for index in range(4):
        enter = max(enter, slab_crossing(slabs, index, -slabs.half_extents[index]))
    return enter


def slabs_depth(slabs: pointer[Slabs]) -> float:
    """Of the two rectangles in each other, at the start."""
    depth: float = INFINITY
    index: cython.int
    for index in range(4):
        depth = min(depth, slabs.half_extents[index] - abs(slabs.leads[index]))
    return depth


def cast_clipped(a: pointer[Piece], b: pointer[Piece], direction: Vec, growth: float) -> ToiInterval:
    interval = ToiInterval(-INFINITY, INFINITY, True, negated(direction), Vec(0, 0), Vec(0, 0))
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), a, b)
    while interval.enter <= interval.leave and next_edge(address(walk)):
        clip_by_plane(address(interval), walk.normal, edge_separation(address(walk)) - growth, direction)
    return interval


# A grown outline is bounded by a circle at each corner and a pushed-out copy of each side.


def extend_by_corner(interval: pointer[ToiInterval], center: Vec, growth: float, direction: Vec) -> None:
    half = half_chord(center, growth, direction)
    if half < 0:
        return
    middle = dot(center, direction)
    interval.leave = max(interval.leave, middle + half)
    if middle - half < interval.enter:
        interval.enter = middle - half
        interval.on_edge = False
        interval.start = center


def extend_by_edge(interval: pointer[ToiInterval], walk: pointer[MinkowskiWalk], growth: float, direction: Vec) -> None:
    rate = dot(walk.normal, direction)
    if rate == 0:
        return
    crossing = (growth - edge_separation(walk)) / rate
    place = crossing * dot(direction, walk.direction)
    if not dot(walk.start, walk.direction) <= place <= dot(walk.end, walk.direction):
        return
    if rate > 0:
        interval.leave = max(interval.leave, crossing)
    elif crossing <= interval.enter:
        interval[0] = ToiInterval(crossing, max(interval.leave, crossing), True, walk.normal, walk.start, walk.end)


def cast_rounded(a: pointer[Piece], b: pointer[Piece], direction: Vec, growth: float) -> ToiInterval:
    interval = ToiInterval(INFINITY, -INFINITY, False, negated(direction), Vec(0, 0), Vec(0, 0))
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), a, b)
    extend_by_corner(address(interval), walk.end, growth, direction)
    while next_edge(address(walk)):
        extend_by_corner(address(interval), walk.end, growth, direction)
        extend_by_edge(address(interval), address(walk), growth, direction)
    return interval
