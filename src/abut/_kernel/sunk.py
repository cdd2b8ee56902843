"""A pair of pieces that is sunk deeper than SKIN: the question that every push-out solver asks."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.body import Obstacles, on_solid_side
from cython.cimports.abut._kernel.bounds import gap_bound
from cython.cimports.abut._kernel.descent import Descent, bridge_seams, descend, is_bridged, start_meeting
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.separation import piece_gap, separation
from cython.cimports.abut._kernel.sunk import Sunk
from cython.cimports.abut._kernel.tolerances import SKIN, TOLERANCE
from cython.cimports.abut._kernel.vec import Vec


def find_sunk(
    mover: pointer[Figure], shift: Vec, obstacles: pointer[Obstacles], patience: cython.int, sunk: pointer[Sunk]
) -> bool:
    """The deepest of the first `patience` + 1 sunk pairs, with the mover shifted."""
    sunk.gap = -SKIN
    sunk.patience = patience
    for index in range(obstacles.count):
        body = obstacles.bodies[index]
        sunk.one_way = body if obstacles.heed_one_way and body.is_one_way else NULL
        descent = declare(Descent)
        start_meeting(address(descent), mover, address(body.figure), gap_bound, note_sunk, sunk, sunk.gap)
        descent.a.pose.position = shift
        if bridge_seams(address(descent)):
            descent.limit = TOLERANCE  # a hair from an inner corner, only the block across it has a bridge deep enough
        if descend(address(descent)):
            break
    return sunk.gap < -SKIN


def note_sunk(descent: pointer[Descent], pair: pointer[PiecePair]) -> bool:
    sunk = cast(pointer[Sunk], descent.query)
    gap = piece_gap(address(pair.a), address(pair.b), 0)
    if not gap < -SKIN:
        return False
    # A one-way blocker counts only where the mover has crept into its solid side.
    if sunk.one_way != NULL and (
        gap < -2 * TOLERANCE or not on_solid_side(sunk.one_way, separation(address(pair.a), address(pair.b)).normal)
    ):
        return False
    if gap < sunk.gap:
        sunk.gap = gap
        sunk.pair = pair[0]
        if not is_bridged(descent):
            descent.limit = gap
    sunk.patience -= 1
    return sunk.patience < 0
