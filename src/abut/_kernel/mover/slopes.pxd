from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.mover.character_state cimport CharacterSettings
from abut._kernel.mover.mover cimport Mover
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # The kinds of surface. A character stands on the first two.
    FLOOR = 0
    LEDGE = 1  # a low corner with floor behind it: a round foot meets it steeply, and still stands on it
    WALL = 2
    CEILING = 3
    SLIPPED = 4  # a surface that the mover has side-stepped

cdef int surface_kind_of(Mover* mover, PosedShape* moving, CastHit* hit) noexcept nogil
cdef double highest_step(Mover* mover, PosedShape* moving) noexcept nogil
cdef bint is_low_step(Mover* mover, PosedShape* moving, CastHit* hit, double highest) noexcept nogil
cdef bint has_floor_behind(Mover* mover, CastHit* hit) noexcept nogil
cdef CastHit probe_ground(Mover* mover, Body* met, Vec start, Path path) noexcept nogil
cdef Vec redirected(CharacterSettings* settings, Vec rest, Vec normal) noexcept nogil
