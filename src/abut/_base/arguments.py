# cython: annotation_typing=False
"""Checking what a caller passes. Reading an argument may run the caller's code, so a call reads all before it acts."""

from __future__ import annotations

from itertools import islice
from operator import index, length_hint

import cython
from cython import address, cast, declare
from cython.cimports.abut._base.cpython_types import BufferView
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.vec import Vec, path_of
from cython.cimports.cpython.buffer import PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.cpython.float import PyFloat_AS_DOUBLE, PyFloat_AsDouble, PyFloat_CheckExact
from cython.cimports.cpython.long import PyLong_AsUnsignedLongLongMask
from cython.cimports.libc.math import isfinite

from abut._base.libraries import require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._hints import Flags, Floats, Point

MAX_LISTED = 2**24  # as many colliders as a world holds


def shown(value: object) -> str:
    """A short repr, for a message."""
    import reprlib

    shortener = reprlib.Repr()
    shortener.maxother = 80  # enough for a collider or a character
    try:
        return shortener.repr(value)
    except ValueError:  # an int too long to print
        return f"a huge {type(value).__name__}"


def as_double(value: Any, whole: object, name: str, wanted: str) -> float:
    return PyFloat_AS_DOUBLE(value) if PyFloat_CheckExact(value) else converted_to_double(value, whole, name, wanted)


def converted_to_double(value: Any, whole: object, name: str, wanted: str) -> float:
    try:
        return PyFloat_AsDouble(value)
    except OverflowError:
        raise ValueError(f"{name} is too large: {shown(whole)}") from None
    except TypeError:
        raise TypeError(f"{name} must be {wanted}, not {shown(whole)}") from None


def read_number(value: object, name: str) -> float:
    number = as_double(value, value, name, "a number")
    if not isfinite(number):
        raise ValueError(f"{name} must be finite, not {shown(value)}")
    return number


def read_coordinate(value: object, name: str) -> float:
    number = as_double(value, value, name, "a number")
    if not abs(number) <= MAX_COORDINATE:
        raise ValueError(f"{name} must be finite and within ±1e9, not {shown(value)}")
    return number


def read_size(value: object, name: str) -> float:
    number = as_double(value, value, name, "a number")
    if not 0 <= number <= MAX_COORDINATE:
        raise ValueError(f"{name} must be from 0 to 1e9, not {shown(value)}")
    return number + 0.0


def read_reach(value: object, name: str) -> float:
    """How far to search. Infinity is no limit."""
    number = as_double(value, value, name, "a number")
    if not number >= 0:
        raise ValueError(f"{name} must be 0 or more, not {shown(value)}")
    return number + 0.0


def read_point(value: Any, name: str) -> Vec:
    if type(value) is not tuple and isinstance(value, (str, bytes, bytearray, dict, set, frozenset)):
        raise TypeError(f"{name} must be a pair of numbers, not {shown(value)}")
    try:
        x, y = value
    except TypeError:
        raise TypeError(f"{name} must be a pair of numbers, not {shown(value)}") from None
    except ValueError:
        raise ValueError(f"{name} must be a pair of numbers, not {shown(value)}") from None
    point = Vec(as_double(x, value, name, "a pair of numbers"), as_double(y, value, name, "a pair of numbers"))
    if not (abs(point.x) <= MAX_COORDINATE and abs(point.y) <= MAX_COORDINATE):
        raise ValueError(f"{name} must be finite and within ±1e9, not {shown(value)}")
    return point


def read_direction(value: object, name: str) -> Vec:
    """Of any length but none."""
    direction = read_point(value, name)
    if path_of(direction).length == 0:
        raise ValueError(f"{name} must have a direction, not {shown(value)}")
    return direction


def read_whole(value: Any, name: str) -> int:
    try:
        return index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {shown(value)}") from None


def read_layers(value: Any, name: str) -> int:
    """A negative number is the complement of a set, as `~2` is."""
    try:
        bits = value if type(value) is int else index(value)
    except TypeError:
        wanted = "a whole number with a bit for each layer, such as 1 | 4"
        raise TypeError(f"{name} must be {wanted}, not {shown(value)}") from None
    if not -0x10000000000000000 <= bits < 0x10000000000000000:
        raise ValueError(f"{name} must fit in 64 bits, not {shown(value)}")
    return PyLong_AsUnsignedLongLongMask(bits)


def read_flag(value: object, name: str) -> bool:
    try:
        return bool(value)
    except ValueError:  # an array
        raise ValueError(f"{name} must be true or false, not {shown(value)}") from None


def read_list(value: Any, name: str, wanted: str) -> list[Any]:
    """A copy, so that nothing can change it later. An endless iterable is refused."""
    if type(value) is list or type(value) is tuple:
        return list(value)
    try:
        items = iter(value)
    except TypeError:
        raise TypeError(f"{name} must be an iterable of {wanted}, not {shown(value)}") from None
    listed = list(islice(items, MAX_LISTED + 1)) if length_hint(items) <= MAX_LISTED else None
    if listed is None or len(listed) > MAX_LISTED:
        raise ValueError(f"{name} must number at most {MAX_LISTED:,}")
    return listed


def point_tuple(point: Vec) -> Point:
    """Adding zero turns -0.0 into 0.0."""
    return point.x + 0.0, point.y + 0.0


def as_array(value: Any, name: str, kinds: str, rows: int, of_points: bool) -> Any:
    """`rows` is -1 for any number."""
    require("numpy")
    import numpy as np

    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must be a rectangular array, not {shown(value)}") from None
    if array.dtype.kind not in kinds:
        raise TypeError(f"{name} must be an array of numbers, not {shown(value)}")
    if of_points and array.shape == (0,):
        array = array.reshape(0, 2)
    count = rows if rows >= 0 or array.ndim == 0 else len(array)
    if list(array.shape) != ([count, 2] if of_points else [count]):
        wanted = f"({rows if rows >= 0 else 'n'},{' 2' if of_points else ''})"
        raise ValueError(f"{name} must have the shape {wanted}, not {array.shape}")
    return array


def read_array(value: object, name: str, rows: int, of_points: bool, limit: float) -> Floats:
    """Contiguous doubles, each within ±limit. It may be the caller's own array."""
    array: Floats = as_array(value, name, "biuf", rows, of_points)
    flags = array.flags
    if array.dtype.char != "d" or not (array.dtype.isnative and flags.c_contiguous and flags.aligned):
        array = array.astype("d", order="C")
    numbers = cast(cython.p_double, data_of(array))
    for place in range(cast(cython.Py_ssize_t, array.size)):
        if not abs(numbers[place]) <= limit:
            row = place // 2 if of_points else place
            bound = " and within ±1e9" if limit == MAX_COORDINATE else ""
            raise ValueError(f"{name}[{row}] must be finite{bound}, not {array[row].tolist()}")
    return array


def read_flags(value: object, name: str, rows: int) -> Flags:
    flags: Flags = as_array(value, name, "biu", rows, False).astype(bool, order="C")
    return flags


def data_of(array: object) -> cython.p_void:
    """The memory of a contiguous array, for as long as the caller holds the array."""
    view = declare(BufferView)
    PyObject_GetBuffer(array, address(view), PyBUF_SIMPLE)
    data = view.buf
    PyBuffer_Release(address(view))
    return data
