"""A sweep through a world for each member of a batch, shared between threads. The index must be prepared.

The members are taken in the order of the trees, and those of one branch share a vicinity.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open, arena_take, arena_take_zeros
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.simd import prefetch
from cython.cimports.abut._kernel.base.threads import SWEEPS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import GROUND_PROBE
from cython.cimports.abut._kernel.base.vec import Vec, aabb_grown, aabb_swept, aabb_union, path_of, share_of
from cython.cimports.abut._kernel.broadphase.bulk_refresh import refit_moving
from cython.cimports.abut._kernel.broadphase.bvh_query import asking_shape
from cython.cimports.abut._kernel.broadphase.vicinity import Vicinity, gather_vicinity, open_vicinity
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.shape.compound import Compound, whole_aabb
from cython.cimports.abut._kernel.store.body_store import BodyStore, tree_of
from cython.cimports.abut._kernel.store.fetching import fetch_body
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox
from cython.cimports.abut._kernel.tree.wide_node import lane_box, no_box, set_lane
from cython.cimports.abut._kernel.world.batch_sweep import (
    BODIES_REFITTED_PER_SWEEP,
    BODIES_SUMMARISED_PER_SWEEP,
    BRANCH_BITS,
    BRANCH_LANES,
    LEAST_SHARING,
    ROWS_AHEAD,
    RowInTree,
    SweepBatch,
    Sweeper,
    SweeperBlock,
    filter_of_member,
    write_row,
)
from cython.cimports.abut._kernel.world.hit_order import hits_in, starts_overlapping
from cython.cimports.abut._kernel.world.layer_summary import forget_layers, summarise_layers
from cython.cimports.abut._kernel.world.pair_rule import PairRule
from cython.cimports.abut._kernel.world.sweep_queries import sweep_hits
from cython.cimports.libc.stdint import uint8_t, uint64_t


def sweep_rows(context: cython.p_void) -> None:
    """Writes every row of a `SweepBatch` with the member's first hit on a body that stands still."""
    arena = declare(Arena)
    arena_open(address(arena))
    sweep_at_standing(cast(pointer[SweepBatch], context), address(arena))
    arena_close(address(arena))


def sweep_at_standing(batch: pointer[SweepBatch], arena: pointer[Arena]) -> None:
    """The same, but if the members move together, it leaves their hits in sweepers, which are in the arena.

    Members that no row can hit are hidden from the trees meanwhile, and the layers of the other bodies are summarised.
    Otherwise a volley from one spot would cost its square.
    """
    # An allocator keeps one large block from frame to frame, where it would hand several back and fault them in anew.
    row_size: cython.Py_ssize_t = 2 * sizeof(RowInTree) + sizeof(FloatBox) + (sizeof(Sweeper) if batch.together else 0)
    listed = cast(pointer[RowInTree], arena_take(arena, batch.count, row_size))
    if not arena.failed:
        batch.ordered = address(listed[batch.count])
        list_rows(batch, listed)
        order_rows(batch, listed, arena)
    batch.failed = arena.failed
    if batch.failed:
        return
    boxes = cast(pointer[FloatBox], address(batch.ordered[batch.count]))
    batch.sweepers = cast(pointer[Sweeper], address(boxes[batch.count]))
    for place in range(batch.ordered_count):
        boxes[place] = no_box()
    swap_boxes(batch, boxes)
    batch.failed = not summarise_layers(batch.store, PairRule(False, 0, 0), BODIES_SUMMARISED_PER_SWEEP * batch.count)
    run_parts(sweep_some_rows, batch, parts_for(batch.count, SWEEPS_PER_THREAD, batch.store.threads))
    forget_layers(batch.store)
    swap_boxes(batch, boxes)


def list_rows(batch: pointer[SweepBatch], listed: pointer[RowInTree]) -> None:
    """It also writes every row as a miss."""
    for row in range(batch.count):
        prefetch(address(batch.bodies[min(row + 2 * ROWS_AHEAD, batch.count - 1)].layer))
        write_row(batch, row, 1, -1, Vec(0, 0), Vec(0, 0))
        body, delta = batch.bodies[row], batch.deltas[row]
        if body.enabled:
            is_under_way = cast(uint8_t, batch.together and (delta.x != 0 or delta.y != 0))
            listed[batch.ordered_count] = RowInTree(body, body.layer, row, body.lane, body.tree, is_under_way)
            batch.ordered_count += 1
            batch.wanted |= filter_of_member(batch, body).layers


def order_rows(batch: pointer[SweepBatch], listed: pointer[RowInTree], arena: pointer[Arena]) -> None:
    """A counting sort by branch, or by longer stretches for a small batch. The arena fails if memory runs out."""
    shift: cython.int = BRANCH_BITS
    last_lane: cython.int = batch.store.count  # holes may put a lane past this, which bears on speed alone
    while last_lane >> shift > batch.count:
        shift += 1
    starts = cast(cython.p_int, arena_take_zeros(arena, (last_lane >> shift) + 2, sizeof(cython.int)))
    if arena.failed:
        return
    for index in range(batch.ordered_count):
        starts[(min(listed[index].lane, last_lane) >> shift) + 1] += 1
    stretch: cython.int
    for stretch in range(last_lane >> shift):
        starts[stretch + 1] += starts[stretch]
    for index in range(batch.ordered_count):
        stretch = min(listed[index].lane, last_lane) >> shift
        batch.ordered[starts[stretch]] = listed[index]
        starts[stretch] += 1


def swap_boxes(batch: pointer[SweepBatch], boxes: pointer[FloatBox]) -> None:
    """Swaps the box of each member that is to be hidden with one of these, so that a second call undoes the first."""
    for place in range(batch.ordered_count):
        member = address(batch.ordered[place])
        if member.is_under_way or not member.layer & batch.wanted:
            leaves = tree_of(batch.store, member.tree).levels[0]
            box = lane_box(leaves, member.lane)
            set_lane(leaves, member.lane, boxes[place])
            boxes[place] = box
    if batch.count >= batch.store.count // BODIES_REFITTED_PER_SWEEP:
        refit_moving(batch.store)


def sweep_some_rows(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    batch, vicinity, branch = cast(pointer[SweepBatch], context), declare(Vicinity), declare(SweeperBlock)
    hits = declare(Buffer)
    open_vicinity(address(vicinity))
    buffer_open(address(hits))
    first, stop = part_start(batch.ordered_count, part, parts), part_start(batch.ordered_count, part + 1, parts)
    while first < stop:
        sweepers = address(batch.sweepers[first]) if batch.together else address(branch.sweepers[0])
        count = start_branch(batch, address(batch.ordered[first]), stop - first, sweepers)
        index = index_for(batch, sweepers, count, address(vicinity))
        for place in range(count):
            ahead = address(batch.ordered[min(first + place + BRANCH_LANES, stop - 1)])
            fetch_body(ahead.body)
            prefetch(address(batch.deltas[ahead.row]))
            sweep_alone(batch, address(sweepers[place]), index, address(hits))
        if not batch.together:
            write_hits(batch, sweepers, count)
        first += count
    if hits.failed:
        batch.failed = True
    buffer_close(address(hits))


def start_branch(
    batch: pointer[SweepBatch], members: pointer[RowInTree], most: cython.Py_ssize_t, sweepers: pointer[Sweeper]
) -> cython.Py_ssize_t:
    """Makes a sweeper of each member that is in the first one's branch, and gives their number."""
    count: cython.Py_ssize_t = 0
    branch: cython.int = members.lane >> BRANCH_BITS
    while count < most and members[count].lane >> BRANCH_BITS == branch and members[count].tree == members.tree:
        sweeper, body, row = address(sweepers[count]), members[count].body, members[count].row
        sweeper.start, sweeper.delta, sweeper.body, sweeper.row = whole_aabb(body), batch.deltas[row], body, row
        sweeper.overlaps_at_start, sweeper.fraction, sweeper.id = False, 1, -1
        count += 1
    return count


def index_for(
    batch: pointer[SweepBatch], sweepers: pointer[Sweeper], count: cython.Py_ssize_t, vicinity: pointer[Vicinity]
) -> pointer[BodyStore]:
    """The vicinity of some neighbours' paths, if it is worth having, or else the world's index."""
    if count < LEAST_SHARING or batch.one_way:  # a one-way blocker's neighbours count, though they are off the path
        return batch.store
    area = sweepers.start
    layers: uint64_t = 0
    for place in range(count):
        area = aabb_union(area, aabb_swept(sweepers[place].start, sweepers[place].delta))
        layers |= filter_of_member(batch, sweepers[place].body).layers
    area = aabb_grown(area, 2 * GROUND_PROBE)  # as far as a sweep looks for neighbours
    return address(vicinity.store) if gather_vicinity(vicinity, batch.store, area, layers) else batch.store


def sweep_alone(
    batch: pointer[SweepBatch], sweeper: pointer[Sweeper], index: pointer[BodyStore], hits: pointer[Buffer]
) -> None:
    path, filter, compound = path_of(sweeper.delta), filter_of_member(batch, sweeper.body), declare(Compound)
    shape = asking_shape(address(filter), address(compound))
    sweep_hits(index, address(shape), path, address(filter), batch.one_way, True, hits)
    if hits.count > 0:
        keep_hit(sweeper, share_of(path, hits_in(hits).distance), hits_in(hits))


def keep_hit(sweeper: pointer[Sweeper], fraction: float, hit: pointer[CastHit]) -> None:
    sweeper.overlaps_at_start, sweeper.fraction, sweeper.id = starts_overlapping(hit), fraction, hit.body.id
    sweeper.point, sweeper.normal = hit.point, hit.normal


def write_hits(batch: pointer[SweepBatch], sweepers: pointer[Sweeper], count: cython.Py_ssize_t) -> None:
    """The rows are scattered in memory. In a loop of their own, the waits for them overlap."""
    for place in range(count):
        sweeper = address(sweepers[place])
        if sweeper.id >= 0:
            write_row(batch, sweeper.row, sweeper.fraction, sweeper.id, sweeper.point, sweeper.normal)
