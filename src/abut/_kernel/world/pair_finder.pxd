"""One thread's part of a search for pairs.

Work goes through two queues: leaves that meet, and then candidates, which are bodies whose boxes meet. Each queue is
emptied in loops with few branches, since a branch on what a random pair is like would often be mispredicted.
"""

from libc.stdint cimport int64_t, uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.overlap.early_out cimport MAX_PAIR_TESTS
from abut._kernel.shape.body cimport Body
from abut._kernel.tree.wide_node cimport Bvh
from abut._kernel.world.pair_rule cimport PairRule

cdef enum:
    MAX_LEAF_PAIRS = 128
    # The candidates that layers may rule out, for each body and each candidate that they keep, before it is a waste.
    WASTED_PER_BODY = 8

cdef struct LeafPair:
    uint64_t met  # a byte for each body of the first leaf, with a bit for each body of the second whose box it meets
    int first
    int second

cdef struct Candidate:
    Body* a
    Body* b

cdef struct PairFinder:
    int part
    int parts
    Buffer keys
    PairRule rule
    bint by_layers  # the trees' layers are summarised
    int64_t patience  # how many more candidates it may waste; once it is negative, the finder gives up
    int slot_bits
    Bvh* first_tree  # of the leaves in the queue
    Bvh* second_tree
    int leaf_pair_count
    int candidate_count
    LeafPair[MAX_LEAF_PAIRS] leaf_pairs
    Candidate[MAX_PAIR_TESTS] candidates
