"""The gap between two shapes."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.convex.separation import piece_gap
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_traversal, traverse
from cython.cimports.abut._kernel.overlap.classify import comes_first, shapes_intersect
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape


def shapes_distance(a: pointer[PosedShape], b: pointer[PosedShape], limit: float) -> float:
    """0 unless they are Separated; infinity if the gap is past `limit`, or a mask is empty."""
    if comes_first(b, a):
        a, b = b, a
    least = INFINITY
    traversal = declare(Traversal)
    start_traversal(
        address(traversal), a, b, gap_bound, visit_gap, address(least), max(limit, TOLERANCE) + PRUNE_MARGIN
    )
    traverse(address(traversal))
    # Near the threshold the kind decides, so that rounding cannot make the two calls disagree.
    if least <= TOLERANCE - PRUNE_MARGIN or (least <= TOLERANCE + PRUNE_MARGIN and shapes_intersect(a, b)):
        return 0
    return least if least <= limit else INFINITY


def visit_gap(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    gap = piece_gap(address(pair.a), address(pair.b), traversal.limit)
    if gap <= traversal.limit:
        cast(cython.p_double, traversal.query)[0] = traversal.limit = gap
    return gap <= TOLERANCE - PRUNE_MARGIN
