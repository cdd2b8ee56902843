"""A sweep through a world for each member of a batch, shared between threads. The index must be prepared."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, allocate_items, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.threads import SWEEPS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.vec import Vec, path_of, share_of
from cython.cimports.abut._kernel.broadphase.bulk_refresh import refit_moving
from cython.cimports.abut._kernel.store.body_store import tree_of
from cython.cimports.abut._kernel.store.fetching import fetch_body
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox
from cython.cimports.abut._kernel.tree.wide_node import lane_box, no_box, set_lane
from cython.cimports.abut._kernel.world.batch_sweep import (
    BODIES_REFITTED_PER_SWEEP,
    SweepBatch,
    filter_of_row,
    is_under_way,
    write_row,
)
from cython.cimports.abut._kernel.world.hit_order import hits_in, starts_overlapping
from cython.cimports.abut._kernel.world.sweep_queries import first_sweep_hits
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.stdint import uint64_t


def sweep_rows(context: cython.p_void) -> None:
    """Writes every row of a `SweepBatch` with the member's first hit on a body that stands still.

    Members that no row can hit are hidden from the trees meanwhile, or a volley from one spot would cost its square.
    """
    batch = cast(pointer[SweepBatch], context)
    batch.wanted = wanted_layers(batch)
    boxes = cast(pointer[FloatBox], allocate_items(batch.count, sizeof(FloatBox)))
    if boxes == NULL:
        batch.failed = True
        return
    for row in range(batch.count):
        boxes[row] = no_box()
    swap_boxes(batch, boxes)
    run_parts(sweep_some_rows, batch, parts_for(batch.count, SWEEPS_PER_THREAD, batch.store.threads))
    swap_boxes(batch, boxes)
    PyMem_RawFree(boxes)


def wanted_layers(batch: pointer[SweepBatch]) -> uint64_t:
    if not batch.filter.mutual:
        return batch.filter.layers
    wanted: uint64_t = 0
    for row in range(batch.count):
        wanted |= batch.bodies[row].collides_with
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


def sweep_some_rows(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    batch = cast(pointer[SweepBatch], context)
    hits = declare(Buffer)
    buffer_open(address(hits))
    for row in range(part_start(batch.count, part, parts), part_start(batch.count, part + 1, parts)):
        fetch_body(batch.bodies[min(row + 4, batch.count - 1)])
        body = batch.bodies[row]
        path = path_of(batch.deltas[row])
        filter = filter_of_row(batch, row)
        hits.count = 0
        if body.enabled:
            first_sweep_hits(batch.store, address(body.shape), path, address(filter), address(hits))
        hit = hits_in(address(hits))
        if hits.count > 0:
            write_row(batch, row, share_of(path, hit.distance), hit.body.id, hit.point, hit.normal)
        else:
            write_row(batch, row, 1, -1, Vec(0, 0), Vec(0, 0))
        if batch.overlaps_at_start != NULL:
            batch.overlaps_at_start[row] = cast(cython.uchar, hits.count > 0 and starts_overlapping(hit))
    if hits.failed:
        batch.failed = True
    buffer_close(address(hits))
