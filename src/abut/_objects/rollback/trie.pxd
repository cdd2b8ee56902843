from libc.stdint cimport int64_t, uint64_t

cdef enum:
    BRANCH_BITS = 4
    BRANCH_WIDTH = 16

cdef class Node:
    cdef int level
    cdef bint measured
    cdef uint64_t known_digest
    cdef int64_t edition

    cdef uint64_t measure(self) noexcept

cdef class Branch(Node):
    cdef list children

cdef int64_t new_edition() noexcept
cdef int level_of(Node node) noexcept
cdef uint64_t digest_under(Node node) noexcept
cdef Node find_leaf(Node root, int64_t key)
cdef Node with_leaf(Node root, int64_t key, Node leaf, int64_t edition)
cdef Node with_leaf_under(Node node, int level, int64_t key, Node leaf, int64_t edition)
cdef Branch editable_branch(Node node, int level, int64_t edition)
cdef int child_index(int64_t key, int level) noexcept
cdef void list_differences(Node old, Node new, list differences) except *
cdef Node child_at(Node node, int level, int index)
