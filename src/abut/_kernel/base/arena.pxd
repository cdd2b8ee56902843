"""Working memory for one call: arrays are taken one by one, and given back all at once."""

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int64_t
from libc.string cimport memset

cdef extern from "Python.h":
    const Py_ssize_t PY_SSIZE_T_MAX

cdef enum:
    ARENA_WORD = 8  # bytes. Every array is aligned to this, and a block from the heap opens with a link this long

cdef struct Arena:
    void* newest_block  # each block from the heap links to the one before
    Py_ssize_t used  # words of the room
    bint failed  # an array could not be had: whoever owns the arena must raise
    double[1024] room


cdef inline void arena_open(Arena* arena) noexcept nogil:
    arena.newest_block = NULL
    arena.used = 0
    arena.failed = False

cdef inline void arena_close(Arena* arena) noexcept nogil:
    cdef void* block
    while arena.newest_block != NULL:
        block = arena.newest_block
        arena.newest_block = (<void**>block)[0]
        PyMem_RawFree(block)

cdef inline void* arena_take(Arena* arena, int64_t count, Py_ssize_t item_size) noexcept nogil:
    """An array whose items are not set, or NULL."""
    cdef int64_t words = (count * item_size + ARENA_WORD - 1) // ARENA_WORD
    cdef void* block = NULL
    if arena.used + words <= <int64_t>(sizeof(arena.room) // ARENA_WORD):
        block = &arena.room[0] + arena.used
        arena.used += <Py_ssize_t>words
        return block
    if words < PY_SSIZE_T_MAX // ARENA_WORD:
        block = PyMem_RawMalloc(<size_t>(words + 1) * ARENA_WORD)
    if block == NULL:
        arena.failed = True
        return NULL
    (<void**>block)[0] = arena.newest_block
    arena.newest_block = block
    return <char*>block + ARENA_WORD

cdef inline void* arena_take_zeros(Arena* arena, int64_t count, Py_ssize_t item_size) noexcept nogil:
    cdef void* items = arena_take(arena, count, item_size)
    if items != NULL:
        memset(items, 0, <size_t>(count * item_size))
    return items
