from abut._kernel.base.simd cimport FloatBox
from abut._kernel.broadphase.body_store cimport MOVING, OVERFLOW_TREE, STATIC, BodyStore, tree_of
from abut._kernel.broadphase.wide_node cimport Bvh, box_center, box_holds, float_box, set_lane
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport frame_aabb

cdef enum:
    REFRESHED = -1  # in the dirty list, in place of a slot that has been dealt with
    # A body out of place in an overflow tree costs a query about this share of what it costs to put one in order.
    QUERIES_PER_REBUILT_BODY = 30


cdef inline int kind_of(Body* body) noexcept nogil:
    return STATIC if body.is_static else MOVING

cdef inline bint stays_put(BodyStore* store, Body* body, FloatBox box) noexcept nogil:
    """Whether a body may keep its lane with a new box."""
    if not (body.enabled and 0 <= body.tree - kind_of(body) <= OVERFLOW_TREE):
        return False
    return box_holds(tree_of(store, body.tree).drift_bounds[body.lane >> 3], box_center(box))

cdef inline bint refresh_lane(BodyStore* store, Body* body) noexcept nogil:
    """When much has moved: writes the lane of a moving body that stays put, and leaves its tree for `refit_moving`.

    It touches nothing that another body has, so threads may share the work. False leaves the body dirty.
    """
    cdef FloatBox box = float_box(frame_aabb(&body.shape))
    cdef bint stays = not body.is_static and stays_put(store, body, box)
    if stays:
        set_lane(tree_of(store, body.tree).levels[0], body.lane, box)
    body.dirty = not stays
    return stays

cdef bint prepare_index(BodyStore* store, Py_ssize_t queries) noexcept nogil
cdef bint prepare_for_pairs(BodyStore* store) noexcept nogil
cdef bint refresh_dirty(BodyStore* store) noexcept nogil
cdef void refit_moving(BodyStore* store) noexcept nogil
cdef void close_up_dirty(BodyStore* store) noexcept nogil

cdef void refresh_in_place(void* context, int part, int parts) noexcept nogil
cdef bint refresh_body(BodyStore* store, Body* body) noexcept nogil
cdef bint reorder_if_due(BodyStore* store, int kind, Py_ssize_t queries) noexcept nogil
cdef bint rebuild_overflow_if_due(BodyStore* store, int kind, Py_ssize_t queries) noexcept nogil
