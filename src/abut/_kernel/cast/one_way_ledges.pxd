from abut._kernel.cast.shape_cast cimport ShapeCast
from abut._kernel.shape.body cimport Obstacles
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct LedgeSweep:
    ShapeCast sweep  # first, so that `visit_sweep` can take the query as its own
    PosedShape* moving
    Obstacles* obstacles
