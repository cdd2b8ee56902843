"""Makes the colliders of a map, once the whole map has been checked and counted."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from numpy.typing import NDArray

from abut import Collider
from abut.assets._node import Node
from abut.assets._results import Cell, Labels
from abut.assets._transforms import Point, Shape

# A collider to be made: its shape, its x, y, angle and scale from a spot, whether it blocks, and its labels.
# These are plain tuples, since they are unpacked once for each cell.
Part = tuple[Shape, float, float, float, Point, bool, Labels]
# The x and y of a cell or object, the cell if it is one, and what stands there.
Spot = tuple[float, float, Cell | None, list[Part]]
# Spots, and the place in the file to blame for them.
Plan = tuple[Node, Iterable[Spot]]

# Arrays become Python numbers this many cells at a time, so that the numbers stay in the processor's cache.
_CELLS_AT_ONCE = 4096


def cell_spots(
    columns: NDArray[Any],
    rows: NDArray[Any],
    x: NDArray[Any],
    y: NDArray[Any],
    kinds: NDArray[Any],
    parts: list[list[Part]],
) -> Iterator[Spot]:
    """Cell k holds `parts[kinds[k]]`."""
    shared: dict[int, int] = {}

    def indices(values: NDArray[Any]) -> Iterator[int]:
        """One object for each column or row number, however many cells keep it."""
        numbers = values.tolist()
        return map(shared.setdefault, numbers, numbers)

    def spots(span: slice) -> Iterator[Spot]:
        cells = zip(indices(columns[span]), indices(rows[span]), strict=True)
        return zip(x[span].tolist(), y[span].tolist(), cells, map(parts.__getitem__, kinds[span].tolist()), strict=True)

    spans = (slice(start, start + _CELLS_AT_ONCE) for start in range(0, len(kinds), _CELLS_AT_ONCE))
    return chain.from_iterable(map(spots, spans))


def make_colliders(plans: list[Plan], data: Callable[[Labels, Cell | None], object]) -> list[Collider]:
    colliders: list[Collider] = []
    for node, spots in plans:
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
