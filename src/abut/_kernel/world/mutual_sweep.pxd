from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.broadphase.bvh_build cimport Build
from abut._kernel.broadphase.float_boxes cimport FloatBox
from abut._kernel.broadphase.wide_node cimport Bvh
from abut._kernel.world.batch_sweep cimport SweepBatch

cdef enum:
    MAX_SLICES = 64
    SPACINGS_PER_SLICE = 3  # how far a member travels in a slice, in units of the room that each has

cdef struct MutualSweep:
    SweepBatch* batch
    Aabb* boxes  # by row: where each member starts
    int* movers  # the rows of those that are under way, and that some member may hit
    int mover_count
    Vec drift  # a motion that they share, which is taken off all the deltas
    # The present slice of the frame, and a tree of where the movers are during it.
    double start
    double end
    Bvh tree
    Build build

cdef void sweep_together(void* context) noexcept nogil

cdef void find_movers(MutualSweep* sweep) noexcept nogil
cdef void sweep_slices(MutualSweep* sweep) noexcept nogil
cdef Vec shared_drift(MutualSweep* sweep) noexcept nogil
cdef double mean_travel(MutualSweep* sweep, Vec drift) noexcept nogil
cdef int slice_count(MutualSweep* sweep) noexcept nogil
cdef FloatBox box_in_slice(MutualSweep* sweep, Py_ssize_t row) noexcept nogil
cdef void meet_in_slice(void* context, int part, int parts) noexcept nogil
cdef bint may_meet(MutualSweep* sweep, Py_ssize_t row, int other) noexcept nogil
cdef void meet(SweepBatch* batch, Py_ssize_t row, int other) noexcept nogil
cdef bint beats_row(SweepBatch* batch, Py_ssize_t row, double fraction, bint overlaps_at_start, int other) noexcept nogil
