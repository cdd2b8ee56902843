from abut._kernel.base.simd cimport FloatBox, WideNode
from abut._kernel.broadphase.wide_node cimport Bvh, Key
from abut._kernel.shape.body cimport Body

cdef struct Entry:
    FloatBox box
    Body* body

cdef struct Rebuild:
    Bvh* tree
    int tag
    Entry* entries
    Key* keys
    int count

cdef void tree_close(Bvh* tree) noexcept nogil
cdef bint tree_reserve(Bvh* tree, int count) noexcept nogil
cdef void tree_append(Bvh* tree, Body* body, FloatBox box) noexcept nogil
cdef void tree_vacate(Bvh* tree, int lane) noexcept nogil
cdef void tree_place(Bvh* tree, int lane, FloatBox box) noexcept nogil
cdef void tree_refit(Bvh* tree) noexcept nogil
cdef bint tree_rebuild(Bvh* tree, int tag, Bvh* donor, int threads) noexcept nogil

cdef void take_entries(Rebuild* rebuild, Bvh* source) noexcept nogil
cdef void write_leaves(void* context, int part, int parts) noexcept nogil
cdef FloatBox drift_bounds_of(WideNode* leaf, int lanes) noexcept nogil
