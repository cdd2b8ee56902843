"""The gap between two figures."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.bounds import gap_bound
from cython.cimports.abut._kernel.descent import Descent, descend, start_descent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.kind import comes_first, figures_intersect
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.separation import piece_gap
from cython.cimports.abut._kernel.tolerances import INFINITY, SLACK, TOLERANCE


def figure_distance(a: pointer[Figure], b: pointer[Figure], limit: float) -> float:
    """0 unless they are Separated; infinity if the gap is past `limit`, or a mask is empty."""
    if comes_first(b, a):
        a, b = b, a
    least = INFINITY
    descent = declare(Descent)
    start_descent(address(descent), a, b, gap_bound, note_gap, address(least), max(limit, TOLERANCE) + SLACK)
    descend(address(descent))
    # Near the threshold the kind decides, so that rounding cannot make the two calls disagree.
    if least <= TOLERANCE - SLACK or (least <= TOLERANCE + SLACK and figures_intersect(a, b)):
        return 0
    return least if least <= limit else INFINITY


def note_gap(descent: pointer[Descent], pair: pointer[PiecePair]) -> bool:
    gap = piece_gap(address(pair.a), address(pair.b), descent.limit)
    if gap <= descent.limit:
        cast(cython.p_double, descent.query)[0] = descent.limit = gap
    return gap <= TOLERANCE - SLACK
