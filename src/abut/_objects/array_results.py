# cython: annotation_typing=False
"""Results with a row for each member of a batch. Each column is kept as bytes, so no array on it can be written to."""

from __future__ import annotations

import cython
from cython import NULL, cast
from cython.cimports.abut._base.arguments import read_whole, shown
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize

from abut._base.libraries import require
from abut._stored import field, reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._hints import Floats, Ids
    from abut._stored import Reduced, State


class ArrayResult:
    """The base of such results. A call makes one with `__new__` and `_allocate`, and then fills every `_column`."""

    _count: int
    _columns: dict[str, bytes]

    def __cinit__(self) -> None:
        self._columns = {}

    def _layout(self) -> dict[str, tuple[str, int]]:
        """For each column, NumPy's code for its numbers ("f8", "i8" or "?"), and how many make a row."""
        return {}

    def _allocate(self, count: int) -> None:
        for name, (code, width) in self._layout().items():
            self._columns[name] = new_column(count, row_size_of(code, width))
        self._count = count

    def _column(self, name: str) -> cython.p_void:
        return PyBytes_AS_STRING(self._columns[name])

    def _array(self, name: str) -> Any:
        code, width = self._layout()[name]
        return read_only_array(self._columns.get(name, b""), self._count, code, width)

    def __len__(self) -> int:
        return self._count

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._columns == cast(ArrayResult, other)._columns

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._count} colliders>"

    def __reduce__(self) -> Reduced:
        return reduced(
            self, None, {"count": self._count, **{name: self._columns.get(name, b"") for name in self._layout()}}
        )

    def __setstate__(self, state: State) -> None:
        count, columns = read_whole(field(state, "count", int), "a stored count"), {}
        for name, (code, width) in self._layout().items():
            columns[name] = stored_column(state, name, count, row_size_of(code, width))
        if self._columns:
            raise TypeError(f"a {type(self).__name__} cannot be changed")
        self._count, self._columns = count if columns else 0, columns


class Sweeps(ArrayResult):
    """What `World.sweep_many` gives: each member's first hit. A miss has fraction 1, id -1 and zeros."""

    def _layout(self) -> dict[str, tuple[str, int]]:
        return {"fractions": ("f8", 1), "ids": ("i8", 1), "points": ("f8", 2), "normals": ("f8", 2)}

    @property
    def fractions(self) -> Floats:
        """How much of its delta each member covers before its hit."""
        fractions: Floats = self._array("fractions")
        return fractions

    @property
    def ids(self) -> Ids:
        """Of the colliders that are hit."""
        ids: Ids = self._array("ids")
        return ids

    @property
    def points(self) -> Floats:
        """n x 2."""
        points: Floats = self._array("points")
        return points

    @property
    def normals(self) -> Floats:
        """n x 2, out of the colliders that are hit."""
        normals: Floats = self._array("normals")
        return normals


def new_column(rows: int, row_size: int) -> bytes:
    """Bytes that are yet to be written. The limits on bodies and pairs keep the size within 32 bits."""
    return PyBytes_FromStringAndSize(NULL, rows * row_size)


def stored_column(state: State, name: str, rows: int, row_size: int) -> bytes:
    column = bytes(memoryview(field(state, name, bytes)))
    if len(column) != rows * row_size:
        raise ValueError(f"state[{name!r}] does not have {shown(rows)} rows")
    return column


def read_only_array(column: bytes, rows: int, code: str, width: int) -> Any:
    require("numpy")
    import numpy as np

    return np.ndarray([rows] if width == 1 else [rows, width], code, column)


def row_size_of(code: str, width: int) -> int:
    return width if code == "?" else 8 * width
