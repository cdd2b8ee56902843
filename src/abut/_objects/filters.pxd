from libc.stdint cimport uint64_t

from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Path
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.store.body_store cimport BodyStore
from abut._objects.collider cimport Collider

cdef Filter filter_for(Collider asker, object layers) except *
cdef Filter filter_from(object sender, str name, BodyStore* store, object layers) except *
cdef uint64_t read_layer_option(object value, str name) except? 0
cdef list read_ignored(object ignore)
cdef void ignore_in(Filter* filter, BodyStore* store, list colliders, Buffer* bodies) except *
cdef list take_colliders(Buffer* bodies, list colliders)
cdef list take_hits(Buffer* cast_hits, Path path, Py_ssize_t most, list hits)
