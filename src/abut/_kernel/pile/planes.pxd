from abut._kernel.base.tolerances cimport ALLOWED_PENETRATION, EPSILON
from abut._kernel.base.vec cimport Vec, dot, sub
from abut._kernel.penetration.half_plane cimport HalfPlane

cdef enum:
    FIXED = 0  # the group that never shifts
    NO_PLANE = -1

cdef struct ContactPlane:
    # It holds while `slack_of` is not negative. A gap may start so, by rounding, and then grows no worse.
    int back  # the group that the normal points out of
    int front
    Vec normal
    double gap
    double rate  # how much of the gap the whole drive closes, if no group shifts
    # Set by the solver.
    bint is_binding  # it is one of those that kept the gain below 1
    int next_of_back
    int next_of_front
    double base_slack
    double guess_slack  # at the groups' guesses
    double search_rate  # how fast that slack grows along their search directions

cdef struct Group:
    # Shapes that have one displacement.
    Vec own  # how it would shift in the whole drive if nothing held it, beside what its carrier adds
    int carrier  # the group that it rides, or FIXED
    Vec guess  # a shift that may get it out of the drive's way
    Vec shift  # the answer
    # Used by the solver.
    Vec base  # a shift at which every plane is known to hold
    Vec wish
    Vec unpushed
    Vec gradient
    Vec earlier_gradient
    Vec search
    int leader  # the group whose shift is added to its wish
    int first_follower
    int next_follower
    int first_plane
    int revisions
    int next_queued  # FIXED at the end of the queue
    bint is_queued
    bint is_troubled  # it is on a plane that the wishes break

cdef struct Limit:
    # One plane as one of its groups sees it.
    HalfPlane allowed
    double allowance

cdef struct PlaneSystem:
    Group* groups  # FIXED comes first, and then those nearer the driver
    int group_count
    ContactPlane* planes
    int plane_count
    Limit* limits  # room for one for each plane
    double gain  # the answer: the share of the drive that there is room for
    double base_gain
    int first_queued
    int last_queued


cdef inline double opening(ContactPlane* plane, Vec back, Vec front) noexcept nogil:
    return dot(plane.normal, sub(front, back))

cdef inline double slack_of(PlaneSystem* system, ContactPlane* plane) noexcept nogil:
    cdef double opened = opening(plane, system.groups[plane.back].shift, system.groups[plane.front].shift)
    return plane.gap + opened - plane.rate * system.gain

cdef inline double least_slack(ContactPlane* plane) noexcept nogil:
    """Rounding may take a plane this far, so that a lift's walls do not crush a rider that just fits between them."""
    return min(plane.base_slack - EPSILON, -ALLOWED_PENETRATION / 2)

cdef inline bint is_broken(PlaneSystem* system, ContactPlane* plane) noexcept nogil:
    return slack_of(system, plane) < least_slack(plane)

cdef inline int other_group(ContactPlane* plane, int group) noexcept nogil:
    return plane.back if plane.front == group else plane.front

cdef inline int next_plane(ContactPlane* plane, int group) noexcept nogil:
    return plane.next_of_front if plane.front == group else plane.next_of_back
