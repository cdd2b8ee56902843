"""Each call at its usual size and at ten times that.

A job is built at both sizes so that its answer is known, and both answers are checked. Ten times the job may take 15
times as long. Memory is the peak that tracemalloc sees during one call, its result included: abut allocates through
Python. It may grow 20 times, since buffers grow by doubling, and any peak of under 64 kB passes.
"""

import math
import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from .. import oracle
from ..call_jobs import JOBS, Job, Maker, files
from ..report import IN_STEP, Cases, Result, growth, size, within
from ..timing import Timed, race

DOUBLING = 20
SLIGHT = 64_000  # bytes


def peak_bytes(made: Job) -> int:
    made.prepare()
    tracemalloc.start()
    try:
        made.work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def tenfold(make: Maker, usual: int, things: str) -> Iterator[Result]:
    with files:
        counts = usual, 10 * usual
        jobs = [make(count) for count in counts]
        sides = [Timed(each.work, prepare=each.prepare) for each in jobs]
        usual_time, large_time = race(*sides, rounds=3)
        for each, side, count in zip(jobs, sides, counts, strict=True):
            found = each.count(side.answer)
            oracle.require(math.isclose(found, count), f"the answer counts {found} {things}, and not {count}")
        usual_peak, large_peak = map(peak_bytes, jobs)
    base = f"{usual:,} {things}"
    yield growth(large_time, base, usual_time, IN_STEP, part="time")
    if large_peak < SLIGHT or usual_peak == 0:
        yield replace(within(large_peak, SLIGHT, size, part="memory"), peer=f"abut, {base}: {size(usual_peak)}")
    else:
        yield growth(large_peak, base, usual_peak, DOUBLING, size, part="memory")


def cases() -> Cases:
    for name, entry in JOBS.items():
        yield name, partial(tenfold, *entry)
