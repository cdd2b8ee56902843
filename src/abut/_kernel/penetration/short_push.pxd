from abut._kernel.base.vec cimport Vec
from abut._kernel.penetration.half_plane cimport HalfPlane

cdef enum:
    MAX_PLANES = 32

cdef struct HalfPlanes:
    Vec anchor
    Vec nearest  # to the anchor, within all the planes
    int count
    HalfPlane[MAX_PLANES] items

cdef struct Budget:
    int max_extra_pairs  # in looking for the deepest surface
    int rounds  # of shortening

cdef struct AxisDistances:
    double[4] distances
