from abut._kernel.base.arena cimport Arena
from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.crowd.blocker_map cimport BlockerMap
from abut._kernel.crowd.constraints cimport Constraints
from abut._kernel.crowd.members cimport Member, Members, Particle
from abut._kernel.crowd.neighbours cimport Neighbours
from abut._kernel.crowd.outcome cimport PartOutcomes
from abut._kernel.shape.body cimport Body

cdef enum:
    ITERATIONS_PER_ROUND = 4  # the pairs and their contacts are found again after this many
    MAX_ITERATIONS = 10000

cdef struct CrowdSeparation:
    BodyStore* store
    Body** bodies
    Py_ssize_t count
    double* weights  # each more than 0; or NULL, if they are all alike
    int iterations
    double depth  # the greatest that is left
    # While it runs.
    Members members
    Buffer blocking_members  # their bodies, in order of id
    Neighbours grid
    Constraints constraints
    BlockerMap blockers
    PartOutcomes outcomes

cdef int separate(void* context) noexcept nogil

cdef void list_members(CrowdSeparation* crowd, Arena* arena) noexcept nogil
cdef bint describe_member(Body* body, double weight, Member* member, Particle* particle) noexcept nogil
cdef void map_outside_blockers(CrowdSeparation* crowd, Arena* arena) noexcept nogil
cdef int solve(CrowdSeparation* crowd) noexcept nogil
cdef int run_round(CrowdSeparation* crowd, int iterations) noexcept nogil
cdef int sweep_members(CrowdSeparation* crowd) noexcept nogil
cdef void sweep_part(void* context, int part, int parts) noexcept nogil
cdef int sweep_member(CrowdSeparation* crowd, Member* member, Particle* particle) noexcept nogil
cdef int commit_and_measure(CrowdSeparation* crowd) noexcept nogil
cdef int move_families(CrowdSeparation* crowd) noexcept nogil
cdef void place_member(CrowdSeparation* crowd, Body* body, Vec position) noexcept nogil
