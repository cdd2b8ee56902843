"""Sweeps of a batch whose members are all under way at once. The index must be prepared.

A member meets whatever stands still as in a sweep of its own. It meets another member that moves by a sweep along
the difference of their deltas. To find those pairs, the frame is cut into slices of time, each with a tree of the boxes
that the movers cover during it. Two that meet at some moment have boxes that meet in that moment's slice, so the
slices, like the choice of the drift, bear on speed alone.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open, arena_take
from cython.cimports.abut._kernel.base.simd import prefetch
from cython.cimports.abut._kernel.base.threads import SWEEPS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_grown,
    aabb_half,
    aabb_swept,
    aabb_union,
    aabbs_overlap,
    add,
    clamped,
    cross,
    dot,
    mul_add,
    path_of,
    scaled,
    share_of,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import asking_shape, may_pass_under, passes
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.penetration.contact import cast_shape
from cython.cimports.abut._kernel.shape.body import lone_obstacle
from cython.cimports.abut._kernel.shape.compound import Compound
from cython.cimports.abut._kernel.store.fetching import fetch_body
from cython.cimports.abut._kernel.tree.bvh import tree_close
from cython.cimports.abut._kernel.tree.bvh_build import add_entry, build_close, build_open, build_tree
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox
from cython.cimports.abut._kernel.tree.tree_walk import WalkStack, enter_lane, next_lane, walk_from_root
from cython.cimports.abut._kernel.tree.wide_node import NO_TREE, float_box
from cython.cimports.abut._kernel.world.batch_sweep import (
    ROWS_AHEAD,
    SweepBatch,
    Sweeper,
    filter_of_member,
    keep_hit,
    sweep_at_standing,
    write_hits,
)
from cython.cimports.abut._kernel.world.hit_order import starts_overlapping
from cython.cimports.abut._kernel.world.layer_summary import forget_tree_layers, summarise_tree
from cython.cimports.abut._kernel.world.mutual_sweep import MAX_SLICES, SPACINGS_PER_SLICE, MutualSweep
from cython.cimports.abut._kernel.world.pair_rule import PairRule
from cython.cimports.abut._kernel.world.sweep_queries import is_one_way_blocker, one_way_hit
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.string import memset


def sweep_together(context: cython.p_void) -> None:
    """Writes every row of a `SweepBatch`. Each member goes its whole way, so no row depends on another's hit."""
    batch, sweep, arena = cast(pointer[SweepBatch], context), declare(MutualSweep), declare(Arena)
    memset(address(sweep), 0, sizeof(MutualSweep))
    arena_open(address(arena))
    sweep.batch, sweep.places = batch, cast(cython.p_int, arena_take(address(arena), batch.count, sizeof(cython.int)))
    sweep_at_standing(batch, address(arena))
    if not batch.failed:
        find_movers(address(sweep))
        sweep_slices(address(sweep))
        write_hits(batch, batch.sweepers, batch.ordered_count)
    arena_close(address(arena))


def find_movers(sweep: pointer[MutualSweep]) -> None:
    batch = sweep.batch
    rest: cython.int = batch.ordered_count
    for place in range(batch.ordered_count):
        if batch.ordered[place].layer & batch.wanted and batch.ordered[place].is_under_way:
            sweep.places[sweep.mover_count] = place
            sweep.mover_count += 1
        else:
            rest -= 1
            sweep.places[rest] = place


def sweeper_at(sweep: pointer[MutualSweep], index: cython.Py_ssize_t) -> pointer[Sweeper]:
    return address(sweep.batch.sweepers[sweep.places[index]])


def sweep_slices(sweep: pointer[MutualSweep]) -> None:
    batch, build = sweep.batch, address(sweep.build)
    if sweep.mover_count == 0:
        return
    if not build_open(build, address(sweep.tree), NO_TREE, sweep.mover_count):
        batch.failed = True
        return
    sweep.drift = shared_drift(sweep)
    slices = slice_count(sweep)
    for slice in range(slices):
        sweep.start, sweep.end = cast(cython.double, slice) / slices, cast(cython.double, slice + 1) / slices
        build.count = 0
        for index in range(sweep.mover_count):
            add_entry(build, box_in_slice(sweep, sweeper_at(sweep, index)), sweeper_at(sweep, index).body)
        build_tree(build, batch.store.threads)
        batch.failed |= not summarise_tree(address(sweep.tree), PairRule(False, 0, 0))
        run_parts(meet_in_slice, sweep, parts_for(batch.count, SWEEPS_PER_THREAD, batch.store.threads))
        forget_tree_layers(address(sweep.tree))
    build_close(build)
    tree_close(address(sweep.tree))


def shared_drift(sweep: pointer[MutualSweep]) -> Vec:
    """The mean delta, if taking it off shortens the paths, as it does for a volley; or else none."""
    mean = Vec(0, 0)
    for index in range(sweep.mover_count):
        mean = mul_add(mean, sweeper_at(sweep, index).delta, 1.0 / sweep.mover_count)
    return mean if mean_travel(sweep, mean) < mean_travel(sweep, Vec(0, 0)) else Vec(0, 0)


def mean_travel(sweep: pointer[MutualSweep], drift: Vec) -> float:
    total: float = 0.0
    for index in range(sweep.mover_count):
        delta = sub(sweeper_at(sweep, index).delta, drift)
        total += max(abs(delta.x), abs(delta.y))
    return total / sweep.mover_count


def slice_count(sweep: pointer[MutualSweep]) -> cython.int:
    """Enough that a mover passes only a few others in each. The room that one has is at least its own size."""
    covered = Aabb(Vec(INFINITY, INFINITY), Vec(-INFINITY, -INFINITY))
    sizes: float = 0.0
    for index in range(sweep.mover_count):
        box = sweeper_at(sweep, index).start
        covered = aabb_union(covered, aabb_swept(box, sub(sweeper_at(sweep, index).delta, sweep.drift)))
        sizes += aabb_half(box).x + aabb_half(box).y
    extent = sub(covered.high, covered.low)
    spacing = max(sqrt(extent.x * extent.y / sweep.mover_count), sizes / sweep.mover_count) + TOLERANCE
    return cast(cython.int, clamped(mean_travel(sweep, sweep.drift) / (SPACINGS_PER_SLICE * spacing), 1, MAX_SLICES))


def box_in_slice(sweep: pointer[MutualSweep], sweeper: pointer[Sweeper]) -> FloatBox:
    """All that a member covers during the slice, as seen from a point that moves with the drift."""
    box, delta = aabb_grown(sweeper.start, TOLERANCE), sub(sweeper.delta, sweep.drift)
    at_start = Aabb(mul_add(box.low, delta, sweep.start), mul_add(box.high, delta, sweep.start))
    return float_box(aabb_swept(at_start, scaled(delta, sweep.end - sweep.start)))


def sweeper_in_lane(sweep: pointer[MutualSweep], lane: cython.Py_ssize_t) -> pointer[Sweeper]:
    """The movers in the order of their tree, and then the rest."""
    return sweeper_at(sweep, sweep.build.keys[lane].source if lane < sweep.mover_count else lane)


def meet_in_slice(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    sweep = cast(pointer[MutualSweep], context)
    count: cython.int = sweep.batch.ordered_count
    for lane in range(part_start(count, part, parts), part_start(count, part + 1, parts)):
        prefetch(sweeper_in_lane(sweep, min(lane + 4 * ROWS_AHEAD, count - 1)))
        fetch_body(sweeper_in_lane(sweep, min(lane + 3 * ROWS_AHEAD, count - 1)).body)
        sweeper = sweeper_in_lane(sweep, lane)
        if sweeper.fraction >= sweep.start:
            meet_movers(sweep, sweeper)


def meet_movers(sweep: pointer[MutualSweep], sweeper: pointer[Sweeper]) -> None:
    batch, tree, stack = sweep.batch, address(sweep.tree), declare(WalkStack)
    filter = filter_of_member(batch, sweeper.body)
    walk = walk_from_root(tree, box_in_slice(sweep, sweeper), address(stack))
    while (lane := next_lane(address(walk))) >= 0:
        if walk.level > 0:
            if may_pass_under(address(filter), tree, walk.level, lane):
                enter_lane(address(walk), lane)
        elif may_meet(sweeper, other := sweeper_in_lane(sweep, lane)) and passes(address(filter), other.body):
            meet(batch, sweeper, other)


def may_meet(sweeper: pointer[Sweeper], other: pointer[Sweeper]) -> bool:
    """Whether two members' boxes meet no later than the first's hit so far: the separating axis test on their path."""
    if sweeper.overlaps_at_start and sweeper.id < other.body.id:
        return False
    own, others, delta = aabb_grown(sweeper.start, 4 * TOLERANCE), other.start, sub(sweeper.delta, other.delta)
    if not aabbs_overlap(aabb_swept(own, scaled(delta, sweeper.fraction)), others):
        return False
    offset = scaled(add(sub(others.low, own.low), sub(others.high, own.high)), 0.5)
    return abs(cross(delta, offset)) <= dot(Vec(abs(delta.y), abs(delta.x)), add(aabb_half(own), aabb_half(others)))


def meet(batch: pointer[SweepBatch], sweeper: pointer[Sweeper], other: pointer[Sweeper]) -> None:
    """Sweeps a member past another that is held still, and then carries the point on to where that one has got to."""
    path = path_of(sub(sweeper.delta, other.delta))
    filter, compound, body = filter_of_member(batch, sweeper.body), declare(Compound), other.body
    shape = asking_shape(address(filter), address(compound))
    if batch.one_way and is_one_way_blocker(body):
        alone = lone_obstacle(address(body))
        hit = one_way_hit(address(shape), address(alone), body, path)
    else:
        hit = cast_shape(address(shape), body, path)
    if hit.body == NULL:
        return
    fraction = share_of(path, hit.distance)
    if beats_hit(sweeper, fraction, address(hit)):
        hit.point = mul_add(hit.point, other.delta, fraction)
        keep_hit(sweeper, fraction, address(hit))


def beats_hit(sweeper: pointer[Sweeper], fraction: float, hit: pointer[CastHit]) -> bool:
    """Hits on different paths are ordered by time; then one from an Overlapping start comes first; then by id."""
    if sweeper.id < 0:
        return True
    if fraction != sweeper.fraction:
        return fraction < sweeper.fraction
    if starts_overlapping(hit) != sweeper.overlaps_at_start:
        return starts_overlapping(hit)
    return hit.body.id < sweeper.id
