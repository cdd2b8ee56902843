from abut._collider cimport Collider
from abut._kernel.figure cimport Figure
from abut._kernel.queries cimport RayBatch
from abut._kernel.search cimport Filter
from abut._pairs cimport Pairs
from abut._results cimport Event, Hit, Move
from abut._roster cimport Roster

cdef class World(Roster):
    cdef list _meeting(self, Figure* figure, Filter* filter)
    cdef list _sweep(self, object collider, object delta, object layers, bint first_only)
    cdef void _cast_many(self, RayBatch* batch) except *
    cdef Pairs _find_pairs(self)
