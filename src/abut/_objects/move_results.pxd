from abut._kernel.base.vec cimport Vec
from abut._kernel.mover.mover cimport Mover
from abut._objects.collider cimport Collider
from abut._objects.results cimport Move

cdef Move describe_move(Mover* mover, list hits, Vec remainder, bint stuck)
cdef void finish_move(Mover* mover, Collider moved) except *
