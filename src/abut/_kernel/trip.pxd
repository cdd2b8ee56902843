from abut._kernel.body cimport Body, Obstacles
from abut._kernel.buffer cimport Buffer
from abut._kernel.figure cimport Figure
from abut._kernel.search cimport Filter
from abut._kernel.stance cimport Stance
from abut._kernel.store cimport Store
from abut._kernel.sweep cimport Sweep
from abut._kernel.vec cimport Path, Rect, Vec

cdef struct Impact:
    Body* body
    double fraction
    Vec point
    Vec normal
    int footing

cdef struct Trip:
    Store* store
    Figure figure  # where the mover has got to; its body is not changed
    Filter filter
    Stance* stance  # NULL but for a character
    Rect covered
    Buffer nearby  # the blockers whose boxes meet `covered`
    Buffer chosen
    Obstacles obstacles  # the blockers that matter to the present leg, kept in `chosen`
    Buffer impacts

cdef void trip_open(Trip* trip, Store* store, Body* mover) noexcept nogil
cdef bint trip_failed(Trip* trip) noexcept nogil
cdef void trip_close(Trip* trip) noexcept nogil
cdef void ignore_bodies(Trip* trip, Buffer* bodies) noexcept nogil
cdef void cover(Trip* trip, Rect area) noexcept nogil
cdef void choose_in(Trip* trip, Rect area) noexcept nogil
cdef void look_around(Trip* trip, double margin) noexcept nogil
cdef bint strike_ahead(Trip* trip, Path path, Sweep* sweep) noexcept nogil
cdef bint overlaps_solid(Trip* trip) noexcept nogil
cdef bint is_blocked(Trip* trip) noexcept nogil
cdef bint push_clear(Trip* trip, double limit, Buffer* also_solid) noexcept nogil
cdef bint arrive(Trip* trip, Vec position) noexcept nogil
cdef bint arrive_at_strike(Trip* trip, Sweep* sweep) noexcept nogil
cdef double turn_freely(Trip* trip, double angle, double degrees) noexcept nogil

cdef void lift_out(Trip* trip, double limit) noexcept nogil
cdef void use_chosen(Trip* trip) noexcept nogil
cdef bint is_listed(Buffer* bodies, Body* body) noexcept nogil
