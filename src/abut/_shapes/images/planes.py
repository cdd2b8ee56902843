# cython: annotation_typing=False
"""Planes of one byte a pixel, made from lists, text and packed bits without NumPy."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._base.cpython_types import BufferView
from cython.cimports.abut._kernel.base.simd import spread_bits
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, byte_at
from cython.cimports.cpython.buffer import PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.cpython.float import PyFloat_AS_DOUBLE
from cython.cimports.cpython.long import PyLong_AsLongLongAndOverflow
from cython.cimports.libc.math import isfinite
from cython.cimports.libc.string import memcpy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BytePlane:
    """A 2-D buffer of bytes, `[row][column]`, over another object's memory, which it holds while it lives."""

    _memory: BufferView
    _first: cython.p_uchar
    _shape: cython.Array[int]  # rows, columns
    _strides: cython.Array[int]

    def _lay_out(self, width: int, height: int, row_stride: int, column_stride: int) -> None:
        self._shape[0], self._shape[1] = height, width
        self._strides[0], self._strides[1] = row_stride, column_stride

    @cython.annotation_typing(True)
    def __getbuffer__(self, view: pointer[BufferView], flags: cython.int) -> None:
        if flags & PyBUF_STRIDES != PyBUF_STRIDES:
            raise BufferError("a plane is not contiguous")
        view.obj, view.buf, view.readonly = self, self._first, True
        view.format, view.itemsize, view.len = b"B", 1, self._shape[0] * self._shape[1]
        view.ndim, view.shape, view.strides = 2, self._shape, self._strides
        view.suboffsets = NULL
        view.internal = NULL

    def __dealloc__(self) -> None:
        PyBuffer_Release(address(self._memory))


def plane_over(source: object) -> BytePlane:
    """An empty plane at the start of the source's memory, for the caller to lay out."""
    plane = cast(BytePlane, BytePlane.__new__(BytePlane))
    PyObject_GetBuffer(source, address(plane._memory), PyBUF_STRIDES)
    plane._first = cast(cython.p_uchar, plane._memory.buf)
    return plane


def new_plane(width: int, height: int) -> BytePlane:
    """Its bytes are not set. Each row has room for a whole number of groups of eight."""
    row_stride = (width + 7) // 8 * 8
    plane = plane_over(PyBytes_FromStringAndSize(NULL, row_stride * height))
    plane._lay_out(width, height, row_stride, 1)
    return plane


def plane_of_bytes(values: bytes, width: int, height: int) -> BytePlane:
    if min(width, height) < 0 or len(values) != width * height:
        raise ValueError(f"{len(values)} values do not make {width} x {height} pixels")
    plane = plane_over(values)
    plane._lay_out(width, height, width, 1)
    return plane


def plane_of_lists(rows: tuple[Any, ...]) -> BytePlane | None:
    """None unless the rows are lists or tuples of one length that hold only `bool`, `int` and finite `float`.

    The size is within a mask's limits. No code of the caller's runs while the cells are read.
    """
    if not rows or type(rows[0]) not in (list, tuple):
        return None
    plane = new_plane(len(rows[0]), len(rows))
    for y in range(len(rows)):
        row = rows[y]
        if type(row) not in (list, tuple) or len(row) != plane._shape[1]:
            return None
        values = address(plane._first[y * plane._strides[0]])
        for x in range(plane._shape[1]):
            value = cell_value(row[x])
            if value < 0:
                return None
            values[x] = value != 0
    return plane


def cell_value(cell: object) -> int:
    """1 for solid, 0 for clear, and -1 for what is not a plain number."""
    if cell is True or cell is False:
        return cell is True
    if type(cell) is int:
        overflow = declare(cython.int)
        solid = PyLong_AsLongLongAndOverflow(cell, address(overflow)) != 0
        return -1 if overflow else solid
    if type(cell) is float and isfinite(PyFloat_AS_DOUBLE(cell)):
        return PyFloat_AS_DOUBLE(cell) != 0
    return -1


def plane_of_pygame_mask(mask: object, width: int, height: int) -> BytePlane:
    """Its buffer is `[word][row]`, with the leftmost pixel in each word's lowest bit."""
    if width <= 0 or height <= 0:
        return plane_of_bytes(b"", width, height)
    held = plane_over(mask)
    words = address(held._memory)
    if words.ndim != 2 or words.shape[0] * words.itemsize * 8 < width or words.shape[1] < height:
        raise ValueError(f"array does not hold the {width} x {height} pixels that it claims")
    return unpack(held._first, width, height, words.itemsize, words.strides[0], words.strides[1])


def plane_of_packed_rows(bits: bytes, width: int, height: int) -> BytePlane:
    """The reverse of `packed_rows`. The caller has checked that the bits fit the size."""
    row_bytes = (width + 7) // 8
    return unpack(cast(cython.p_uchar, PyBytes_AS_STRING(bits)), width, height, row_bytes, 0, row_bytes)


def packed_rows(bitmap: pointer[Bitmap]) -> bytes:
    """The pixels row by row, the lowest bit first, each row padded to a whole byte."""
    row_bytes = cast(cython.Py_ssize_t, bitmap.width + 7) // 8
    bits = PyBytes_FromStringAndSize(NULL, row_bytes * bitmap.height)
    packed = cast(cython.p_uchar, PyBytes_AS_STRING(bits))
    for y in range(bitmap.height):
        for column in range(row_bytes):
            packed[y * row_bytes + column] = byte_at(bitmap, cast(cython.int, column), y)[0]
    return bits


def unpack(
    bits: cython.p_uchar, width: int, height: int, word_bytes: int, word_stride: int, row_stride: int
) -> BytePlane:
    """Spreads rows of little-endian words to a byte a pixel: byte i of a group of eight keeps bit i."""
    plane = new_plane(width, height)
    for y in range(height):
        word = address(bits[y * row_stride])
        place = cast(cython.Py_ssize_t, 0)
        for group in range(plane._strides[0] // 8):
            if place == word_bytes:
                word, place = address(word[word_stride]), 0
            spread = spread_bits(word[place])
            memcpy(address(plane._first[y * plane._strides[0] + 8 * group]), address(spread), 8)
            place += 1
    return plane
