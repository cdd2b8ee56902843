from abut._kernel.base.simd cimport FloatBox
from abut._kernel.broadphase.body_store cimport MOVING, OVERFLOW_TREE, STATIC, BodyStore, tree_of
from abut._kernel.broadphase.wide_node cimport box_center, box_holds
from abut._kernel.shape.body cimport Body


cdef inline int main_tag(Body* body) noexcept nogil:
    return STATIC if body.is_static else MOVING

cdef inline bint stays_put(BodyStore* store, Body* body, FloatBox box) noexcept nogil:
    if not (body.enabled and 0 <= body.tree - main_tag(body) <= OVERFLOW_TREE):
        return False
    return box_holds(tree_of(store, body.tree).drift_bounds[body.lane >> 3], box_center(box))

cdef bint prepare_index(BodyStore* store, Py_ssize_t queries) noexcept nogil
cdef bint refresh_dirty(BodyStore* store) noexcept nogil
cdef bint refresh_lane(BodyStore* store, Body* body) noexcept nogil
cdef void close_up_dirty(BodyStore* store) noexcept nogil
cdef void refresh_in_place(void* context, int part, int parts) noexcept nogil
cdef bint refresh_body(BodyStore* store, Body* body) noexcept nogil
cdef bint rebuild_if_due(BodyStore* store, int tag, Py_ssize_t queries) noexcept nogil
