"""The gap between two shapes."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.convex.closed_forms import rect_axes, widest_axis_gap
from cython.cimports.abut._kernel.convex.rect_distance import rect_separation
from cython.cimports.abut._kernel.convex.separation import piece_gap, separation_within
from cython.cimports.abut._kernel.midphase.cover_choice import covers_serve
from cython.cimports.abut._kernel.midphase.cover_traversal import walk_covers
from cython.cimports.abut._kernel.midphase.lanes import BY_GAP
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_traversal, traverse
from cython.cimports.abut._kernel.overlap.classify import comes_first, shapes_intersect
from cython.cimports.abut._kernel.shape.piece import PiecePair, is_rect
from cython.cimports.abut._kernel.shape.posed_shape import DISC, PosedShape


def shapes_distance(a: pointer[PosedShape], b: pointer[PosedShape], limit: float) -> float:
    """0 unless they are Separated; infinity if the gap is past `limit`, or a mask is empty."""
    if comes_first(b, a):
        a, b = b, a
    least = INFINITY
    traversal = declare(Traversal)
    start_traversal(
        address(traversal), a, b, gap_bound, visit_gap, address(least), max(limit, TOLERANCE) + PRUNE_MARGIN
    )
    if covers_serve(a, b):
        traversal.visit = visit_gap if a.geometry.shape_type == DISC or b.geometry.shape_type == DISC else visit_and_aim
        walk_covers(address(traversal), BY_GAP)
    else:
        traverse(address(traversal))
    # Near the threshold the kind decides, so that rounding cannot make the two calls disagree.
    if least <= TOLERANCE - PRUNE_MARGIN or (least <= TOLERANCE + PRUNE_MARGIN and shapes_intersect(a, b)):
        return 0
    return least if least <= limit else INFINITY


def visit_gap(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    return take_gap(traversal, piece_gap(address(pair.a), address(pair.b), traversal.limit))


def visit_and_aim(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    """Also points the traversal across the least gap so far, since that axis bounds the pairs near it best."""
    a, b = address(pair.a), address(pair.b)
    if is_rect(a) and is_rect(b):
        axes = rect_axes(address(a.pose), a.box, address(b.pose), b.box)
        gap = widest_axis_gap(address(axes))
        if not TOLERANCE / 2 < gap <= traversal.limit:
            return take_gap(traversal, gap)
        apart = rect_separation(a, b, address(axes))
    else:
        apart = separation_within(a, b, traversal.limit)
    if apart.gap < traversal.limit:
        traversal.direction = apart.normal
    return take_gap(traversal, apart.gap)


def take_gap(traversal: pointer[Traversal], gap: float) -> bool:
    if gap <= traversal.limit:
        cast(cython.p_double, traversal.query)[0] = traversal.limit = gap
    return gap <= TOLERANCE - PRUNE_MARGIN
