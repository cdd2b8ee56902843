from libc.stdint cimport uint64_t

from abut._kernel.broadphase.wide_node cimport Bvh
from abut._kernel.world.pair_finder cimport LeafPair, PairFinder

cdef enum:
    LEAST_WORTH_CULLING = 5  # candidates from two leaves


cdef inline uint64_t later_lanes() noexcept nogil:
    """In a node that is paired with itself, the bits of the pairs whose second lane follows the first."""
    return 0x0080C0E0F0F8FCFEULL

cdef void pair_branches(PairFinder* finder, int first, int second) noexcept nogil
cdef void pair_leaves(PairFinder* finder, int first, int second) noexcept nogil
cdef void empty_leaf_pairs(PairFinder* finder) noexcept nogil

cdef uint64_t pairs_of_lanes(PairFinder* finder, int level, int first, int second) noexcept nogil
cdef void cull_leaf_pair(PairFinder* finder, LeafPair* pair) noexcept nogil
cdef unsigned lanes_that_miss(Bvh* tree, int leaf, Bvh* other_tree, int other_leaf) noexcept nogil
