from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.bvh_query cimport Filter, LaneBounds
from abut._kernel.shape.body cimport Body
from abut._kernel.tree.float_boxes cimport FloatBox
from abut._kernel.tree.lane_slabs cimport AxisTravel

cdef enum:
    FAN_SIZE = 64  # so that a set of its rays is one word

# Given each body that passes the filter, with the set of rays that may reach its box. It may lower their limits.
ctypedef void (*FanVisitor)(RayFan* fan, Body* body, uint64_t rays) noexcept nogil

cdef struct FanRay:
    AxisTravel across
    AxisTravel down
    Vec delta
    double limit

cdef struct RayFan:
    Vec start
    FloatBox origin  # round the start
    FloatBox reach  # round all the rays
    Filter* filter
    FanVisitor visit
    void* query
    int count
    FanRay[FAN_SIZE] rays

cdef struct FanEntries:
    # Which lanes of one node each ray meets, and how soon.
    uint64_t[8] lanes  # a byte for each ray
    LaneBounds[FAN_SIZE] bounds
