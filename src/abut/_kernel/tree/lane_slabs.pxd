"""The declarations of lane_slabs.h, which documents them."""

from abut._kernel.tree.float_boxes cimport WideNode

cdef extern from "abut/_kernel/tree/lane_slabs.h" nogil:
    ctypedef struct AxisTravel:
        float front
        float back
        float inverse

    unsigned entered_lanes(const WideNode* lanes, const AxisTravel* x, const AxisTravel* y, float limit, float* entries)


cdef inline AxisTravel axis_travel(float low, float high, double rate) noexcept nogil:
    """Of a box from `low` to `high`. One that all but stands still on this axis takes longer to leave than any path."""
    cdef float inverse = 1 / <float>rate if abs(rate) > 1e-20 else <float>1e20
    return AxisTravel(high if inverse > 0 else low, low if inverse > 0 else high, inverse)
