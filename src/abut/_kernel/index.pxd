from abut._kernel.body cimport Body
from abut._kernel.lanes cimport box_center, box_holds
from abut._kernel.simd cimport FloatBox
from abut._kernel.store cimport FRESH, MOVING, STATIC, Store, tree_of


cdef inline int settled_tag(Body* body) noexcept nogil:
    return STATIC if body.is_static else MOVING

cdef inline bint stays_put(Store* store, Body* body, FloatBox box) noexcept nogil:
    if not (body.enabled and 0 <= body.tree - settled_tag(body) <= FRESH):
        return False
    return box_holds(tree_of(store, body.tree).homes[body.lane >> 3], box_center(box))

cdef bint prepare_index(Store* store, Py_ssize_t queries) noexcept nogil
cdef bint refresh_dirty(Store* store) noexcept nogil
cdef bint refresh_lane(Store* store, Body* body) noexcept nogil
cdef void close_up_dirty(Store* store) noexcept nogil
cdef void refresh_at_home(void* context, int part, int parts) noexcept nogil
cdef bint refresh_body(Store* store, Body* body) noexcept nogil
cdef bint tidy(Store* store, int tag, Py_ssize_t queries) noexcept nogil
