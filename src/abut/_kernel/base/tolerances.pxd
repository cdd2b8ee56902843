"""The tolerances and limits that modules share, each with its unit and reason."""

cdef extern from *:
    """
    #define ABUT_TOLERANCE 1e-6
    #define ABUT_ALLOWED_PENETRATION 2.5e-7
    #define ABUT_POINT_CLEARANCE 5e-7
    #define ABUT_PRUNE_MARGIN 1e-7
    #define ABUT_EPSILON 1e-9
    #define ABUT_MIN_OPPOSING_RATE 1e-14
    #define ABUT_MAX_CORRECTION 1e-3
    #define ABUT_GROUND_PROBE 1e-2
    #define ABUT_CORNER_INSET 1e-4
    #define ABUT_MIN_FLOOR_COS 1e-3
    #define ABUT_MAX_COORDINATE 1e9
    """
    # World units. A gap or a depth up to this reads Touching.
    const double TOLERANCE "ABUT_TOLERANCE"
    # World units. Solvers leave no depth past this, so that rounding a position near 1e8 cannot make it Overlapping.
    const double ALLOWED_PENETRATION "ABUT_ALLOWED_PENETRATION"
    # World units. A moving point stays this far from a segment: it is Touching, and rounding cannot change its side.
    const double POINT_CLEARANCE "ABUT_POINT_CLEARANCE"
    # World units. Added to a bound before it prunes: more than the rounding error of any bound within 1e8.
    const double PRUNE_MARGIN "ABUT_PRUNE_MARGIN"
    # World units, or the dot product of unit vectors. Anything smaller is rounding, not geometry.
    const double EPSILON "ABUT_EPSILON"
    # The dot product of two perpendicular unit vectors is within this of 0, after the roundings that made them.
    const double MIN_OPPOSING_RATE "ABUT_MIN_OPPOSING_RATE"
    # World units. The farthest that a mover is shifted to undo creep: a narrow wedge needs far more than its depth.
    const double MAX_CORRECTION "ABUT_MAX_CORRECTION"
    # World units. How far a character feels for its floor: enough to sink TOLERANCE into the steepest.
    const double GROUND_PROBE "ABUT_GROUND_PROBE"
    # World units. How far past a corner a ray is cast to find the surface beside it, rather than graze the corner.
    const double CORNER_INSET "ABUT_CORNER_INSET"
    # The least part along a character's `up` that the normal of anything it can stand on has.
    const double MIN_FLOOR_COS "ABUT_MIN_FLOOR_COS"
    # World units. The largest coordinate or size that a caller may give.
    const double MAX_COORDINATE "ABUT_MAX_COORDINATE"

cdef extern from "<math.h>":
    # Declared as a double, unlike libc's, so that a variable that starts as infinity is not inferred to be a float.
    const double INFINITY "HUGE_VAL"

cdef enum:
    SEPARATED = 0
    TOUCHING = 1
    OVERLAPPING = 2


cdef inline int kind_of_gap(double gap) noexcept nogil:
    return (gap <= TOLERANCE) + (gap < -TOLERANCE)
