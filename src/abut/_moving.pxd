from abut._collider cimport Collider
from abut._kernel.trip cimport Trip
from abut._kernel.vec cimport Vec
from abut._results cimport Move

cdef Move describe_trip(Trip* trip, list struck, Vec remainder, bint stuck)
cdef void finish_trip(Trip* trip, Collider mover) except *
