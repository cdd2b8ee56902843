"""Batch sweeps in which the members' solid parts are under way too, so that no member meets a part where it stood."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open, arena_take
from cython.cimports.abut._kernel.base.buffer import Int64s
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.shape.body import Bodies, Body
from cython.cimports.abut._kernel.shape.compound import has_parts, is_part
from cython.cimports.abut._kernel.store.attachment import mark_attached, store_of
from cython.cimports.abut._kernel.world.batch_sweep import SweepBatch, write_row
from cython.cimports.abut._kernel.world.mutual_sweep import sweep_together
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy


def sweep_bodies_together(context: cython.p_void) -> None:
    """`sweep_together` of a `SweepBatch` that is lengthened by a row for each part, with its body's delta."""
    batch = cast(pointer[SweepBatch], context)
    row: cython.int = 0
    while row < batch.count and not has_parts(batch.bodies[row]):
        row += 1
    if row == batch.count:
        sweep_together(batch)
        return
    arena = declare(Arena)
    arena_open(address(arena))
    longer = with_part_rows(batch, address(arena))
    if not arena.failed:
        sweep_together(address(longer))
    batch.failed = arena.failed or longer.failed
    if not batch.failed:
        for row in range(batch.count):
            write_row(batch, row, longer.fractions[row], longer.ids[row], longer.points[row], longer.normals[row])
    arena_close(address(arena))


def with_part_rows(batch: pointer[SweepBatch], arena: pointer[Arena]) -> SweepBatch:
    """A part that has a row of its own keeps it. No body gets two rows, so the store's count is room enough."""
    longer, room = batch[0], batch.store.count
    longer.bodies = cast(Bodies, arena_take(arena, room, sizeof(cython.p_void)))
    longer.deltas = cast(pointer[Vec], arena_take(arena, room, sizeof(Vec)))
    longer.fractions = cast(cython.p_double, arena_take(arena, room, sizeof(cython.double)))
    longer.ids = cast(Int64s, arena_take(arena, room, sizeof(int64_t)))
    longer.points = cast(pointer[Vec], arena_take(arena, room, sizeof(Vec)))
    longer.normals = cast(pointer[Vec], arena_take(arena, room, sizeof(Vec)))
    if arena.failed:
        return longer
    memcpy(longer.bodies, batch.bodies, batch.count * sizeof(cython.p_void))
    memcpy(longer.deltas, batch.deltas, batch.count * sizeof(Vec))
    mark_attached(batch.bodies, batch.count, True)
    for row in range(batch.count):
        if batch.bodies[row].enabled and has_parts(batch.bodies[row]):
            add_part_rows(address(longer), batch.bodies[row], batch.deltas[row])
    mark_attached(batch.bodies, batch.count, False)
    return longer


def add_part_rows(batch: pointer[SweepBatch], parent: pointer[Body], delta: Vec) -> None:
    part = parent.link.first_child
    while part != NULL and is_part(part):
        if store_of(part) != batch.store:
            add_part_rows(batch, part, delta)
        elif not part.link.marked:
            batch.bodies[batch.count], batch.deltas[batch.count] = part, delta
            batch.count += 1
            add_part_rows(batch, part, delta)
        part = part.link.next_sibling
