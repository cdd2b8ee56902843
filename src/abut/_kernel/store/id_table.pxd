"""A hash table from ids to rows, with open addressing. It is at most half full, so every search meets an empty entry."""

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from abut._kernel.base.buffer cimport allocate_items
from abut._kernel.base.simd cimport highest_bit

cdef struct IdEntry:
    int64_t id  # -1 in an empty entry, and so is the row
    int64_t row

cdef struct IdTable:
    IdEntry* entries  # for `PyMem_RawFree`
    int bits  # of an entry's index


cdef inline bint table_open(IdTable* table, Py_ssize_t capacity) noexcept nogil:
    """False if memory ran out."""
    table.bits = highest_bit(capacity | 1) + 2
    table.entries = <IdEntry*>allocate_items(<Py_ssize_t>1 << table.bits, sizeof(IdEntry))
    if table.entries != NULL:
        memset(table.entries, -1, sizeof(IdEntry) << table.bits)
    return table.entries != NULL

cdef inline IdEntry* entry_for(IdTable* table, int64_t id) noexcept nogil:
    """Fibonacci hashing, which spreads runs and strides of ids evenly."""
    cdef uint64_t index = <uint64_t>id * 0x9E3779B97F4A7C15ULL >> (64 - table.bits)
    while table.entries[index].id != id and table.entries[index].id != -1:
        index = (index + 1) & ((<uint64_t>1 << table.bits) - 1)
    return &table.entries[index]

cdef inline void enter_id(IdTable* table, int64_t id, Py_ssize_t row) noexcept nogil:
    entry_for(table, id)[0] = IdEntry(id, row)

cdef inline int64_t row_of_id(IdTable* table, int64_t id) noexcept nogil:
    """-1 if it was not entered."""
    return entry_for(table, id).row if id >= 0 else -1
