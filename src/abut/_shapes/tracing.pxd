from abut._shapes.mask cimport Mask
