"""The declarations of float_boxes.h, which documents them."""

cdef extern from "abut/_kernel/tree/float_boxes.h" nogil:
    ctypedef struct FloatBox:
        float min_x
        float min_y
        float max_x
        float max_y

    ctypedef struct WideNode:
        float[8] min_x
        float[8] min_y
        float[8] max_x
        float[8] max_y

    unsigned overlapping_lanes(const WideNode* lanes, const FloatBox* box)
