from abut._kernel.tree.wide_node cimport Key

cdef struct Ordering:
    Key* keys
    int count
    int split
    int threads
