cimport cython
from libc.stdint cimport uint8_t

from abut._base.cpython_types cimport BufferView
from abut._kernel.bitmap.layout cimport Bitmap

@cython.final
cdef class BytePlane:
    cdef BufferView _memory
    cdef uint8_t* _first
    cdef Py_ssize_t[2] _shape
    cdef Py_ssize_t[2] _strides

    cdef void _lay_out(
        self, Py_ssize_t width, Py_ssize_t height, Py_ssize_t row_stride, Py_ssize_t column_stride
    ) noexcept

cdef BytePlane plane_over(object source)
cdef BytePlane new_plane(Py_ssize_t width, Py_ssize_t height)
cdef bytes packed_rows(Bitmap* bitmap)
cdef int cell_value(object cell) noexcept
cdef BytePlane unpack(
    uint8_t* bits, Py_ssize_t width, Py_ssize_t height, Py_ssize_t word_bytes, Py_ssize_t word_stride, Py_ssize_t row_stride
)
