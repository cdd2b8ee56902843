from abut._kernel.broadphase.float_boxes cimport FloatBox
from abut._kernel.broadphase.wide_node cimport Bvh
from abut._kernel.shape.body cimport Body

cdef void tree_close(Bvh* tree) noexcept nogil
cdef bint tree_reserve(Bvh* tree, int count) noexcept nogil
cdef int tree_append(Bvh* tree, Body* body, FloatBox box) noexcept nogil
cdef void tree_vacate(Bvh* tree, int lane) noexcept nogil
cdef void tree_place(Bvh* tree, int lane, FloatBox box) noexcept nogil
cdef void tree_refit(Bvh* tree) noexcept nogil

cdef void open_nodes_for(Bvh* tree, int lane) noexcept nogil
