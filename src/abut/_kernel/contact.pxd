from abut._kernel.body cimport Body, Obstacles
from abut._kernel.figure cimport Figure
from abut._kernel.strike cimport Strike
from abut._kernel.sweep cimport Sweep
from abut._kernel.vec cimport Path, Vec

cdef struct Meeting:
    int kind
    Vec point
    Vec normal
    double depth

cdef Meeting find_meeting(Figure* mover, Body* body) noexcept nogil
cdef Strike sweep_against(Figure* mover, Body* body, Path path) noexcept nogil

cdef Meeting convex_meeting(Figure* mover, Figure* other, int kind) noexcept nogil
cdef Meeting touching_meeting(Figure* mover, Body* body) noexcept nogil
cdef Meeting overlapping_meeting(Figure* mover, Body* body) noexcept nogil
cdef void back_up(Figure* mover, Sweep* sweep) noexcept nogil
