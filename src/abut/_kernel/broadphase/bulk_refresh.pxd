from abut._kernel.base.threads cimport MAX_THREADS
from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport OVERFLOW_TREE, BodyStore, mobility_of, tree_of
from abut._kernel.tree.box_vectors cimport holds_center
from abut._kernel.tree.float_boxes cimport FloatBox

cdef enum:
    RUN = 32  # bodies, which go through each stage together while they are in the cache
    MOST_BODIES_IN_CACHE = 8000  # the leaves of a larger store are fetched ahead

cdef struct RunOfBodies:
    Body* bodies[RUN]

cdef struct RunOfBoxes:
    FloatBox[RUN] boxes

cdef struct BulkRefresh:
    # Each thread has a part of the dirty list, and lists at the start of it the bodies that it leaves dirty.
    BodyStore* store
    int[MAX_THREADS] left_dirty


cdef inline bint stays_put(BodyStore* store, Body* body, FloatBox* box) noexcept nogil:
    """Whether a body may keep its lane with a new box."""
    if not (body.enabled and 0 <= body.tree - mobility_of(body) <= OVERFLOW_TREE):
        return False
    return holds_center(&tree_of(store, body.tree).drift_bounds[body.lane >> 3], box)
