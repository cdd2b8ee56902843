"""Measuring a row on every set of sprites."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from . import art
from .report import TIMES, Result, number


def on_each_set(measure: Callable[[str], Result]) -> Iterator[Result]:
    yield worst_of({name: measure(name) for name in art.SETS})


def worst_of(results: dict[str, Result]) -> Result:
    """The result in which abut's ratio is least, with every ratio in its note."""
    worst = min(results.values(), key=lambda result: result.figure)
    ratios = ", ".join(f"{name} {number(result.figure)}{TIMES}" for name, result in results.items())
    return replace(worst, note="; ".join(filter(None, [ratios, worst.note])))
