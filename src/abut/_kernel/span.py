"""The stretch of a line along which one convex piece, moving, is within a given gap of another.

That is where the line crosses their Minkowski outline, grown by the radii and the gap.
"""

from __future__ import annotations

from cython import address, declare, pointer
from cython.cimports.abut._kernel.closed_forms import rect_axes
from cython.cimports.abut._kernel.minkowski import Outline, next_side, side_height, start_outline
from cython.cimports.abut._kernel.piece import Piece, is_rect
from cython.cimports.abut._kernel.span import Span
from cython.cimports.abut._kernel.tolerances import INFINITY
from cython.cimports.abut._kernel.vec import Vec, cross, dot, negated, perpendicular
from cython.cimports.libc.math import sqrt


def span_within(a: pointer[Piece], b: pointer[Piece], direction: Vec, gap: float) -> Span:
    growth = a.radius + b.radius + gap
    if growth > 0 or a.count + b.count == 2:
        return grown_span(a, b, direction, growth)
    if is_rect(a) and is_rect(b):
        return rect_span(a, b, direction, growth)
    return shrunk_span(a, b, direction, growth)


def half_chord(center: Vec, radius: float, direction: Vec) -> float:
    """Half the length of the line inside a circle, or -1. This form keeps its precision for a far circle."""
    miss = abs(cross(direction, center))
    return sqrt((radius - miss) * (radius + miss)) if miss <= radius else -1


# A shrunk outline is the intersection of its half planes.


def clip_by_plane(span: pointer[Span], normal: Vec, height: float, direction: Vec) -> None:
    rate = dot(normal, direction)
    if rate < 0:
        if -height / rate > span.enter:
            span.enter = -height / rate
            span.normal = normal
    elif rate > 0:
        span.leave = min(span.leave, -height / rate)
    elif height > 0:
        span.enter = INFINITY
        span.leave = -INFINITY


def clip_by_slab(span: pointer[Span], axis: Vec, offset: float, reach: float, direction: Vec) -> None:
    clip_by_plane(span, axis, offset - reach, direction)
    clip_by_plane(span, negated(axis), -offset - reach, direction)


def rect_span(a: pointer[Piece], b: pointer[Piece], direction: Vec, growth: float) -> Span:
    axes = rect_axes(address(a.pose), a.box, address(b.pose), b.box)
    span = Span(-INFINITY, INFINITY, True, negated(direction), Vec(0, 0), Vec(0, 0))
    clip_by_slab(address(span), perpendicular(b.pose.turn), axes.offset_in_b.y, axes.reach_in_b.y + growth, direction)
    clip_by_slab(address(span), b.pose.turn, axes.offset_in_b.x, axes.reach_in_b.x + growth, direction)
    if span.enter <= span.leave and cross(a.pose.turn, b.pose.turn) != 0:
        a_axis = a.pose.turn
        clip_by_slab(address(span), perpendicular(a_axis), axes.offset_in_a.y, axes.reach_in_a.y + growth, direction)
        clip_by_slab(address(span), a_axis, axes.offset_in_a.x, axes.reach_in_a.x + growth, direction)
    return span


def shrunk_span(a: pointer[Piece], b: pointer[Piece], direction: Vec, growth: float) -> Span:
    span = Span(-INFINITY, INFINITY, True, negated(direction), Vec(0, 0), Vec(0, 0))
    outline = declare(Outline)
    start_outline(address(outline), a, b)
    while span.enter <= span.leave and next_side(address(outline)):
        clip_by_plane(address(span), outline.normal, side_height(address(outline)) - growth, direction)
    return span


# A grown outline is bounded by a circle at each corner and a pushed-out copy of each side.


def extend_by_corner(span: pointer[Span], center: Vec, growth: float, direction: Vec) -> None:
    half = half_chord(center, growth, direction)
    if half < 0:
        return
    middle = dot(center, direction)
    span.leave = max(span.leave, middle + half)
    if middle - half < span.enter:
        span.enter = middle - half
        span.on_side = False
        span.start = center


def extend_by_side(span: pointer[Span], outline: pointer[Outline], growth: float, direction: Vec) -> None:
    rate = dot(outline.normal, direction)
    if rate == 0:
        return
    crossing = (growth - side_height(outline)) / rate
    place = crossing * dot(direction, outline.heading)
    if not dot(outline.start, outline.heading) <= place <= dot(outline.end, outline.heading):
        return
    if rate > 0:
        span.leave = max(span.leave, crossing)
    elif crossing <= span.enter:
        span[0] = Span(crossing, max(span.leave, crossing), True, outline.normal, outline.start, outline.end)


def grown_span(a: pointer[Piece], b: pointer[Piece], direction: Vec, growth: float) -> Span:
    span = Span(INFINITY, -INFINITY, False, negated(direction), Vec(0, 0), Vec(0, 0))
    outline = declare(Outline)
    start_outline(address(outline), a, b)
    extend_by_corner(address(span), outline.end, growth, direction)
    while next_side(address(outline)):
        extend_by_corner(address(span), outline.end, growth, direction)
        extend_by_side(address(span), address(outline), growth, direction)
    return span
