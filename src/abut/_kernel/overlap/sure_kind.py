"""The kind of a pair from the pyramid, given only where it would be the same however the masks were cut into pieces.

A gap does not depend on the cut, but a depth does: a piece of one cut can be twice as deep as any piece of another.
So a pair that is within a few tolerances of Touching is left to the cut that always decides for it.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, OVERLAPPING, PRUNE_MARGIN, SEPARATED, TOLERANCE
from cython.cimports.abut._kernel.convex.separation import piece_gap
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.nodes import Node
from cython.cimports.abut._kernel.midphase.projection import widest_gap
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_overlap_traversal, traverse
from cython.cimports.abut._kernel.overlap.early_out import UNSURE
from cython.cimports.abut._kernel.overlap.sure_kind import OUT_OF_STEPS, SureQuery
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape
from cython.cimports.libc.stdint import int64_t


def sure_kind(a: pointer[PosedShape], b: pointer[PosedShape], steps: int64_t) -> cython.int:
    """SEPARATED, OVERLAPPING or UNSURE. Two masks may be given a limit of `steps` pairs of nodes; 0 sets none."""
    query = SureQuery(SEPARATED, steps)
    traversal = declare(Traversal)
    start_overlap_traversal(address(traversal), a, b, gap_bound, visit_sure, address(query), TOLERANCE + PRUNE_MARGIN)
    if steps:
        traversal.bound = counting_bound
    traverse(address(traversal))
    return OUT_OF_STEPS if query.kind == SEPARATED and query.steps_left < 0 else query.kind


def sure_kind_of(pair: pointer[PiecePair]) -> cython.int:
    gap = piece_gap(address(pair.a), address(pair.b), TOLERANCE + PRUNE_MARGIN)
    return SEPARATED if gap > TOLERANCE + PRUNE_MARGIN else OVERLAPPING if gap < -4 * TOLERANCE else UNSURE


def counting_bound(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node]) -> float:
    query = cast(pointer[SureQuery], traversal.query)
    query.steps_left -= 1
    if query.steps_left < 0:
        traversal.limit = -INFINITY  # which drops the pairs that are waiting their turn too
    return widest_gap(address(a.projection), address(b.projection)) - PRUNE_MARGIN


def visit_sure(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    query = cast(pointer[SureQuery], traversal.query)
    query.kind = sure_kind_of(pair)
    return query.kind != SEPARATED
