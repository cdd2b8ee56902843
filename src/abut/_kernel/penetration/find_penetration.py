"""Finding a pair of pieces that is deeper than ALLOWED_PENETRATION, which every push-out solver asks for."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import ALLOWED_PENETRATION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.convex.separation import piece_gap, separation
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import (
    Traversal,
    bridge_seams,
    is_bridged,
    start_overlap_traversal,
    traverse,
)
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration
from cython.cimports.abut._kernel.shape.body import Obstacles, on_solid_side
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape


def find_penetration(
    moving: pointer[PosedShape],
    shift: Vec,
    obstacles: pointer[Obstacles],
    max_extra_pairs: cython.int,
    penetration: pointer[Penetration],
) -> bool:
    """The deepest of the first `max_extra_pairs` + 1 penetrating pairs, with the mover shifted."""
    penetration.gap = -ALLOWED_PENETRATION
    penetration.max_extra_pairs = max_extra_pairs
    for index in range(obstacles.count):
        body = obstacles.bodies[index]
        penetration.one_way = body if obstacles.heed_one_way and body.is_one_way else NULL
        traversal = declare(Traversal)
        start_overlap_traversal(
            address(traversal), moving, address(body.shape), gap_bound, visit_penetration, penetration, penetration.gap
        )
        traversal.a.pose.position = shift
        if bridge_seams(address(traversal)):
            # A bridge is visited with its block. Just inside an inner corner, the only bridge deep enough belongs to a
            # block that the mover merely touches, so such blocks must not be pruned.
            traversal.limit = TOLERANCE
        if traverse(address(traversal)):
            break
    return penetration.gap < -ALLOWED_PENETRATION


def visit_penetration(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    penetration = cast(pointer[Penetration], traversal.query)
    gap = piece_gap(address(pair.a), address(pair.b), 0)
    if not gap < -ALLOWED_PENETRATION:
        return False
    # A one-way blocker counts only where the mover has crept into its solid side.
    if penetration.one_way != NULL and (
        gap < -2 * TOLERANCE
        or not on_solid_side(penetration.one_way, separation(address(pair.a), address(pair.b)).normal)
    ):
        return False
    if gap < penetration.gap:
        penetration.gap = gap
        penetration.pair = pair[0]
        if not is_bridged(traversal):
            traversal.limit = gap
    penetration.max_extra_pairs -= 1
    return penetration.max_extra_pairs < 0
