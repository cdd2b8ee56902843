"""Sine and cosine with no branch, so that a loop over them can run in vectors."""

from abut._kernel.base.vec cimport Vec


cdef inline double polynomial_sine(double radians) noexcept nogil:
    """Taylor's series, good to the last bit or two within an eighth of a turn."""
    cdef double square = radians * radians, fourth = square * square
    cdef double low = (-1.0 / 6 + square * (1.0 / 120)) + fourth * (-1.0 / 5040 + square * (1.0 / 362880))
    cdef double high = (-1.0 / 39916800 + square * (1.0 / 6227020800.0)) + fourth * (-1.0 / 1307674368000.0)
    return radians + radians * square * (low + fourth * fourth * high)

cdef inline double polynomial_cosine(double radians) noexcept nogil:
    cdef double square = radians * radians, fourth = square * square
    cdef double low = (-1.0 / 2 + square * (1.0 / 24)) + fourth * (-1.0 / 720 + square * (1.0 / 40320))
    cdef double high = (-1.0 / 3628800 + square * (1.0 / 479001600)) + fourth * (
        -1.0 / 87178291200.0 + square * (1.0 / 20922789888000.0))
    return 1.0 + square * (low + fourth * fourth * high)

cdef inline Vec moderate_rotation(double degrees) noexcept nogil:
    """For an angle within 1e9. Quarter turns come off in degrees, where that is exact."""
    # The bias is whole turns: it makes the quotient positive, so that the cast rounds down.
    cdef int biased = <int>(degrees * (1.0 / 90) + 16777216.5)
    cdef double rest = (degrees - 90.0 * (biased - 16777216)) * 0.017453292519943295
    cdef double sine = polynomial_sine(rest), cosine = polynomial_cosine(rest)
    # Turning by the quarters as a product avoids a branch that random angles would mispredict.
    cdef double sign = 1.0 - (biased & 2)
    cdef double quarter_sine = sign * (biased & 1), quarter_cosine = sign - quarter_sine
    return Vec(quarter_cosine * cosine - quarter_sine * sine, quarter_sine * cosine + quarter_cosine * sine)
