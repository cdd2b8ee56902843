"""The bounds that prune a traversal, from the projections of two nodes."""

from __future__ import annotations

import cython
from cython import address, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, PRUNE_MARGIN
from cython.cimports.abut._kernel.convex.convex_cast import cast_interval
from cython.cimports.abut._kernel.convex.separation import piece_gap
from cython.cimports.abut._kernel.midphase.nodes import Node, node_piece
from cython.cimports.abut._kernel.midphase.projection import squared_corner_gap, widest_gap
from cython.cimports.abut._kernel.midphase.traversal import Traversal
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import has_outline
from cython.cimports.libc.math import sqrt


def gap_bound(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node]) -> float:
    a_projection = address(a.projection)
    b_projection = address(b.projection)
    squared = max(squared_corner_gap(a_projection, b_projection, 0), squared_corner_gap(a_projection, b_projection, 2))
    gap = sqrt(squared) + min(widest_gap(a_projection, b_projection), 0.0) - traversal.radius
    if has_shaped_leaf(traversal, a, b) and gap - PRUNE_MARGIN <= traversal.limit:
        pair = PiecePair(node_piece(address(traversal.a), a), node_piece(address(traversal.b), b))
        gap = piece_gap(address(pair.a), address(pair.b), traversal.limit + PRUNE_MARGIN)
    return gap - PRUNE_MARGIN


def has_shaped_leaf(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node]) -> bool:
    """Whether an inner node faces a leaf that its box fits badly, so that the exact test of the two pays."""
    if has_outline(address(traversal.a)) and a.leaf and not b.leaf:
        return True
    return has_outline(address(traversal.b)) and b.leaf and not a.leaf


def toi_bound(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node], gap: float, reach: float) -> float:
    """How far `a` goes before the nodes touch; infinity unless their gap falls below `gap` within `reach`.

    On each axis, the projections of two pieces lie within those of their nodes, so the pieces cannot touch before
    the nodes do on every axis: that is `touch`. Nor can they come within a positive `gap` before `enter`. A visit
    reports one of those two distances, so the lesser is a lower bound for either sign of `gap`.
    """
    touch: float = -INFINITY
    enter: float = -INFINITY
    leave: float = INFINITY
    axis: cython.int
    for axis in range(4):
        inv_speed = traversal.inv_speed[axis]
        middle = (b.projection.center[axis] - a.projection.center[axis]) * inv_speed
        size = a.projection.half_extent[axis] + b.projection.half_extent[axis] + traversal.radius + PRUNE_MARGIN
        enter = max(enter, middle - (size + gap) * abs(inv_speed))
        leave = min(leave, middle + (size + gap) * abs(inv_speed))
        touch = max(touch, middle - size * abs(inv_speed))
    if max(enter, 0.0) > min(leave, reach):
        return INFINITY
    # Square corners bound a round leaf well enough beside a node that is larger than its radius.
    is_mostly_round: cython.bint = a.projection.half_extent[0] + b.projection.half_extent[0] < traversal.radius
    if (is_mostly_round and a.leaf != b.leaf) or has_shaped_leaf(traversal, a, b):
        return exact_toi(traversal, a, b, gap, reach)
    return min(enter, touch)


def exact_toi(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node], gap: float, reach: float) -> float:
    pair = PiecePair(node_piece(address(traversal.a), a), node_piece(address(traversal.b), b))
    interval = cast_interval(address(pair.a), address(pair.b), traversal.direction, gap + PRUNE_MARGIN)
    if max(interval.enter, 0.0) > min(interval.leave, reach):
        return INFINITY
    return (
        interval.enter
        if gap >= 0
        else cast_interval(address(pair.a), address(pair.b), traversal.direction, PRUNE_MARGIN).enter
    )
