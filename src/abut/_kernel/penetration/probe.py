"""Looking for a pair of pieces that is deeper than ALLOWED_PENETRATION, at one shift of the mover after another."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import ALLOWED_PENETRATION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.convex.separation import piece_gap, separation
from cython.cimports.abut._kernel.midphase.cover_choice import covers_serve
from cython.cimports.abut._kernel.midphase.cover_traversal import noise_is_left, open_covers, run_covers
from cython.cimports.abut._kernel.midphase.lanes import BY_OVERLAP
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import (
    Traversal,
    bridge_seams,
    is_bridged,
    start_overlap_traversal,
    traverse,
)
from cython.cimports.abut._kernel.overlap.early_out import PairTest, has_early_out, hulls_are_apart
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration
from cython.cimports.abut._kernel.penetration.probe import (
    MAX_KEPT_BOXES,
    Probe,
    box_depth,
    content_aabb,
    deepest_kept_box,
    keep_next_box,
)
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, on_solid_side
from cython.cimports.abut._kernel.shape.compound import advance_part, parts_meeting
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, is_compound, relative_to


def open_probe(
    probe: pointer[Probe], moving: pointer[PosedShape], obstacles: pointer[Obstacles], found: pointer[Penetration]
) -> None:
    probe.moving, probe.obstacles, probe.found = moving, obstacles, found
    probe.body = NULL
    probe.box_count = 0


def probe_at(probe: pointer[Probe], shift: Vec, max_extra_pairs: cython.int) -> bool:
    """Finds the deepest of the first `max_extra_pairs` + 1 penetrating pairs, if there is any."""
    probe.found.gap = -ALLOWED_PENETRATION
    probe.found.max_extra_pairs = max_extra_pairs
    bounds = content_aabb(probe.moving, shift)
    for index in range(probe.obstacles.count):
        if box_depth(probe, bounds, index) > -TOLERANCE and probe_body(probe, probe.obstacles.bodies[index], shift):
            break
    return probe.found.gap < -ALLOWED_PENETRATION


def probe_deeply(probe: pointer[Probe], shift: Vec, max_extra_pairs: cython.int) -> bool:
    """The same, but it is content with one body's pairs. The first is that whose box the mover's is deepest in."""
    probe.found.gap = -ALLOWED_PENETRATION
    probe.found.max_extra_pairs = max_extra_pairs
    bodies, count = probe.obstacles.bodies, probe.obstacles.count
    if count <= 1:
        return count == 1 and penetrates_body(probe, bodies[0], shift)
    while probe.box_count < min(count, MAX_KEPT_BOXES):
        keep_next_box(probe)
    bounds = content_aabb(probe.moving, shift)
    likeliest = deepest_kept_box(probe, bounds)
    if penetrates_body(probe, bodies[likeliest], shift):
        return True
    for index in range(count):
        is_near: cython.bint = index != likeliest and box_depth(probe, bounds, index) > -TOLERANCE
        if is_near and hulls_may_meet(probe, bodies[index], shift) and penetrates_body(probe, bodies[index], shift):
            return True
    return False


def hulls_may_meet(probe: pointer[Probe], body: pointer[Body], shift: Vec) -> bool:
    if not has_early_out(probe.moving, address(body.shape)):
        return True
    moving, other = probe.moving[0], relative_to(address(body.shape), probe.moving.pose.position)
    moving.pose.position = shift
    test = declare(PairTest)
    test.a, test.b = address(moving), address(other)
    return not hulls_are_apart(address(test))


def penetrates_body(probe: pointer[Probe], body: pointer[Body], shift: Vec) -> bool:
    probe_body(probe, body, shift)
    return probe.found.gap < -ALLOWED_PENETRATION


def probe_body(probe: pointer[Probe], body: pointer[Body], shift: Vec) -> bool:
    """Takes any pair deeper than the one found so far. True once enough pairs have been seen."""
    if not is_compound(probe.moving):
        if body != probe.body:
            aim_probe(probe, probe.moving, body)
        return run_probe(probe, shift)
    walk = parts_meeting(probe.moving, body)
    while advance_part(address(walk)):
        aim_probe(probe, address(walk.shape), body)
        if run_probe(probe, shift):
            return True
    return False


def aim_probe(probe: pointer[Probe], moving: pointer[PosedShape], body: pointer[Body]) -> None:
    traversal = address(probe.traversal)
    probe.body = body
    probe.found.one_way = body if probe.obstacles.heed_one_way and body.is_one_way else NULL
    start_overlap_traversal(traversal, moving, address(body.shape), gap_bound, visit_penetration, probe.found, 0)
    probe.by_covers = covers_serve(moving, address(body.shape))
    if probe.by_covers:
        open_covers(address(probe.covers), traversal, BY_OVERLAP)


def run_probe(probe: pointer[Probe], shift: Vec) -> bool:
    traversal = address(probe.traversal)
    traversal.a.pose.position = shift
    traversal.bridges_in_a = traversal.bridges_in_b = probe.met_noise = False
    if probe.by_covers:
        # Which pairs a cover offers first must not depend on whether it is stored, as it might near a lowered limit.
        traversal.limit = -ALLOWED_PENETRATION
        ended = run_covers(address(probe.covers))
        if ended or not noise_is_left(address(probe.covers)):
            return ended
        probe.met_noise = True
    traversal.limit = probe.found.gap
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
        penetration.pair, penetration.a, penetration.b = pair[0], traversal.a.geometry, traversal.b.geometry
        if not is_bridged(traversal):
            traversal.limit = gap
    penetration.max_extra_pairs -= 1
    return penetration.max_extra_pairs < 0
