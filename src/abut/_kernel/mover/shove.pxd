from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.mover.mover cimport Mover

cdef enum:
    # Most calls make far fewer shoves than this.
    PLAIN_SHOVES = 64

cdef bint shove(Mover* mover, CastHit* hit, Vec rest) noexcept nogil
cdef Path shove_for(Mover* mover, CastHit* hit, Vec rest) noexcept nogil

cdef double girth_of(Mover* mover, CastHit* hit) noexcept nogil
cdef void shove_body(Mover* pusher, CastHit* hit, Path path, bint is_creeping) noexcept nogil
cdef void shove_character(Mover* shoved, Path path, int shoves) noexcept nogil
cdef void follow_through(Mover* pusher, CastHit* hit, Mover* shoved, Path path, Vec start) noexcept nogil
