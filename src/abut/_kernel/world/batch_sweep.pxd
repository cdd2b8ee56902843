from libc.stdint cimport int64_t, uint8_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.shape.body cimport Body

cdef struct SweepBatch:
    BodyStore* store
    Filter filter  # with no asker: each member is its own
    Body** bodies
    Vec* deltas
    int count
    # The results, with a row for each member.
    double* fractions
    int64_t* ids
    Vec* points
    Vec* normals
    # Only when the members move together; else NULL.
    uint8_t* under_way  # by slot: a member that moves, and so is not met where it stands
    uint8_t* overlaps_at_start  # by row: its hit so far is from an Overlapping start
    bint failed  # memory ran out


cdef inline Filter filter_of_row(SweepBatch* batch, Py_ssize_t row) noexcept nogil:
    cdef Filter filter = batch.filter
    filter.asker = batch.bodies[row]
    if filter.mutual:
        filter.layers = filter.asker.collides_with
    return filter

cdef inline void write_row(SweepBatch* batch, Py_ssize_t row, double fraction, int64_t id, Vec point, Vec normal) noexcept nogil:
    batch.fractions[row] = fraction
    batch.ids[row] = id
    batch.points[row] = without_negative_zero(point)
    batch.normals[row] = without_negative_zero(normal)

cdef inline Vec without_negative_zero(Vec vector) noexcept nogil:
    return Vec(vector.x + 0.0, vector.y + 0.0)

cdef void sweep_rows(void* context) noexcept nogil

cdef void sweep_some_rows(void* context, int part, int parts) noexcept nogil
