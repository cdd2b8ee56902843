from libc.stdint cimport int64_t, uint8_t, uint64_t

from abut._kernel.base.simd cimport prefetch
from abut._kernel.base.vec cimport Vec, without_negative_zero
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.compound cimport whole_layers
from abut._kernel.store.body_store cimport BodyStore
from abut._kernel.store.fetching cimport fetch_body

cdef enum:
    BODIES_REFITTED_PER_SWEEP = 64  # a batch that is a smaller share of its world does not pay for a refit
    BODIES_SUMMARISED_PER_SWEEP = 16  # nor for a summary of a tree's layers
    LANES_AHEAD = 256
    ROWS_AHEAD = 8  # how early a row's memory is asked for

cdef struct SweepBatch:
    BodyStore* store
    Filter filter  # with no asker: each member is its own
    bint one_way  # a one-way blocker is hit only where it would stop a move
    Body** bodies
    Vec* deltas
    int count
    # The results, with a row for each member.
    double* fractions
    int64_t* ids
    Vec* points
    Vec* normals
    uint64_t wanted  # the layers that some member may hit
    # Only when the members move together, else NULL: whether each row's hit so far is from an Overlapping start.
    uint8_t* overlaps_at_start
    bint failed  # memory ran out

cdef struct OrderedRows:
    SweepBatch* batch
    int* rows  # neighbours follow each other, so that each finds what it needs in the cache


cdef inline Filter filter_of_row(SweepBatch* batch, Py_ssize_t row) noexcept nogil:
    cdef Filter filter = batch.filter
    filter.asker = batch.bodies[row]
    if filter.mutual:
        filter.layers = whole_layers(filter.asker).collides_with
    return filter

cdef inline bint is_under_way(SweepBatch* batch, Py_ssize_t row) noexcept nogil:
    """Whether a member moves at the same time as the others, and so is not met where it stands."""
    return batch.overlaps_at_start != NULL and (batch.deltas[row].x != 0 or batch.deltas[row].y != 0)

cdef inline void fetch_row(SweepBatch* batch, Py_ssize_t row) noexcept nogil:
    fetch_body(batch.bodies[row])
    prefetch(batch.deltas + row)
    prefetch(batch.fractions + row)

cdef inline void write_row(SweepBatch* batch, Py_ssize_t row, double fraction, int64_t id, Vec point, Vec normal) noexcept nogil:
    batch.fractions[row] = fraction
    batch.ids[row] = id
    batch.points[row] = without_negative_zero(point)
    batch.normals[row] = without_negative_zero(normal)
