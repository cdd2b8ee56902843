from abut._objects.array_results cimport ArrayResult

cdef class Moves(ArrayResult):
    cdef dict _layout(self)
