from libc.stdint cimport int64_t

from abut._kernel.blocks cimport Grid
from abut._kernel.body cimport Body
from abut._kernel.lanes cimport Tree

cdef enum:
    # A body's tree is 1 + its place in `Store.trees`, or 0 for none. Each settled tree is followed by its fresh one.
    NO_TREE = 0
    MOVING = 1
    STATIC = 3
    FRESH = 1  # added to either of the two above
    LAST_TREE = 4
    MAX_BODIES = 1 << 24

cdef struct Store:
    # By slot, in order of id. A removed body leaves NULL, and its id, until the slots are compacted.
    Body** bodies
    int64_t* ids
    int* dirty_slots
    int used
    int capacity
    int count
    int dirty_count
    int64_t next_id
    int64_t removals
    int threads
    Tree[LAST_TREE] trees
    bint busy  # a call is using it without the GIL
    Store* next_busy


cdef inline Tree* tree_of(Store* store, int tag) noexcept nogil:
    return &store.trees[tag - 1]

cdef inline void mark_dirty(Store* store, Body* body) noexcept nogil:
    """Notes a change that the index must see. It never allocates: the list has room for every slot."""
    if not body.dirty:
        body.dirty = True
        store.dirty_slots[store.dirty_count] = body.slot
        store.dirty_count += 1

cdef void store_close(Store* store) noexcept nogil
cdef bint store_reserve(Store* store, Py_ssize_t extra) noexcept nogil
cdef void store_add(Store* store, Body* body, int64_t id) noexcept nogil
cdef void store_remove(Store* store, Body* body) noexcept nogil
cdef void leave_index(Store* store, Body* body) noexcept nogil
cdef void compact(Store* store) noexcept nogil
cdef Body* store_find(Store* store, int64_t id) noexcept nogil

cdef void begin_busy(Store* store) noexcept
cdef void end_busy(Store* store) noexcept
cdef bint grid_is_busy(Grid* grid) noexcept
