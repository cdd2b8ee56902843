"""The declarations of lane_slabs.h, which documents them."""

from abut._kernel.tree.float_boxes cimport WideNode

cdef extern from "abut/_kernel/tree/lane_slabs.h" nogil:
    ctypedef struct AxisTravel:
        float front
        float back
        float inverse
        int backward

    unsigned entered_lanes(const WideNode* lanes, const AxisTravel* x, const AxisTravel* y, float limit, float* entries)


cdef inline AxisTravel axis_travel(float low, float high, double rate) noexcept nogil:
    """Of a box from `low` to `high`. One that all but stands still on this axis takes longer to leave than any path."""
    cdef float inverse = <float>(1 / rate if abs(rate) > 1e-20 else 1e20)
    cdef int backward = inverse < 0
    cdef float[2] sides
    sides[0], sides[1] = low, high  # and indexed, since a branch on the direction would often be mispredicted
    return AxisTravel(sides[1 - backward], sides[backward], inverse, backward)
