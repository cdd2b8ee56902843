from abut._kernel.base.buffer cimport Buffer
from abut._kernel.crowd.blocker_map cimport BlockerMap
from abut._kernel.crowd.constraints cimport Constraints
from abut._kernel.crowd.members cimport Members
from abut._kernel.crowd.neighbours cimport Neighbours
from abut._kernel.crowd.outcome cimport PartOutcomes
from abut._kernel.shape.body cimport Body
from abut._kernel.store.body_store cimport BodyStore

cdef enum:
    ITERATIONS_PER_ROUND = 4  # the pairs and their contacts are found again after this many
    MAX_ITERATIONS = 10000

ctypedef void* (*ResultMaker)(double depth) noexcept nogil

cdef struct CrowdSeparation:
    BodyStore* store
    Body** bodies
    Py_ssize_t count
    double* weights  # each more than 0; or NULL, if they are all alike
    int iterations
    # Makes the caller's result from the greatest depth that is left. If it gives NULL, no body moves.
    ResultMaker make_result
    void* result  # NULL if the call fails, or has fewer than two members to part
    # While it runs.
    Members members
    Buffer blocking_members  # their bodies, in order of id
    Neighbours grid
    Constraints constraints
    BlockerMap blockers
    PartOutcomes outcomes
