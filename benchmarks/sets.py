"""Measuring a row on every set of sprites."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from . import art, process
from .report import TIMES, Result, number


def on_each_set(measure: Callable[[str], Result]) -> Iterator[Result]:
    """The row of the set on which abut's ratio is least, with every set's ratio in its note."""
    results = {}
    for name in art.SETS:
        results[name] = measure(name)
        process.stop_all()
    worst = min(results.values(), key=lambda result: result.figure)
    ratios = ", ".join(f"{name} {number(result.figure)}{TIMES}" for name, result in results.items())
    yield replace(worst, note="; ".join(filter(None, [ratios, worst.note])))
