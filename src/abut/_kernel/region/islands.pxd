from libc.stdint cimport int64_t, uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.simd cimport EACH_BYTE
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect
from abut._kernel.region.anchors cimport Anchors

cdef enum:
    QUEUES = 8  # of a front: one for each level of the pyramid, the highest levels sharing the last
    NO_INDEX = -1  # in place of the index of a patch or a front
    FIRST_BUCKETS = 128
    KEY_BITS = 13  # that a node's column, and its row, take in its key

cdef struct Patch:
    # Joined pixels that are flooded as one: the box of a solid node of the pyramid, or some of a block's bits.
    PixelRect box  # for bits, the whole block
    uint64_t bits  # 0 for a solid node
    int key  # its node's level, column and row
    int front
    int next  # in its queue, which is a ring; once the flood is over, in its island
    int next_in_bucket

cdef struct Island:
    int64_t area
    int64_t first_pixel  # its place in reading order
    PixelRect box
    int first_patch
    bint is_anchored

cdef struct Front:
    Island found  # all that it has reached so far
    int waiting  # bit q is set if queue q has a patch
    int last_served  # queue
    int[QUEUES] newest  # patch of each queue

cdef struct Flood:
    Bitmap* bitmap
    Anchors* anchors  # or NULL
    Buffer patches
    Buffer fronts
    Buffer parents  # of the fronts, as disjoint sets
    Buffer buckets  # a hash table of the patches, by key. Their number is a power of two
    Buffer islands  # the answer, largest first
    bint failed


cdef inline Patch* patch_at(Flood* flood, int index) noexcept nogil:
    return <Patch*>flood.patches.items + index

cdef inline Front* front_at(Flood* flood, int index) noexcept nogil:
    return <Front*>flood.fronts.items + index

cdef inline int node_key(int level, int column, int row) noexcept nogil:
    return (level << KEY_BITS | column) << KEY_BITS | row

cdef inline int* key_bucket(Flood* flood, int key) noexcept nogil:
    """Fibonacci hashing, of all but the lowest bits, so that neighbours in a column share a line of the cache."""
    cdef uint64_t mixed = ((<uint64_t>(key >> 4) * <uint64_t>0x9E3779B97F4A7C15) >> 32) + <uint64_t>(key & 15)
    return <int*>flood.buckets.items + (mixed & <uint64_t>(flood.buckets.count - 1))

cdef inline uint64_t joined_bits(uint64_t word, uint64_t seed) noexcept nogil:
    """The bits of a word that are joined by their sides to a seed. Each round adds a bit, or is the last."""
    cdef uint64_t before = 0
    if ~word == 0:
        return word
    while seed != before:
        before = seed
        seed |= ((seed << 1) & ~EACH_BYTE | (seed & ~EACH_BYTE) >> 1) & word
        seed |= (seed << 8 | seed >> 8) & word
    return seed
