"""A sweep through a world for each member of a batch, shared between threads. The index must be prepared."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.threads import SWEEPS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.vec import Vec, path_of, share_of
from cython.cimports.abut._kernel.broadphase.fetching import fetch_body
from cython.cimports.abut._kernel.world.batch_sweep import SweepBatch, filter_of_row, write_row
from cython.cimports.abut._kernel.world.hit_order import hits_in, starts_overlapping
from cython.cimports.abut._kernel.world.sweep_queries import first_sweep_hits_except


def sweep_rows(context: cython.p_void) -> None:
    """Writes every row of a `SweepBatch` with the member's first hit on a body that stands still."""
    batch = cast(pointer[SweepBatch], context)
    run_parts(sweep_some_rows, batch, parts_for(batch.count, SWEEPS_PER_THREAD, batch.store.threads))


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
            first_sweep_hits_except(
                batch.store, address(body.shape), path, address(filter), batch.under_way, address(hits)
            )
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
