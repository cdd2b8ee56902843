from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.shape.body cimport Body

cdef tuple KINDS

cdef class Result:
    pass

cdef class Contact(Result):
    cdef int _kind
    cdef Vec _point
    cdef Vec _normal
    cdef double _depth

cdef class Hit(Result):
    cdef object _collider
    cdef double _fraction
    cdef Vec _point
    cdef Vec _normal
    cdef int _column  # of the pixel, or -1
    cdef int _row

cdef class Move(Result):
    cdef Vec _position
    cdef tuple _hits
    cdef Vec _remainder
    cdef Vec _velocity
    cdef bint _stuck
    cdef tuple _stuck_in
    cdef tuple _pushed
    cdef tuple _crossed

cdef class Event(Result):
    cdef object _a
    cdef object _b
    cdef int _before
    cdef int _after

cdef Hit new_hit(Body* body, Vec position, double fraction, Vec point, Vec normal)
cdef Hit hit_of(CastHit* cast_hit, Path path)
cdef int read_kind(object value) except -1
