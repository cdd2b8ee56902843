"""A growing array for results. It starts inside its own struct, so it is never copied."""

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

ctypedef uint64_t* Uint64s
ctypedef int64_t* Int64s

cdef struct Buffer:
    void* items
    Py_ssize_t count
    Py_ssize_t capacity  # in bytes
    bint failed  # an item was dropped for want of memory: whoever owns the buffer must raise
    double[96] room


cdef inline void* allocate_items(Py_ssize_t count, Py_ssize_t item_size) noexcept nogil:
    """Memory for `PyMem_RawFree`, or NULL if there is none or its size would overflow."""
    return PyMem_RawMalloc(count * item_size) if count <= PY_SSIZE_T_MAX // item_size else NULL

cdef inline void buffer_open(Buffer* buffer) noexcept nogil:
    buffer.items = buffer.room
    buffer.count = 0
    buffer.capacity = sizeof(buffer.room)
    buffer.failed = False

cdef inline void buffer_close(Buffer* buffer) noexcept nogil:
    if buffer.items != <void*>buffer.room:
        PyMem_RawFree(buffer.items)
    buffer.items = buffer.room

cdef inline bint buffer_reserve(Buffer* buffer, Py_ssize_t count, Py_ssize_t item_size) noexcept nogil:
    """Makes room for `count` items in all. It at least doubles, and stops where doubling could overflow."""
    if count <= buffer.capacity // item_size:
        return True
    cdef Py_ssize_t capacity = 0
    cdef void* items = NULL
    if count <= PY_SSIZE_T_MAX // 2 // item_size:
        capacity = max(count * item_size, 2 * buffer.capacity)
        items = PyMem_RawMalloc(capacity)
    if items == NULL:
        buffer.failed = True
        return False
    memcpy(items, buffer.items, buffer.count * item_size)
    buffer_close(buffer)
    buffer.items = items
    buffer.capacity = capacity
    return True

cdef inline void buffer_append(Buffer* buffer, const void* item, Py_ssize_t item_size) noexcept nogil:
    if (buffer.count + 1) * item_size <= buffer.capacity or buffer_reserve(buffer, buffer.count + 1, item_size):
        memcpy(<char*>buffer.items + buffer.count * item_size, item, item_size)
        buffer.count += 1
