"""The declarations of box_vectors.h, which documents them."""

from libc.stdint cimport uint64_t

from abut._kernel.tree.float_boxes cimport FloatBox, WideNode

cdef extern from "abut/_kernel/tree/box_vectors.h" nogil:
    uint64_t overlapping_pairs(const WideNode* own, const WideNode* other)
    bint holds_center(const FloatBox* bounds, const FloatBox* box)
    int frame_boxes(const void* bodies, int count, double tolerance, FloatBox* boxes)
