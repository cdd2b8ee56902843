from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.posed_shape cimport Geometry

cdef struct Farthest:
    # A search for the point that is farthest in a direction. Both are in the shape's own coordinates.
    Geometry* geometry
    Vec direction
    Vec point
    double reach

cdef struct ChildReaches:
    double[4] values
