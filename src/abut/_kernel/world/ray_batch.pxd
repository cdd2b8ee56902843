from libc.stdint cimport int64_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.broadphase.fan_query cimport FAN_SIZE
from abut._kernel.store.body_store cimport BodyStore
from abut._kernel.world.ray_queries cimport RayQuery

cdef enum:
    LEAST_FAN = 4  # fewer rays from one start are quicker one by one
    # With this many rays among this many bodies, waiting for memory costs more than putting the rays in order of place.
    LEAST_ORDERED = 4000
    RAYS_PER_CELL = 12  # of the grid by which they are ordered, if they are spread evenly
    LEAST_GROUP = 4  # fewer rays do not pay for a vicinity
    GROUP_CELLS = 3  # the widest that a vicinity may be, in cells
    ROWS_FETCHED_AHEAD = 24

cdef struct PointRows:
    Vec* points
    Py_ssize_t step  # 1, or 0 if one point stands for all the rows

cdef struct RayBatch:
    BodyStore* store
    Filter filter
    bint one_way
    double radius
    Py_ssize_t count
    PointRows starts
    PointRows ends
    int64_t* senders  # NULL, or an id for each ray in place of the filter's asker
    # The results, with a row for each ray.
    double* fractions
    int64_t* ids
    Vec* points
    Vec* normals
    int64_t* order  # the rows in the order in which they are cast, or NULL for their own
    bint failed  # memory ran out
    double cell_size  # of the grid by which the rows are ordered

cdef struct RayBlock:
    RayQuery[FAN_SIZE] items


cdef inline Vec* point_in_row(PointRows* rows, Py_ssize_t row) noexcept nogil:
    return rows.points + row * rows.step

cdef inline Py_ssize_t row_in_order(RayBatch* batch, Py_ssize_t place) noexcept nogil:
    return place if batch.order == NULL else <Py_ssize_t>batch.order[place]
