"""Which way three points turn, and whether a fourth lies in their circle.

The exact test and the error bounds follow Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust
Geometric Predicates" (1997).
"""

from abut._kernel.base.vec cimport Vec, cross, dot, sub

cdef extern from *:
    """
    #define ABUT_ROUNDING 4e-16
    #define ABUT_CIRCLE_ROUNDING 2e-15
    #define ABUT_SMALLEST_COORDINATE 1e-130
    #define ABUT_SMALLEST_DETERMINANT 1e-250
    #define ABUT_SPLITTER 134217729.0
    """
    # Relative. It bounds the error of a coordinate that was worked out, and that of a 2 x 2 determinant of differences.
    const double ROUNDING "ABUT_ROUNDING"
    # Relative. It bounds the error of the determinant in `is_surely_in_circle`.
    const double CIRCLE_ROUNDING "ABUT_CIRCLE_ROUNDING"
    # `orientation` is exact if every coordinate is 0 or at least this, for then no part of a product underflows.
    const double SMALLEST_COORDINATE "ABUT_SMALLEST_COORDINATE"
    # A smaller one may have been spoiled by underflow.
    const double SMALLEST_DETERMINANT "ABUT_SMALLEST_DETERMINANT"
    # 2^27 + 1, which splits a double into halves whose products are exact.
    const double SPLITTER "ABUT_SPLITTER"

cdef struct Expansion:
    # An exact sum of terms that share no bit, the smallest first. None is zero.
    int count
    double[12] terms


cdef inline void add_term(Expansion* total, double term) noexcept nogil:
    cdef int index, kept = 0
    cdef double rounded, share, error
    for index in range(total.count):
        rounded = term + total.terms[index]
        share = rounded - term
        error = (term - (rounded - share)) + (total.terms[index] - share)
        total.terms[kept] = error
        kept += error != 0
        term = rounded
    total.terms[kept] = term
    total.count = kept + (term != 0)

cdef inline double high_half(double value) noexcept nogil:
    cdef double stretched = SPLITTER * value
    return stretched - (stretched - value)

cdef inline void add_product(Expansion* total, double a, double b) noexcept nogil:
    cdef double rounded = a * b, a_high = high_half(a), b_high = high_half(b), a_low = a - a_high, b_low = b - b_high
    add_term(total, a_low * b_low - (((rounded - a_high * b_high) - a_low * b_high) - a_high * b_low))
    add_term(total, rounded)

cdef inline int exact_orientation(Vec a, Vec b, Vec c) noexcept nogil:
    cdef Expansion total
    cdef int side
    total.count = 0
    for side in range(3):
        add_product(&total, a.x, b.y)
        add_product(&total, -a.y, b.x)
        a, b, c = b, c, a
    if total.count == 0:
        return 0
    return 1 if total.terms[total.count - 1] > 0 else -1

cdef inline int orientation(Vec a, Vec b, Vec c) noexcept nogil:
    """Exactly: 1 if a, b, c wind from +x toward +y, -1 if the other way, and 0 if they are in line."""
    cdef double left = (a.x - c.x) * (b.y - c.y), right = (a.y - c.y) * (b.x - c.x)
    if abs(left - right) >= ROUNDING * (abs(left) + abs(right)):
        return (left > right) - (left < right)
    return exact_orientation(a, b, c)

cdef inline bint is_surely_in_circle(Vec a, Vec b, Vec c, Vec point) noexcept nogil:
    """Of a, b and c, which wind from +x toward +y. False if rounding leaves any doubt."""
    cdef double determinant = 0, magnitude = 0
    cdef int side
    a, b, c = sub(a, point), sub(b, point), sub(c, point)
    for side in range(3):
        determinant += dot(a, a) * cross(b, c)
        magnitude += dot(a, a) * (abs(b.x * c.y) + abs(b.y * c.x))
        a, b, c = b, c, a
    return determinant > CIRCLE_ROUNDING * magnitude + SMALLEST_DETERMINANT

cdef inline double bend_at(Vec before, Vec corner, Vec after) noexcept nogil:
    """Positive where an outline bends from +x toward +y; 0 where it is straight but for the rounding of its points."""
    cdef Vec arriving = sub(corner, before), leaving = sub(after, corner)
    cdef double bend = cross(arriving, leaving)
    cdef double error_x = max(abs(before.x), abs(after.x)) * (abs(arriving.y) + abs(leaving.y))
    cdef double error_y = max(abs(before.y), abs(after.y)) * (abs(arriving.x) + abs(leaving.x))
    return bend if abs(bend) > ROUNDING * (error_x + error_y) else 0.0

cdef inline bint is_left_of(Vec a, Vec b) noexcept nogil:
    """By x, and then by y."""
    return a.x < b.x or (a.x == b.x and a.y < b.y)
