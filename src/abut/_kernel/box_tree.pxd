from abut._kernel.body cimport Body
from abut._kernel.lanes cimport Tree
from abut._kernel.order cimport Key
from abut._kernel.simd cimport FloatBox, Lanes

cdef struct Entry:
    FloatBox box
    Body* body

cdef struct Rebuild:
    Tree* tree
    int tag
    Entry* entries
    Key* keys
    int count

cdef void tree_close(Tree* tree) noexcept nogil
cdef bint tree_reserve(Tree* tree, int count) noexcept nogil
cdef void tree_append(Tree* tree, Body* body, FloatBox box) noexcept nogil
cdef void tree_vacate(Tree* tree, int lane) noexcept nogil
cdef void tree_place(Tree* tree, int lane, FloatBox box) noexcept nogil
cdef void tree_refit(Tree* tree) noexcept nogil
cdef bint tree_rebuild(Tree* tree, int tag, Tree* donor, int threads) noexcept nogil

cdef void take_entries(Rebuild* rebuild, Tree* source) noexcept nogil
cdef void write_leaves(void* context, int part, int parts) noexcept nogil
cdef FloatBox home_of(Lanes* leaf, int lanes) noexcept nogil
