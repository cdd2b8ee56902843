"""Sweeps of a batch whose members are all under way at once. The index must be prepared.

A member meets whatever stands still as in a sweep of its own. It meets another member that moves by a sweep along
the difference of their deltas. To find those pairs, the frame is cut into slices of time, each with a tree of the boxes
that the movers cover during it. Two that meet at some moment have boxes that meet in that moment's slice, so the
slices, like the choice of the drift, bear on speed alone.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import allocate_items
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
from cython.cimports.abut._kernel.penetration.contact import cast_shape
from cython.cimports.abut._kernel.shape.body import lone_obstacle
from cython.cimports.abut._kernel.shape.compound import Compound, whole_aabb
from cython.cimports.abut._kernel.tree.bvh import tree_close
from cython.cimports.abut._kernel.tree.bvh_build import add_entry, build_close, build_open, build_tree
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox
from cython.cimports.abut._kernel.tree.tree_walk import WalkStack, enter_lane, next_lane, walk_from_root
from cython.cimports.abut._kernel.tree.wide_node import NO_TREE, float_box
from cython.cimports.abut._kernel.world.batch_sweep import (
    ROWS_AHEAD,
    SweepBatch,
    fetch_row,
    filter_of_row,
    is_under_way,
    sweep_rows,
    write_row,
)
from cython.cimports.abut._kernel.world.hit_order import starts_overlapping
from cython.cimports.abut._kernel.world.layer_summary import forget_tree_layers, summarise_tree
from cython.cimports.abut._kernel.world.mutual_sweep import MAX_SLICES, SPACINGS_PER_SLICE, MutualSweep
from cython.cimports.abut._kernel.world.pair_rule import PairRule
from cython.cimports.abut._kernel.world.sweep_queries import is_one_way_blocker, one_way_hit
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.string import memset


def sweep_together(context: cython.p_void) -> None:
    """Writes every row of a `SweepBatch`. Each member goes its whole way, so no row depends on another's hit."""
    batch = cast(pointer[SweepBatch], context)
    sweep = declare(MutualSweep)
    memset(address(sweep), 0, sizeof(MutualSweep))
    sweep.batch = batch
    sweep.boxes = cast(pointer[Aabb], allocate_items(batch.count, sizeof(Aabb) + 2 * sizeof(cython.int) + 1))
    if sweep.boxes == NULL:
        batch.failed = True
        return
    sweep.movers = cast(cython.p_int, address(sweep.boxes[batch.count]))
    sweep.others = address(sweep.movers[batch.count])
    batch.overlaps_at_start = cast(cython.p_uchar, address(sweep.others[batch.count]))
    sweep_rows(batch)
    if not batch.failed:
        find_movers(address(sweep))
        sweep_slices(address(sweep))
    PyMem_RawFree(sweep.boxes)


def find_movers(sweep: pointer[MutualSweep]) -> None:
    batch = sweep.batch
    for row in range(batch.count):
        body = batch.bodies[row]
        sweep.boxes[row] = whole_aabb(body)
        if body.enabled and body.layer & batch.wanted and is_under_way(batch, row):
            sweep.movers[sweep.mover_count] = row
            sweep.mover_count += 1
        elif body.enabled:
            sweep.others[sweep.other_count] = row
            sweep.other_count += 1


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
            add_entry(build, box_in_slice(sweep, sweep.movers[index]), batch.bodies[sweep.movers[index]])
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
        mean = mul_add(mean, sweep.batch.deltas[sweep.movers[index]], 1.0 / sweep.mover_count)
    return mean if mean_travel(sweep, mean) < mean_travel(sweep, Vec(0, 0)) else Vec(0, 0)


def mean_travel(sweep: pointer[MutualSweep], drift: Vec) -> float:
    total: float = 0.0
    for index in range(sweep.mover_count):
        delta = sub(sweep.batch.deltas[sweep.movers[index]], drift)
        total += max(abs(delta.x), abs(delta.y))
    return total / sweep.mover_count


def slice_count(sweep: pointer[MutualSweep]) -> cython.int:
    """Enough that a mover passes only a few others in each. The room that one has is at least its own size."""
    covered = Aabb(Vec(INFINITY, INFINITY), Vec(-INFINITY, -INFINITY))
    sizes: float = 0.0
    for index in range(sweep.mover_count):
        box = sweep.boxes[sweep.movers[index]]
        covered = aabb_union(covered, aabb_swept(box, sub(sweep.batch.deltas[sweep.movers[index]], sweep.drift)))
        sizes += aabb_half(box).x + aabb_half(box).y
    extent = sub(covered.high, covered.low)
    spacing = max(sqrt(extent.x * extent.y / sweep.mover_count), sizes / sweep.mover_count) + TOLERANCE
    return cast(cython.int, clamped(mean_travel(sweep, sweep.drift) / (SPACINGS_PER_SLICE * spacing), 1, MAX_SLICES))


def box_in_slice(sweep: pointer[MutualSweep], row: cython.Py_ssize_t) -> FloatBox:
    """All that a member covers during the slice, as seen from a point that moves with the drift."""
    box = aabb_grown(sweep.boxes[row], TOLERANCE)
    delta = sub(sweep.batch.deltas[row], sweep.drift)
    at_start = Aabb(mul_add(box.low, delta, sweep.start), mul_add(box.high, delta, sweep.start))
    return float_box(aabb_swept(at_start, scaled(delta, sweep.end - sweep.start)))


def row_at_place(sweep: pointer[MutualSweep], place: cython.Py_ssize_t) -> cython.int:
    """The movers in the order of their tree, so that each finds what it needs in the cache, and then the others."""
    if place < sweep.mover_count:
        return sweep.movers[sweep.build.keys[place].source]
    return sweep.others[place - sweep.mover_count]


def meet_in_slice(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    sweep = cast(pointer[MutualSweep], context)
    count: cython.int = sweep.mover_count + sweep.other_count
    for place in range(part_start(count, part, parts), part_start(count, part + 1, parts)):
        ahead = row_at_place(sweep, min(place + 4 * ROWS_AHEAD, count - 1))
        fetch_row(sweep.batch, ahead)
        prefetch(address(sweep.boxes[ahead]))
        row = row_at_place(sweep, place)
        if sweep.batch.fractions[row] >= sweep.start:
            meet_movers(sweep, row)


def meet_movers(sweep: pointer[MutualSweep], row: cython.int) -> None:
    batch, tree = sweep.batch, address(sweep.tree)
    filter = filter_of_row(batch, row)
    stack = declare(WalkStack)
    walk = walk_from_root(tree, box_in_slice(sweep, row), address(stack))
    while (lane := next_lane(address(walk))) >= 0:
        if walk.level > 0:
            if may_pass_under(address(filter), tree, walk.level, lane):
                enter_lane(address(walk), lane)
        elif may_meet(sweep, row, other := row_at_place(sweep, lane)) and passes(address(filter), tree.items[lane]):
            meet(batch, row, other)


def may_meet(sweep: pointer[MutualSweep], row: cython.Py_ssize_t, other: cython.int) -> bool:
    """Whether two members' boxes meet no later than the row's hit so far: the separating axis test on their path."""
    batch = sweep.batch
    if batch.overlaps_at_start[row] and batch.ids[row] < batch.bodies[other].id:
        return False
    own, others = aabb_grown(sweep.boxes[row], 4 * TOLERANCE), sweep.boxes[other]
    delta = sub(batch.deltas[row], batch.deltas[other])
    if not aabbs_overlap(aabb_swept(own, scaled(delta, batch.fractions[row])), others):
        return False
    offset = scaled(add(sub(others.low, own.low), sub(others.high, own.high)), 0.5)
    return abs(cross(delta, offset)) <= dot(Vec(abs(delta.y), abs(delta.x)), add(aabb_half(own), aabb_half(others)))


def meet(batch: pointer[SweepBatch], row: cython.Py_ssize_t, other: cython.int) -> None:
    """Sweeps a member past another that is held still, and then carries the point on to where that one has got to."""
    path = path_of(sub(batch.deltas[row], batch.deltas[other]))
    filter, compound, body = filter_of_row(batch, row), declare(Compound), batch.bodies[other]
    shape = asking_shape(address(filter), address(compound))
    if batch.one_way and is_one_way_blocker(body):
        alone = lone_obstacle(address(body))
        hit = one_way_hit(address(shape), address(alone), body, path)
    else:
        hit = cast_shape(address(shape), body, path)
    if hit.body == NULL:
        return
    fraction = share_of(path, hit.distance)
    if beats_row(batch, row, fraction, starts_overlapping(address(hit)), other):
        write_row(batch, row, fraction, hit.body.id, mul_add(hit.point, batch.deltas[other], fraction), hit.normal)
        batch.overlaps_at_start[row] = cast(cython.uchar, starts_overlapping(address(hit)))


def beats_row(
    batch: pointer[SweepBatch],
    row: cython.Py_ssize_t,
    fraction: float,
    overlaps_at_start: cython.bint,
    other: cython.int,
) -> bool:
    """Hits on different paths are ordered by time; then one from an Overlapping start comes first; then by id."""
    if batch.ids[row] < 0:
        return True
    if fraction != batch.fractions[row]:
        return fraction < batch.fractions[row]
    if overlaps_at_start != batch.overlaps_at_start[row]:
        return overlaps_at_start
    return batch.bodies[other].id < batch.ids[row]
