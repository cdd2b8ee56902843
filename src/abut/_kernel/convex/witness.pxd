from abut._kernel.base.tolerances cimport PRUNE_MARGIN
from abut._kernel.base.vec cimport Vec, dot

cdef struct Feature:
    # The corner or side of a piece that reaches farthest along a normal, and its ends across that normal.
    double height
    double low
    double high


cdef inline void widen_feature(Feature* feature, Vec corner, Vec normal, Vec across) noexcept nogil:
    """Takes in a corner, if it is as high as the feature."""
    if dot(corner, normal) >= feature.height - PRUNE_MARGIN:
        feature.low = min(feature.low, dot(corner, across))
        feature.high = max(feature.high, dot(corner, across))
