from abut._kernel.facets cimport Facets
from abut._kernel.strike cimport Strike
from abut._kernel.trip cimport Impact, Trip
from abut._kernel.vec cimport Vec

cdef enum:
    # Each leg passes a corner of some blocker. A move with more legs than this stops where it has got to.
    MAX_LEGS = 16384


cdef inline Impact* impact_at(Trip* trip, Py_ssize_t index) noexcept nogil:
    return <Impact*>trip.impacts.items + index

cdef double slide(Trip* trip, Vec delta, double left, bint keep_sliding) noexcept nogil
cdef Vec free_step(Trip* trip, Vec rest) noexcept nogil
cdef int record_impact(Trip* trip, Strike* strike, double fraction) noexcept nogil

cdef Vec next_step(Trip* trip, Vec rest, Strike* strike, int footing, bint stalled) noexcept nogil
cdef Vec best_free_step(Trip* trip, Vec rest, Facets* facets, bint last_resort) noexcept nogil
cdef double steady(double aim, double position, double step) noexcept nogil
