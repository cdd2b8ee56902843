"""`Mask(array)` where NumPy is missing, for all but plain lists: the same cells and the same errors as with it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import Any

from abut._base.libraries import require
from abut._shapes.images.pixel_checks import (
    MAX_SIDE,
    cell_type_error,
    check_shape,
    check_size,
    infinite_cell_error,
    ragged_error,
)
from abut._shapes.images.planes import BytePlane, plane_of_bytes

_MAX_DIMENSIONS = 32
_WHOLE_CELLS = range(-(2**63), 2**64)


def sequence_cells(array: Any) -> BytePlane:
    if hasattr(array, "__array__") or hasattr(array, "__array_interface__"):
        require("numpy")
    shape, cells = _flattened(array.tolist() if isinstance(array, memoryview) else array)
    if any(map(_is_row, cells)):
        raise ragged_error(array)
    if strays := [cell for cell in cells if not _is_number(cell)]:
        raise cell_type_error(array, all(isinstance(cell, (str, bytes)) for cell in strays))
    check_shape(shape)
    for cell in cells:
        if cell - cell != 0:
            raise infinite_cell_error(cell)
    return plane_of_bytes(bytes(map(bool, cells)), shape[1], shape[0])


def _flattened(array: object) -> tuple[tuple[int, ...], list[Any]]:
    """The shape down to which all the sequences have equal lengths, and the items at that depth.

    Below the second dimension the array will be refused, so only first items are followed there.
    """
    shape: list[int] = []
    items: list[Any] = [array]
    while len(shape) < _MAX_DIMENSIONS and items and all(_is_row(row) and len(row) == len(items[0]) for row in items):
        shape.append(len(items[0]))
        if len(shape) == 2:
            check_size("array", shape[1], shape[0])
        rows = items if len(shape) <= 2 else items[:1]
        items = [item for row in rows for item in islice(row, MAX_SIDE)]
    return tuple(shape), items


def _is_row(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, (str, bytes))


def _is_number(cell: object) -> bool:
    return isinstance(cell, (float, complex)) or (isinstance(cell, int) and int(cell) in _WHOLE_CELLS)
