"""A sweep through a world for each member of a batch, shared between threads. The index must be prepared."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open, arena_take, arena_take_zeros
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.simd import prefetch
from cython.cimports.abut._kernel.base.threads import SWEEPS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.vec import Vec, clamped, path_of, share_of
from cython.cimports.abut._kernel.broadphase.bulk_refresh import refit_moving
from cython.cimports.abut._kernel.broadphase.bvh_query import asking_shape
from cython.cimports.abut._kernel.shape.compound import Compound, whole_layers
from cython.cimports.abut._kernel.store.body_store import tree_of
from cython.cimports.abut._kernel.store.fetching import fetch_body, fetch_geometry
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox
from cython.cimports.abut._kernel.tree.wide_node import Bvh, lane_box, no_box, set_lane
from cython.cimports.abut._kernel.world.batch_sweep import (
    BODIES_REFITTED_PER_SWEEP,
    BODIES_SUMMARISED_PER_SWEEP,
    LANES_AHEAD,
    ROWS_AHEAD,
    OrderedRows,
    SweepBatch,
    fetch_row,
    filter_of_row,
    is_under_way,
    write_row,
)
from cython.cimports.abut._kernel.world.hit_order import hits_in, starts_overlapping
from cython.cimports.abut._kernel.world.layer_summary import forget_layers, summarise_layers
from cython.cimports.abut._kernel.world.pair_rule import PairRule
from cython.cimports.abut._kernel.world.sweep_queries import first_sweep_hits
from cython.cimports.libc.stdint import uint64_t


def sweep_rows(context: cython.p_void) -> None:
    """Writes every row of a `SweepBatch` with the member's first hit on a body that stands still.

    Members that no row can hit are hidden from the trees meanwhile, and the layers of the other bodies are summarised.
    Otherwise a volley from one spot would cost its square.
    """
    batch = cast(pointer[SweepBatch], context)
    batch.wanted = wanted_layers(batch)
    arena = declare(Arena)
    arena_open(address(arena))
    boxes = cast(pointer[FloatBox], arena_take(address(arena), batch.count, sizeof(FloatBox)))
    ordered = OrderedRows(batch, rows_in_tree_order(batch, address(arena)))
    batch.failed = arena.failed
    if not batch.failed:
        for row in range(batch.count):
            boxes[row] = no_box()
            write_row(batch, row, 1, -1, Vec(0, 0), Vec(0, 0))
        swap_boxes(batch, boxes)
        batch.failed = not summarise_layers(
            batch.store, PairRule(False, 0, 0), BODIES_SUMMARISED_PER_SWEEP * batch.count
        )
        run_parts(sweep_some_rows, address(ordered), parts_for(batch.count, SWEEPS_PER_THREAD, batch.store.threads))
        forget_layers(batch.store)
        swap_boxes(batch, boxes)
    arena_close(address(arena))


def rows_in_tree_order(batch: pointer[SweepBatch], arena: pointer[Arena]) -> cython.p_int:
    """By the stretch of its tree that each member is in: a counting sort. The arena fails if memory runs out."""
    rows = cast(cython.p_int, arena_take(arena, batch.count, sizeof(cython.int)))
    stretches = cast(cython.p_int, arena_take(arena, batch.count, sizeof(cython.int)))
    starts = cast(cython.p_int, arena_take_zeros(arena, batch.count + 1, sizeof(cython.int)))
    if arena.failed:
        return rows
    per_lane = batch.count / (batch.store.count + 1.0)
    for row in range(batch.count):
        stretches[row] = cast(cython.int, clamped(batch.bodies[row].lane * per_lane, 0, batch.count - 1))
        starts[stretches[row] + 1] += 1
    for stretch in range(batch.count):
        starts[stretch + 1] += starts[stretch]
    for row in range(batch.count):
        rows[starts[stretches[row]]] = row
        starts[stretches[row]] += 1
    return rows


def wanted_layers(batch: pointer[SweepBatch]) -> uint64_t:
    if not batch.filter.mutual:
        return batch.filter.layers
    wanted: uint64_t = 0
    for row in range(batch.count):
        wanted |= whole_layers(batch.bodies[row]).collides_with
    return wanted


def swap_boxes(batch: pointer[SweepBatch], boxes: pointer[FloatBox]) -> None:
    """Swaps the box of each member that is to be hidden with its row's, so that a second call undoes the first."""
    for row in range(batch.count):
        body = batch.bodies[row]
        if body.enabled and (is_under_way(batch, row) or not body.layer & batch.wanted):
            leaves = tree_of(batch.store, body.tree).levels[0]
            box = lane_box(leaves, body.lane)
            set_lane(leaves, body.lane, boxes[row])
            boxes[row] = box
    if batch.count >= batch.store.count // BODIES_REFITTED_PER_SWEEP:
        refit_moving(batch.store)


def fetch_lanes_ahead(tree: pointer[Bvh], lane: cython.int, fetched: cython.int) -> cython.int:
    """Asks memory for the next bodies in a tree, which the next rows are likely to hit. Gives how far it has asked."""
    end: cython.int = min(lane + LANES_AHEAD, tree.count)
    ahead: cython.int
    for ahead in range(max(fetched, end - ROWS_AHEAD, LANES_AHEAD), end):
        if tree.items[ahead] != NULL:
            fetch_body(tree.items[ahead])
        if tree.items[ahead - LANES_AHEAD // 4] != NULL:
            fetch_geometry(tree.items[ahead - LANES_AHEAD // 4])
    return end


def sweep_some_rows(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    batch, rows = cast(pointer[OrderedRows], context).batch, cast(pointer[OrderedRows], context).rows
    hits, compound = declare(Buffer), declare(Compound)
    buffer_open(address(hits))
    fetched: cython.int = 0
    for place in range(part_start(batch.count, part, parts), part_start(batch.count, part + 1, parts)):
        prefetch(address(batch.bodies[rows[min(place + 2 * ROWS_AHEAD, batch.count - 1)]]))
        fetch_row(batch, rows[min(place + ROWS_AHEAD, batch.count - 1)])
        row = rows[place]
        body = batch.bodies[row]
        if body.enabled:
            fetched = fetch_lanes_ahead(tree_of(batch.store, body.tree), body.lane, fetched)
        path = path_of(batch.deltas[row])
        filter = filter_of_row(batch, row)
        hits.count = 0
        if body.enabled:
            shape = asking_shape(address(filter), address(compound))
            first_sweep_hits(batch.store, address(shape), path, address(filter), batch.one_way, address(hits))
        hit = hits_in(address(hits))
        if hits.count > 0:
            write_row(batch, row, share_of(path, hit.distance), hit.body.id, hit.point, hit.normal)
        if batch.overlaps_at_start != NULL:
            batch.overlaps_at_start[row] = cast(cython.uchar, hits.count > 0 and starts_overlapping(hit))
    if hits.failed:
        batch.failed = True
    buffer_close(address(hits))
