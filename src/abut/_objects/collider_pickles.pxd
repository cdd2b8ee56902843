from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Body
from abut._objects.collider_family cimport ColliderFamily

cdef class ColliderPickles(ColliderFamily):
    cdef bint _is_builtin(self) noexcept

cdef dict stored_options(ColliderFamily collider)
cdef dict stored_state(ColliderFamily collider)
cdef void take_flight(ColliderFamily collider, object points) except *
cdef tuple stored_last_move(Body* body)
cdef void take_last_move(ColliderFamily collider, tuple points) except *
cdef list stored_descendants(ColliderFamily root)
cdef void attach_stored(ColliderFamily root, list rows) except *
cdef Vec stored_pair(object value) except *
