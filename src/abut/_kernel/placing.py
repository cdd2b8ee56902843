"""Posing many bodies at once."""

from __future__ import annotations

import cython
from cython import NULL, cast, pointer
from cython.cimports.abut._kernel.placing import Placing
from cython.cimports.abut._kernel.simd import prefetch
from cython.cimports.abut._kernel.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.trig import turn_of
from cython.cimports.abut._kernel.vec import Vec, clamped


def place_bodies(placing: pointer[Placing], threads: cython.int) -> None:
    run_parts(place_part, placing, parts_for(placing.count, BODIES_PER_THREAD, threads))


def place_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    """The values were checked; clamping keeps out what another thread may have written into the arrays since."""
    placing = cast(pointer[Placing], context)[0]
    stop = part_start(placing.count, part + 1, parts)
    for index in range(part_start(placing.count, part, parts), stop):
        prefetch(placing.bodies[min(index + 12, stop - 1)])
        body = placing.bodies[index]
        if placing.positions != NULL:
            position = placing.positions[index]
            body.figure.pose.position = Vec(clamped(position.x, -1e9, 1e9), clamped(position.y, -1e9, 1e9))
            body.placements += 1
        if placing.angles != NULL:
            body.angle = clamped(placing.angles[index], -1.7976931348623157e308, 1.7976931348623157e308)
            body.figure.pose.turn = turn_of(body.angle)
        if placing.enabled != NULL:
            body.enabled = placing.enabled[index] != 0
        if placing.flag_dirty:
            body.dirty = True
