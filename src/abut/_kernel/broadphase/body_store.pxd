from libc.stdint cimport int64_t

from abut._kernel.bitmap.layout cimport Bitmap
from abut._kernel.broadphase.wide_node cimport Bvh
from abut._kernel.shape.body cimport Body

cdef enum:
    # A body's tree is 1 + its place in `Store.trees`, or 0 for none. Each main tree is followed by its overflow one.
    NO_TREE = 0
    MOVING = 1
    STATIC = 3
    OVERFLOW_TREE = 1  # added to either of the two above
    LAST_TREE = 4
    MAX_BODIES = 1 << 24

cdef struct BodyStore:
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
    Bvh[LAST_TREE] trees
    bint busy  # a call is using it without the GIL
    BodyStore* next_busy


cdef inline Bvh* tree_of(BodyStore* store, int tag) noexcept nogil:
    return &store.trees[tag - 1]

cdef inline void mark_dirty(BodyStore* store, Body* body) noexcept nogil:
    """Notes a change that the index must see. It never allocates: the list has room for every slot."""
    if not body.dirty:
        body.dirty = True
        store.dirty_slots[store.dirty_count] = body.slot
        store.dirty_count += 1

cdef void store_close(BodyStore* store) noexcept nogil
cdef bint store_reserve(BodyStore* store, Py_ssize_t extra) noexcept nogil
cdef void store_add(BodyStore* store, Body* body, int64_t id) noexcept nogil
cdef void store_remove(BodyStore* store, Body* body) noexcept nogil
cdef void leave_index(BodyStore* store, Body* body) noexcept nogil
cdef void compact(BodyStore* store) noexcept nogil
cdef Body* store_find(BodyStore* store, int64_t id) noexcept nogil

cdef void begin_busy(BodyStore* store) noexcept
cdef void end_busy(BodyStore* store) noexcept
cdef bint bitmap_is_busy(Bitmap* bitmap) noexcept
