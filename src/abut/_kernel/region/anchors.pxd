from abut._kernel.base.buffer cimport Buffer
from abut._kernel.bitmap.layout cimport PixelRect
from abut._kernel.shape.posed_shape cimport Pose, PosedShape

cdef struct Anchor:
    PosedShape shape
    PixelRect bounds  # holds every pixel of the mask that it may meet

cdef struct Anchors:
    Pose pose  # of the mask
    Buffer items
