"""Looking for a pair of pieces that is deeper than ALLOWED_PENETRATION, at one shift of the mover after another."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import ALLOWED_PENETRATION, INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, sub
from cython.cimports.abut._kernel.convex.separation import piece_gap, separation
from cython.cimports.abut._kernel.midphase.cover_choice import covers_serve
from cython.cimports.abut._kernel.midphase.cover_traversal import open_covers, run_covers
from cython.cimports.abut._kernel.midphase.lanes import BY_OVERLAP
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import (
    Traversal,
    bridge_seams,
    is_bridged,
    start_overlap_traversal,
    traverse,
)
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration
from cython.cimports.abut._kernel.penetration.probe import Probe, content_aabb
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, on_solid_side
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape

# Looking at a few more pairs for a deeper one saves the search for a push more than it costs.
EXTRA_PAIRS = declare(cython.int, 2)


def open_probe(
    probe: pointer[Probe], moving: pointer[PosedShape], obstacles: pointer[Obstacles], found: pointer[Penetration]
) -> None:
    probe.moving, probe.obstacles, probe.found = moving, obstacles, found
    probe.body = NULL


def probe_at(probe: pointer[Probe], shift: Vec, max_extra_pairs: cython.int) -> bool:
    """Finds the deepest of the first `max_extra_pairs` + 1 penetrating pairs, if there is any."""
    probe.found.gap = -ALLOWED_PENETRATION
    probe.found.max_extra_pairs = max_extra_pairs
    bounds = content_aabb(probe.moving, shift)
    for index in range(probe.obstacles.count):
        body = probe.obstacles.bodies[index]
        if box_depth(probe, bounds, body) > -TOLERANCE and probe_body(probe, body, shift):
            break
    return probe.found.gap < -ALLOWED_PENETRATION


def probe_deeply(probe: pointer[Probe], shift: Vec) -> bool:
    """Finds a penetrating pair that is likely to be deep, if there is any. It tries the likeliest body first."""
    if probe.obstacles.count == 0:
        return False
    probe.found.gap = -ALLOWED_PENETRATION
    probe.found.max_extra_pairs = EXTRA_PAIRS
    probe_body(probe, likeliest_body(probe, shift), shift)
    return probe.found.gap < -ALLOWED_PENETRATION or (probe.obstacles.count > 1 and probe_at(probe, shift, EXTRA_PAIRS))


def likeliest_body(probe: pointer[Probe], shift: Vec) -> pointer[Body]:
    """The one whose box the mover's is deepest in."""
    likeliest = probe.obstacles.bodies[0]
    if probe.obstacles.count > 1:
        bounds = content_aabb(probe.moving, shift)
        deepest = -INFINITY
        for index in range(probe.obstacles.count):
            if (depth := box_depth(probe, bounds, probe.obstacles.bodies[index])) > deepest:
                likeliest, deepest = probe.obstacles.bodies[index], depth
    return likeliest


def box_depth(probe: pointer[Probe], bounds: Aabb, body: pointer[Body]) -> float:
    """How deep the mover's box, seen from its position, is in a body's."""
    other = content_aabb(address(body.shape), sub(body.shape.pose.position, probe.moving.pose.position))
    across = min(bounds.high.x - other.low.x, other.high.x - bounds.low.x)
    return min(across, min(bounds.high.y - other.low.y, other.high.y - bounds.low.y))


def probe_body(probe: pointer[Probe], body: pointer[Body], shift: Vec) -> bool:
    """Looks for a pair deeper than the one found so far. True once enough pairs have been seen."""
    traversal = address(probe.traversal)
    if body != probe.body:
        probe.body = body
        probe.found.one_way = body if probe.obstacles.heed_one_way and body.is_one_way else NULL
        start_overlap_traversal(
            traversal, probe.moving, address(body.shape), gap_bound, visit_penetration, probe.found, 0
        )
        probe.by_covers = covers_serve(probe.moving, address(body.shape))
        if probe.by_covers:
            open_covers(address(probe.covers), traversal, BY_OVERLAP)
    traversal.limit = probe.found.gap
    traversal.a.pose.position = shift
    if probe.by_covers:
        return run_covers(address(probe.covers))
    if bridge_seams(traversal):
        # A bridge is visited with its block. Just inside an inner corner, the only bridge deep enough belongs to a
        # block that the mover merely touches, so such blocks must not be pruned.
        traversal.limit = TOLERANCE
    return traverse(traversal)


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
