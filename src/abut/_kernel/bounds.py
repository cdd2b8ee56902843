"""The bounds that prune a descent, from the shadows of two nodes."""

from __future__ import annotations

from cython import address, pointer
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.figure import CONCAVE, CONVEX
from cython.cimports.abut._kernel.nodes import Node, node_piece
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.separation import piece_gap
from cython.cimports.abut._kernel.shadows import squared_corner_gap, widest_gap
from cython.cimports.abut._kernel.span import span_within
from cython.cimports.abut._kernel.tolerances import INFINITY, SLACK
from cython.cimports.libc.math import sqrt


def gap_bound(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> float:
    a_shadow = address(a.shadow)
    b_shadow = address(b.shadow)
    squared = max(squared_corner_gap(a_shadow, b_shadow, 0), squared_corner_gap(a_shadow, b_shadow, 2))
    gap = sqrt(squared) + min(widest_gap(a_shadow, b_shadow), 0.0) - descent.radius
    if has_shaped_leaf(descent, a, b) and gap - SLACK <= descent.limit:
        pair = PiecePair(node_piece(address(descent.a), a), node_piece(address(descent.b), b))
        gap = piece_gap(address(pair.a), address(pair.b), descent.limit + SLACK)
    return gap - SLACK


def has_shaped_leaf(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> bool:
    """Whether an inner node faces a leaf that its box fits badly, so that the exact test of the two pays."""
    if CONVEX <= descent.a.geometry.form <= CONCAVE and a.leaf and not b.leaf:
        return True
    return CONVEX <= descent.b.geometry.form <= CONCAVE and b.leaf and not a.leaf


def travel_bound(descent: pointer[Descent], a: pointer[Node], b: pointer[Node], gap: float, reach: float) -> float:
    """How far `a` goes before the nodes touch; infinity unless their gap falls below `gap` within `reach`."""
    touch: float = -INFINITY
    enter: float = -INFINITY
    leave: float = INFINITY
    for axis in range(4):
        slowness = descent.slowness[axis]
        middle = (b.shadow.center[axis] - a.shadow.center[axis]) * slowness
        size = a.shadow.reach[axis] + b.shadow.reach[axis] + descent.radius + SLACK
        enter = max(enter, middle - (size + gap) * abs(slowness))
        leave = min(leave, middle + (size + gap) * abs(slowness))
        touch = max(touch, middle - size * abs(slowness))
    if max(enter, 0.0) > min(leave, reach):
        return INFINITY
    if (descent.radius > 0 and a.leaf != b.leaf) or has_shaped_leaf(descent, a, b):
        return exact_travel(descent, a, b, gap, reach)
    return min(enter, touch)


def exact_travel(descent: pointer[Descent], a: pointer[Node], b: pointer[Node], gap: float, reach: float) -> float:
    pair = PiecePair(node_piece(address(descent.a), a), node_piece(address(descent.b), b))
    span = span_within(address(pair.a), address(pair.b), descent.direction, gap + SLACK)
    if max(span.enter, 0.0) > min(span.leave, reach):
        return INFINITY
    return span.enter if gap >= 0 else span_within(address(pair.a), address(pair.b), descent.direction, SLACK).enter
