"""Posing many bodies at once."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.body import Bodies
from cython.cimports.abut._kernel.box_tree import tree_refit
from cython.cimports.abut._kernel.index import close_up_dirty, refresh_dirty, refresh_lane
from cython.cimports.abut._kernel.placing import RUN, Placing, Run
from cython.cimports.abut._kernel.simd import prefetch
from cython.cimports.abut._kernel.store import MOVING, Store, tree_of
from cython.cimports.abut._kernel.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.tolerances import LARGEST
from cython.cimports.abut._kernel.trig import turns_of
from cython.cimports.abut._kernel.vec import Vec, clamped
from cython.cimports.libc.float import DBL_MAX


def place_in_store(placing: pointer[Placing], store: pointer[Store]) -> bool:
    """Refreshes each body's lane while it is in the cache. False, with nothing placed, if memory ran out."""
    if not refresh_dirty(store):
        return False
    placing.store = store
    run_parts(place_part, placing, parts_for(placing.count, BODIES_PER_THREAD, store.threads))
    store.dirty_count = cast(cython.int, placing.count)
    close_up_dirty(store)
    tree_refit(tree_of(store, MOVING))
    return True


def place_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    placing = cast(pointer[Placing], context)[0]
    stop = part_start(placing.count, part + 1, parts)
    # In runs that stay in the cache. One body's steps wait on each other; a run's overlap.
    end = part_start(placing.count, part, parts)
    while end < stop:
        start, end = end, min(end + RUN, stop)
        for index in range(start, end):
            prefetch(placing.bodies[min(index + RUN, stop - 1)])
            prefetch(placing.bodies[index].figure.geometry)
            place_body(address(placing), index)
        if placing.angles != NULL:
            turn_bodies(address(placing.bodies[start]), cast(cython.int, end - start))
        if placing.store != NULL:
            for index in range(start, end):
                body = placing.bodies[index]
                placing.store.dirty_slots[index] = -1 if refresh_lane(placing.store, body) else body.slot


def turn_bodies(bodies: Bodies, count: cython.int) -> None:
    run = declare(Run)
    for index in range(count):
        run.angles[index] = bodies[index].angle
    turns_of(address(run.angles[0]), address(run.turns[0]), count)
    for index in range(count):
        bodies[index].figure.pose.turn = run.turns[index]


def place_body(placing: pointer[Placing], index: cython.Py_ssize_t) -> None:
    """The values were checked; clamping keeps out what another thread may have written into the arrays since."""
    body = placing.bodies[index]
    if placing.positions != NULL:
        position = placing.positions[index]
        body.figure.pose.position = Vec(clamped(position.x, -LARGEST, LARGEST), clamped(position.y, -LARGEST, LARGEST))
        body.placements += 1
    if placing.angles != NULL:
        body.angle = clamped(placing.angles[index], -DBL_MAX, DBL_MAX)
    if placing.enabled != NULL:
        body.enabled = placing.enabled[index] != 0
