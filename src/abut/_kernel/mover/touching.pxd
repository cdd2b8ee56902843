from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.mover.mover cimport Mover
from abut._kernel.mover.steps cimport Landing
from abut._kernel.overlap.contact_faces cimport ContactFace
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct Wall:
    Body* body  # NULL for none
    Vec normal
    double rank  # the wall with the highest is the one to report

cdef Wall find_touching(Mover* mover, Landing* landing, Vec delta, Buffer* floors) noexcept nogil
cdef Body* middle_floor(Mover* mover, Buffer* floors) noexcept nogil
cdef Vec middle_of_sole(PosedShape* shape, Vec up) noexcept nogil

cdef double top_of(Aabb box, Vec up) noexcept nogil
cdef Obstacles only(Mover* mover, Py_ssize_t index) noexcept nogil
cdef bint holds_up(Mover* mover, Py_ssize_t index, Landing* landing, bint is_low) noexcept nogil
cdef void find_wall(Mover* mover, Py_ssize_t index, Vec delta, Wall* wall) noexcept nogil
cdef double wall_rank(Mover* mover, Vec normal, Vec delta) noexcept nogil
cdef bint is_wall_at_corner(Mover* mover, ContactFace* face, Vec inward) noexcept nogil
