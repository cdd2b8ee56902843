"""Whether one body would be blocked at each of many positions."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.threads import part_start, parts_for, run_parts
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
from cython.cimports.abut._kernel.crowd.blocked_many import PlaceTests
from cython.cimports.abut._kernel.crowd.outcome import DONE, MOVES_PER_THREAD, OUT_OF_MEMORY, worst_outcome
from cython.cimports.abut._kernel.mover.mover import Mover, is_blocked, mover_close, mover_failed, mover_open


def blocked_many(context: cython.p_void) -> cython.int:
    """For a `PlaceTests`. Gives the outcome."""
    tests = cast(pointer[PlaceTests], context)
    if not prepare_index(tests.store, tests.count):
        return OUT_OF_MEMORY
    parts = parts_for(tests.count, MOVES_PER_THREAD, tests.store.threads)
    run_parts(test_part, tests, parts)
    return worst_outcome(address(tests.outcomes), parts)


def test_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    tests = cast(pointer[PlaceTests], context)
    mover = declare(Mover)
    mover_open(address(mover), tests.store, tests.body)
    mover.filter.ignored, mover.filter.ignored_count = tests.ignoring.ignored, tests.ignoring.ignored_count
    for row in range(part_start(tests.count, part, parts), part_start(tests.count, part + 1, parts)):
        mover.shape.pose.position = tests.positions[row]
        tests.blocked[row] = is_blocked(address(mover)) != 0
    mover_close(address(mover))
    tests.outcomes.of_part[part] = OUT_OF_MEMORY if mover_failed(address(mover)) else DONE
