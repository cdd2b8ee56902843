"""The stretch of a line along which one convex piece, moving, is within a given gap of another.

That is where the line crosses their Minkowski outline, grown by the radii and the gap.
"""

from __future__ import annotations

from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, cross, dot, negated, perpendicular, scaled
from cython.cimports.abut._kernel.convex.closed_forms import rect_axes
from cython.cimports.abut._kernel.convex.convex_cast import ToiInterval
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.shape.piece import Piece, is_rect
from cython.cimports.libc.math import copysign, sqrt


def cast_interval(a: pointer[Piece], b: pointer[Piece], direction: Vec, gap: float) -> ToiInterval:
    growth = a.radius + b.radius + gap
    if growth > 0 or a.count + b.count == 2:
        return cast_rounded(a, b, direction, growth)
    if is_rect(a) and is_rect(b):
        return cast_rects(a, b, direction, growth)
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


def clip_by_slab(interval: pointer[ToiInterval], axis: Vec, offset: float, reach: float, direction: Vec) -> None:
    """By both its planes at once, with no branch on which of them the line enters by."""
    rate = dot(axis, direction)
    if rate == 0:
        clip_by_plane(interval, axis, abs(offset) - reach, direction)
        return
    forward = copysign(1, rate)
    enter = (-forward * reach - offset) / rate
    if enter > interval.enter:
        interval.enter = enter
        interval.normal = scaled(axis, -forward)
    interval.leave = min(interval.leave, (forward * reach - offset) / rate)


def cast_rects(a: pointer[Piece], b: pointer[Piece], direction: Vec, growth: float) -> ToiInterval:
    axes = rect_axes(address(a.pose), a.box, address(b.pose), b.box)
    interval = ToiInterval(-INFINITY, INFINITY, True, negated(direction), Vec(0, 0), Vec(0, 0))
    clip_by_slab(
        address(interval),
        perpendicular(b.pose.rotation),
        axes.offset_in_b.y,
        axes.half_extent_in_b.y + growth,
        direction,
    )
    clip_by_slab(address(interval), b.pose.rotation, axes.offset_in_b.x, axes.half_extent_in_b.x + growth, direction)
    if interval.enter <= interval.leave and cross(a.pose.rotation, b.pose.rotation) != 0:
        a_axis = a.pose.rotation
        clip_by_slab(
            address(interval), perpendicular(a_axis), axes.offset_in_a.y, axes.half_extent_in_a.y + growth, direction
        )
        clip_by_slab(address(interval), a_axis, axes.offset_in_a.x, axes.half_extent_in_a.x + growth, direction)
    return interval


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
