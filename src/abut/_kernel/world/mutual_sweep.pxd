from abut._kernel.base.vec cimport Vec
from abut._kernel.tree.bvh_build cimport Build
from abut._kernel.tree.wide_node cimport Bvh
from abut._kernel.world.batch_sweep cimport SweepBatch

cdef enum:
    MAX_SLICES = 64
    SPACINGS_PER_SLICE = 3  # how far a member travels in a slice, in units of the room that each has

cdef struct MutualSweep:
    SweepBatch* batch
    int* places  # among the batch's sweepers: first the movers, and then the rest
    int mover_count  # of those that are under way, and that some member may hit
    Vec drift  # a motion that they share, which is taken off all the deltas
    # The present slice of the frame, and a tree of where the movers are during it.
    double start
    double end
    Bvh tree
    Build build
