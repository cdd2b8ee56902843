from libc.stdint cimport int64_t

from abut._kernel.body cimport Body
from abut._kernel.buffer cimport Buffer
from abut._kernel.figure cimport Figure
from abut._kernel.search cimport Filter, Probe
from abut._kernel.store cimport Store
from abut._kernel.strike cimport Strike
from abut._kernel.vec cimport Path, Vec

cdef struct RayQuery:
    Vec start
    Path path
    Strike strike

cdef struct RayBatch:
    Store* store
    Filter* filter
    Py_ssize_t count
    Vec* starts
    Vec* ends
    double* fractions
    int64_t* ids

cdef struct NearestQuery:
    Figure* point
    Body* body
    double distance

cdef void bodies_meeting(Store* store, Figure* figure, Filter* filter, Buffer* found) noexcept nogil
cdef NearestQuery nearest_body(Store* store, Vec point, double limit, Filter* filter) noexcept nogil
cdef Strike first_ray_strike(Store* store, Vec start, Path path, Filter* filter) noexcept nogil
cdef void cast_rays(RayBatch* batch) noexcept nogil
cdef void all_ray_strikes(Store* store, Vec start, Path path, Filter* filter, Buffer* strikes) noexcept nogil
cdef void first_sweep_strikes(Store* store, Figure* mover, Path path, Filter* filter, Buffer* strikes) noexcept nogil
cdef void sweep_strikes(
    Store* store, Figure* mover, Path path, double reach, Filter* filter, Buffer* strikes
) noexcept nogil

cdef void note_nearest(Probe* probe, Body* body) noexcept nogil
cdef void note_ray_strike(Probe* probe, Body* body) noexcept nogil
cdef bint ray_leads(Strike* strike, Strike* other, Path path) noexcept nogil
cdef void cast_some_rays(void* context, int part, int parts) noexcept nogil
cdef void sort_strikes(Buffer* strikes) noexcept nogil
cdef void order_ties(Buffer* strikes) noexcept nogil
cdef int compare_strikes(const void* a, const void* b) noexcept nogil
cdef bint leads(Strike* strike, Strike* other) noexcept nogil
