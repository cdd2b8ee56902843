from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport PixelRect
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct Sampler:
    PosedShape mask  # at (0, 0)
    PosedShape brush
    PixelRect blocks  # of the mask: those that the brush may cover
    # Among the brush's pixels: the centre of the mask's pixel (0, 0), and a step to each neighbour.
    Vec zero
    Vec step_x
    Vec step_y
    Vec margin  # more than TOLERANCE and rounding
