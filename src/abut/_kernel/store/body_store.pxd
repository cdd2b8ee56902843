from libc.stdint cimport int64_t

from abut._kernel.shape.body cimport Body
from abut._kernel.tree.wide_node cimport MAX_HEIGHT, Bvh, Key, KeyRange

cdef enum:
    # A body's tree is named by a tag: 1 + its place in `BodyStore.trees`, or `NO_TREE`.
    MOVING = 1
    STATIC = 4
    # Either of those two is a main tree, and is followed by a second main tree and an overflow tree.
    SECOND_TREE = 1
    OVERFLOW_TREE = 2
    LAST_TREE = 6
    MAX_BODIES = 1 << 24
    # A large store is compacted in about so many steps, one for each removal. A step takes at least so many slots.
    COMPACTION_STEPS = 32
    LEAST_COMPACTED = 8192

cdef struct Journal:
    # The bodies that may have changed since their world was last saved. There is room for all.
    Body** bodies  # NULL in a world that was never saved
    int count
    bint incomplete  # a change could not be noted, so any body may have changed

cdef struct Reordering:
    # A rebuild that is spread over many queries. It moves the bodies from one main tree to the other.
    int phase
    int main  # 0 or SECOND_TREE: the main tree that is in use, or is being emptied
    Key* keys  # whose sources are slots
    int key_count
    int cursor  # how far the phase has got
    KeyRange[3 * MAX_HEIGHT] unsorted
    int unsorted_count
    int64_t renumberings  # the store's, at the start
    double credit  # work that calls have paid for, and that is not yet done

cdef struct BodyStore:
    # By slot, in order of id. A removed body leaves NULL, and its id, until the slots are compacted.
    Body** bodies
    int64_t* ids
    int* dirty_slots
    int used
    # A compaction that is under way has passed the slots below `gap_end`, and moved their bodies below `gap_start`.
    # The slots between the two are NULL, and their ids mean nothing. Both are 0 at any other time.
    int gap_start
    int gap_end
    int capacity
    int count
    int dirty_count
    int64_t next_id
    int64_t removals
    int64_t renumberings  # how many times bodies have changed slots
    int threads
    Journal journal
    int outside_links  # attachments with one end in this store and one end not
    Bvh[LAST_TREE] trees
    Reordering[2] reorderings  # of the moving bodies' trees, and of the static ones'
    bint busy  # a call is using it without the GIL
    BodyStore* next_busy


cdef inline Bvh* tree_of(BodyStore* store, int tag) noexcept nogil:
    return &store.trees[tag - 1]

cdef inline int mobility_of(Body* body) noexcept nogil:
    """The tag of the first of the three trees that it belongs in."""
    return STATIC if body.is_static else MOVING

cdef inline bint is_member(BodyStore* store, Body* body) noexcept nogil:
    return 0 <= body.slot < store.used and store.bodies[body.slot] == body

cdef inline void note_change(BodyStore* store, Body* body) noexcept nogil:
    if store.journal.bodies != NULL and body.journal_place == 0:
        store.journal.bodies[store.journal.count] = body
        store.journal.count += 1
        body.journal_place = store.journal.count

cdef inline void note_changes(BodyStore* store, Body** bodies, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t index
    if store.journal.bodies != NULL:
        for index in range(count):
            note_change(store, bodies[index])

cdef inline void mark_dirty(BodyStore* store, Body* body) noexcept nogil:
    """Notes a change that the index must see. It never allocates: the list has room for every slot."""
    note_change(store, body)
    if not body.dirty:
        body.dirty = True
        store.dirty_slots[store.dirty_count] = body.slot
        store.dirty_count += 1
