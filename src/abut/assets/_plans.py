"""Makes the colliders of a map, once the whole map has been checked and counted."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from abut import Collider
from abut.assets._node import Node
from abut.assets._results import Cell, Labels
from abut.assets._transforms import Point, Shape

# A collider to be made: its shape, its x, y, angle and scale, whether it blocks, and its labels.
# These are plain tuples, since they are unpacked once for each cell.
Part = tuple[Shape, float, float, float, Point, bool, Labels]
# The x and y of a cell or object, the cell if it is one, and the parts that are posed from there.
_Spot = tuple[float, float, Cell | None, list[Part]]
_DataClass = Callable[[Labels, Cell | None], object]

# Arrays become Python numbers this many cells at a time, so that the numbers stay in the processor's cache.
_CELLS_AT_ONCE = 4096
_NO_SHIFT = np.zeros((1, 2))


class FilledCells(NamedTuple):
    """Cell k holds `parts[kinds[k]]`, posed from `x[k]`, `y[k]`."""

    columns: NDArray[Any]
    rows: NDArray[Any]
    x: NDArray[Any]
    y: NDArray[Any]
    kinds: NDArray[Any]
    parts: list[list[Part]]


# The cells of a layer or the parts of an object, and the place in the file to blame for them.
Plan = tuple[Node, FilledCells | list[Part]]


class Copies(NamedTuple):
    """A collider that stands once at each of `shifts` from its position."""

    collider: Collider
    shifts: NDArray[Any]
    is_in_cells: bool


def make_colliders(plans: list[Plan], data: _DataClass) -> list[Collider]:
    colliders: list[Collider] = []
    for node, content in plans:
        spots = _spots(content) if isinstance(content, FilledCells) else [(0, 0, None, content)]
        with node.blamed():
            colliders += [
                Collider(
                    shape,
                    (x + dx, y + dy),
                    angle=angle,
                    scale=scale,
                    blocks=blocks,
                    static=True,
                    data=data(labels, cell),
                )
                for x, y, cell, parts in spots
                for shape, dx, dy, angle, scale, blocks, labels in parts
            ]
    return colliders


def make_copies(plans: list[Plan]) -> Iterator[Copies]:
    """For drawing: the same colliders, with one made for all the cells of a kind."""
    for node, content in plans:
        if isinstance(content, FilledCells):
            order = np.argsort(content.kinds, kind="stable")
            ends = np.cumsum(np.bincount(content.kinds))
            kinds = list(
                zip(content.parts, np.split(np.column_stack([content.x, content.y])[order], ends), strict=False)
            )
        else:
            kinds = [(content, _NO_SHIFT)]
        for parts, shifts in kinds:
            for collider in make_colliders([(node, parts)], lambda labels, cell: None) if len(shifts) else ():
                yield Copies(collider, shifts, isinstance(content, FilledCells))


def _spots(cells: FilledCells) -> Iterator[_Spot]:
    shared: dict[int, int] = {}

    def indices(values: NDArray[Any]) -> Iterator[int]:
        """One object for each column or row number, however many cells keep it."""
        numbers = values.tolist()
        return map(shared.setdefault, numbers, numbers)

    def some(span: slice) -> Iterator[_Spot]:
        places = zip(indices(cells.columns[span]), indices(cells.rows[span]), strict=True)
        parts = map(cells.parts.__getitem__, cells.kinds[span].tolist())
        return zip(cells.x[span].tolist(), cells.y[span].tolist(), places, parts, strict=True)

    spans = (slice(start, start + _CELLS_AT_ONCE) for start in range(0, len(cells.kinds), _CELLS_AT_ONCE))
    return chain.from_iterable(map(some, spans))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Nothing made here is garbage, and looking through it again and again would take most of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
