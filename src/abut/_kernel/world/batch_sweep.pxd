from libc.stdint cimport int64_t, uint8_t, uint64_t

from abut._kernel.base.vec cimport Aabb, Vec, without_negative_zero
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.compound cimport whole_layers
from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    BODIES_REFITTED_PER_SWEEP = 64  # a batch that is a smaller share of its world does not pay for a refit
    BODIES_SUMMARISED_PER_SWEEP = 16  # nor for a summary of a tree's layers
    BRANCH_BITS = 6
    BRANCH_LANES = 1 << BRANCH_BITS
    LEAST_SHARING = 8  # fewer sweeps do not pay for a vicinity
    ROWS_AHEAD = 16  # how early a row's memory is asked for

cdef struct RowInTree:
    # An enabled member of the batch, with all that it takes to sort it and to hide it.
    Body* body
    uint64_t layer
    int row
    int lane
    uint8_t tree
    uint8_t is_under_way  # it moves at the same time as the others, and so is not met where it stands

cdef struct Sweeper:
    Aabb start  # round all its parts
    Vec delta
    Body* body
    int row
    # Its first hit so far.
    bint overlaps_at_start
    double fraction
    int64_t id
    Vec point
    Vec normal

cdef struct SweeperBlock:
    Sweeper[BRANCH_LANES] sweepers

cdef struct SweepBatch:
    BodyStore* store
    Filter filter  # with no asker: each member is its own
    bint one_way  # a one-way blocker is hit only where it would stop a move
    bint together
    Body** bodies
    Vec* deltas
    int count
    # The results, with a row for each member.
    double* fractions
    int64_t* ids
    Vec* points
    Vec* normals
    # While it runs.
    uint64_t wanted  # the layers that some member may hit
    RowInTree* ordered  # as in the trees, so that each finds what it needs in the cache
    int ordered_count
    Sweeper* sweepers  # in that order, if the members move together
    bint failed  # memory ran out


cdef inline Filter filter_of_member(SweepBatch* batch, Body* body) noexcept nogil:
    cdef Filter filter = batch.filter
    filter.asker = body
    if filter.mutual:
        filter.layers = whole_layers(body).collides_with
    return filter

cdef inline void write_row(SweepBatch* batch, Py_ssize_t row, double fraction, int64_t id, Vec point, Vec normal) noexcept nogil:
    batch.fractions[row] = fraction
    batch.ids[row] = id
    batch.points[row] = without_negative_zero(point)
    batch.normals[row] = without_negative_zero(normal)
