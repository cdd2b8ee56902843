from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.crowd.members cimport MemberPair
from abut._kernel.crowd.neighbours cimport Neighbours

cdef enum:
    # Members that are packed tight overlap about six others each. Two that both overlap more than this are in a heap.
    MOST_PACKED_PARTNERS = 11
    OVERLAP_TESTS_PER_THREAD = 1000
    PLANES_PER_THREAD = 250

cdef struct Plane:
    # The centre of `a` must be at least `distance` from that of `b`, along the normal.
    MemberPair pair
    Vec normal
    double distance
    double a_share  # of each push; `b` takes the rest
    double overshoot  # each push is this many times what would meet the constraint
    double pushed  # the sum of its pushes in this round, which is never negative

cdef struct Constraints:
    Neighbours* grid
    int threads
    Buffer meetings  # for each of the grid's shaped pairs
    bint any_overlap
    Buffer planes
    Buffer unmeasured  # the places of the planes that await an exact contact
