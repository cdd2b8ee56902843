from abut._collider cimport Collider
from abut._kernel.buffer cimport Buffer
from abut._kernel.search cimport Filter
from abut._kernel.store cimport Store
from abut._kernel.vec cimport Path

cdef Filter filter_for(Collider asker, object layers) except *
cdef list read_ignored(object ignore)
cdef void ignore_in(Filter* filter, Store* store, list colliders, Buffer* bodies) except *
cdef list take_colliders(Buffer* bodies, list colliders)
cdef list take_hits(Buffer* strikes, Path path, Py_ssize_t most, list hits)
