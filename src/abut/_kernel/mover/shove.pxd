from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.mover.mover cimport Mover, Trial

cdef enum:
    # Most calls make far fewer shoves than this.
    PLAIN_SHOVES = 64
    # How many shoves may fall short while the first pusher gains no ground. One falls short if the body does not go
    # all the way, or goes next to nowhere.
    MAX_SHORT_SHOVES = 1536
    # How many of those each shove by the first pusher may use, to begin with.
    FIRST_SHORT_SHOVES = 128

cdef bint shove(Mover* mover, CastHit* hit, Vec rest) noexcept nogil
cdef Path shove_for(Mover* mover, CastHit* hit, Vec rest) noexcept nogil

cdef bint shove_straight(Mover* mover, CastHit* hit, Path path) noexcept nogil
cdef bint is_clear_after_shove(Mover* mover, CastHit* hit, Py_ssize_t first_change) noexcept nogil
cdef bint try_shove(Mover* mover, CastHit* hit, Path path) noexcept nogil
cdef void allow_short_shoves(Mover* mover, CastHit* hit) noexcept nogil
cdef bint has_given_up(Trial* trial) noexcept nogil
cdef double girth_of(Mover* mover, CastHit* hit) noexcept nogil
cdef void shove_body(Mover* pusher, CastHit* hit, Path path, bint curbs_creep) noexcept nogil
cdef void shove_character(Mover* shoved, Path path, int shoves) noexcept nogil
cdef void follow_through(Mover* shoved, CastHit* hit, Path path, Vec start) noexcept nogil
