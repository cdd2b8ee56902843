from abut._kernel.base.vec cimport Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    FLOOR = 0
    LEDGE = 1  # a low corner with floor behind it: a round foot meets it steeply, and still stands on it
    WALL = 2
    CEILING = 3

cdef struct CharacterSettings:
    Vec up
    Vec side
    double cos_max_slope  # the least part along `up` that a floor's normal has
    double step_height
    double snap
    double ground_height  # the height along `up` of the last point stood on; -infinity in the air

cdef int surface_kind_of(CharacterSettings* settings, PosedShape* moving, CastHit* hit) noexcept nogil
cdef double highest_step(CharacterSettings* settings, PosedShape* moving) noexcept nogil
cdef bint is_low_step(CharacterSettings* settings, PosedShape* moving, CastHit* hit, double highest) noexcept nogil
cdef bint has_floor_behind(CharacterSettings* settings, CastHit* hit) noexcept nogil
cdef Vec redirected(CharacterSettings* settings, Vec rest, Vec normal) noexcept nogil
