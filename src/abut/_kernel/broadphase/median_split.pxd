from abut._kernel.broadphase.wide_node cimport Key

cdef struct Ordering:
    Key* keys
    int count
    int split
    int threads

cdef void order_keys(Key* keys, int count, int threads) noexcept nogil
cdef int split_keys(Key* keys, int count) noexcept nogil

cdef void order_half(void* context, int part, int parts) noexcept nogil
cdef int split_point(int count) noexcept nogil
cdef int wider_axis(Key* keys, int count) noexcept nogil
cdef void select(Key* keys, int count, int rank, int axis) noexcept nogil
cdef int partition(Key* keys, int count, int axis, float pivot, bint take_equal) noexcept nogil
