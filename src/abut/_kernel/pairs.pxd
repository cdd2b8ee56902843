from libc.stdint cimport uint64_t

from abut._kernel.body cimport Body
from abut._kernel.buffer cimport Buffer
from abut._kernel.glance cimport MAX_LOOKS, Look
from abut._kernel.lanes cimport Tree
from abut._kernel.simd cimport FloatBox
from abut._kernel.store cimport Store

cdef enum:
    MAX_PAIRS = 1 << 25

cdef struct Candidate:
    Body* a
    Body* b

cdef struct Finder:
    Buffer keys
    int slot_bits
    int waiting
    # Candidates wait in a queue, so that they are fetched from memory, and tested, side by side.
    Candidate[MAX_LOOKS] queue
    Look[MAX_LOOKS] looks
    uint64_t[MAX_LOOKS] slots  # of each look's two bodies, as in a key

cdef struct PairSearch:
    Store* store
    Finder* finders

cdef struct Tally:
    Py_ssize_t[256] starts


# A pair's key packs its two slots and its kind, so that keys sort as pairs do.

cdef inline int first_slot(uint64_t key, int slot_bits) noexcept nogil:
    return <int>(key >> (slot_bits + 2))

cdef inline int second_slot(uint64_t key, int slot_bits) noexcept nogil:
    return <int>((key >> 2) & ((<uint64_t>1 << slot_bits) - 1))

cdef inline int key_kind(uint64_t key) noexcept nogil:
    return <int>(key & 3)

cdef int slot_bits_of(Store* store) noexcept nogil
cdef void find_pairs(Store* store, Buffer* keys) noexcept nogil

cdef void find_part(void* context, int part, int parts) noexcept nogil
cdef void pair_within(Finder* finder, Tree* tree, int part, int parts) noexcept nogil
cdef void pair_leaf_under(Finder* finder, Tree* tree, int level, int node, int first_lane, int leaf, FloatBox* box) noexcept nogil
cdef void pair_leaves(Finder* finder, Tree* tree, int leaf, int other, FloatBox* other_box) noexcept nogil
cdef void pair_across(Finder* finder, Tree* a, Tree* b, int part, int parts) noexcept nogil
cdef void pair_body_under(Finder* finder, Tree* tree, int level, int node, Body* body, FloatBox* box) noexcept nogil
cdef void enqueue(Finder* finder, Body* a, Body* b) noexcept nogil
cdef void test_queue(Finder* finder) noexcept nogil
cdef bint has_stopped(Finder* finder) noexcept nogil
cdef void sort_keys(Buffer* keys, int bits) noexcept nogil
