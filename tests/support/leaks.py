"""How much memory repeated steps leave allocated. The core allocates through Python, so tracemalloc sees all of it."""

import gc
import sys
import tracemalloc
from collections import Counter
from pathlib import Path

# A worker of pytest-xdist receives more tests on another thread, at any moment.
RUNNER_PACKAGES = {"execnet", "xdist"}


def sizes_after_each_stretch(step, count, stretches):
    """For each stretch of `count` steps, the bytes that each line of code then holds."""
    tracemalloc.start()
    try:
        snapshots = []
        for _ in range(stretches):
            for index in range(count):
                step(index)
            gc.collect()
            (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()  # They hold stray names.
            snapshots.append(tracemalloc.take_snapshot())
    finally:
        tracemalloc.stop()
    return [sizes_by_line(snapshot) for snapshot in snapshots]


def sizes_by_line(snapshot):
    sizes = {line.traceback[0]: line.size for line in snapshot.statistics("lineno")}
    return Counter({line: size for line, size in sizes.items() if is_under_test(line.filename)})


def is_under_test(filename):
    return filename != tracemalloc.__file__ and Path(filename).parent.name not in RUNNER_PACKAGES


def growth(step, count):
    """The bytes that `count` more steps leave allocated, after as many to warm up."""
    before, after = sizes_after_each_stretch(step, count, 2)
    return after.total() - before.total()


def steady_growth(step, count):
    """The same, of lines that grow twice running, since CPython 3.10 gives a function a cache at its 1,024th call."""
    first, second, third = sizes_after_each_stretch(step, count, 3)
    return ((second - first) & (third - second)).total()
