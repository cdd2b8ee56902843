from abut._kernel.figure cimport Figure
from abut._kernel.strike cimport Strike
from abut._kernel.vec cimport Vec

cdef enum:
    FLOOR = 0
    LEDGE = 1  # a low corner with floor behind it: a round foot meets it steeply, and still stands on it
    WALL = 2
    CEILING = 3

cdef struct Stance:
    Vec up
    Vec side
    double least_rise  # the least part along `up` that a floor's normal has
    double step_height
    double snap
    double support  # the height along `up` of the last point stood on; -infinity in the air

cdef int footing_of(Stance* stance, Figure* mover, Strike* strike) noexcept nogil
cdef double highest_step(Stance* stance, Figure* mover) noexcept nogil
cdef bint is_low_step(Stance* stance, Figure* mover, Strike* strike, double highest) noexcept nogil
cdef bint has_floor_behind(Stance* stance, Strike* strike) noexcept nogil
cdef Vec redirected(Stance* stance, Vec rest, Vec normal) noexcept nogil
