from abut._kernel.base.buffer cimport Buffer
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport Geometry, PosedShape

cdef enum:
    # A search that is turned back by more surfaces than this finds no way out.
    MAX_FENCES = 12
    # A way out that may bend goes round at most this many corners.
    MAX_BENDS = 3

cdef struct Fence:
    # A box so large that it stands for a half plane.
    Body body
    Geometry geometry

cdef struct WayOut:
    PosedShape* shape
    double limit  # the longest push
    Buffer solids  # all the blockers within reach, and then the fences
    Buffer clear  # those that the shape must not enter. Once there is a push to check, any that it overlaps are dropped
    # For a body whose shape has changed: a tiny box inside it on the side that it was on, and what that must not enter.
    bint keeps_side
    PosedShape marker
    Geometry marker_geometry
    Buffer beside_marker
    int fence_count
    Fence[MAX_FENCES] fences
