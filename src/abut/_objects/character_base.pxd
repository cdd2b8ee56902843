from abut._objects.collider cimport Collider

cdef class CharacterBase:
    cdef Collider _collider
    cdef object __weakref__

    cdef object _saved_state(self)
    cdef void _load_state(self, object saved) noexcept
