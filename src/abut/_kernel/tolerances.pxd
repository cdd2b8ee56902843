"""Every tolerance in the kernel, with its unit and reason."""

cdef extern from *:
    """
    #define TOLERANCE 1e-6
    #define SKIN 2.5e-7
    #define SLACK 1e-7
    #define NOISE 1e-9
    #define LONGEST_LIFT 1e-3
    """
    # World units. A gap or a depth up to this reads Touching.
    const double TOLERANCE
    # World units. Solvers leave no depth past this, so that rounding a position near 1e8 cannot make it Overlapping.
    const double SKIN
    # World units. Added to a bound before it prunes: more than the rounding error of any bound within 1e8.
    const double SLACK
    # World units, or the dot product of unit vectors. Anything smaller is rounding, not geometry.
    const double NOISE
    # World units. The farthest that a mover is shifted to undo creep: a narrow wedge needs far more than its depth.
    const double LONGEST_LIFT

cdef extern from "<math.h>":
    # Declared as a double, unlike libc's, so that a variable that starts as infinity is not inferred to be a float.
    const double INFINITY "HUGE_VAL"

cdef enum:
    SEPARATED = 0
    TOUCHING = 1
    OVERLAPPING = 2


cdef inline int kind_of_gap(double gap) noexcept nogil:
    return (gap <= TOLERANCE) + (gap < -TOLERANCE)
