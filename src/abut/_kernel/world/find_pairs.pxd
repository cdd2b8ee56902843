from libc.stdint cimport uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.wide_node cimport Bvh
from abut._kernel.overlap.early_out cimport MAX_PAIR_TESTS, PairTest
from abut._kernel.shape.body cimport Body

cdef enum:
    MAX_PAIRS = 1 << 25

cdef struct Candidate:
    Body* a
    Body* b

cdef struct PairFinder:
    Buffer keys
    int slot_bits
    int waiting
    # Candidates wait in a queue, so that they are fetched from memory, and tested, side by side.
    Candidate[MAX_PAIR_TESTS] queue
    PairTest[MAX_PAIR_TESTS] tests
    uint64_t[MAX_PAIR_TESTS] slots  # of each look's two bodies, as in a key

cdef struct PairSearch:
    BodyStore* store
    PairFinder* finders

cdef struct RadixCounts:
    Py_ssize_t[256] starts


# A pair's key packs its two slots and its kind, so that keys sort as pairs do.

cdef inline int first_slot(uint64_t key, int slot_bits) noexcept nogil:
    return <int>(key >> (slot_bits + 2))

cdef inline int second_slot(uint64_t key, int slot_bits) noexcept nogil:
    return <int>((key >> 2) & ((<uint64_t>1 << slot_bits) - 1))

cdef inline int key_kind(uint64_t key) noexcept nogil:
    return <int>(key & 3)

cdef int slot_bits_of(BodyStore* store) noexcept nogil
cdef void find_pairs(BodyStore* store, Buffer* keys) noexcept nogil

cdef void find_part(void* context, int part, int parts) noexcept nogil
cdef void pair_within(PairFinder* finder, Bvh* tree, int part, int parts) noexcept nogil
cdef void pair_in_leaf(PairFinder* finder, Bvh* tree, int leaf) noexcept nogil
cdef void pair_leaves(PairFinder* finder, Bvh* tree, int leaf, int other) noexcept nogil
cdef void pair_across(PairFinder* finder, Bvh* a, Bvh* b, int part, int parts) noexcept nogil
cdef void enqueue(PairFinder* finder, Body* a, Body* b) noexcept nogil
cdef void test_queue(PairFinder* finder) noexcept nogil
cdef bint has_stopped(PairFinder* finder) noexcept nogil
cdef void sort_keys(Buffer* keys, int bits) noexcept nogil
