from abut._kernel.pile.planes cimport PlaneSystem

cdef void fill_system(PlaneSystem* system, list groups, list planes) except *
