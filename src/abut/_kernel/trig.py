"""Trigonometry from exactly rounded operations alone, since libm's last bit differs between machines."""

from __future__ import annotations

from cython import cast
from cython.cimports.abut._kernel.vec import Vec
from cython.cimports.libc.math import fmod, sqrt
from cython.cimports.libc.stdint import int64_t


def polynomial_sine(radians: float) -> float:
    """Taylor's series, good to the last bit or two within an eighth of a turn."""
    square = radians * radians
    fourth = square * square
    low = (-1.0 / 6 + square * (1.0 / 120)) + fourth * (-1.0 / 5040 + square * (1.0 / 362880))
    high = (-1.0 / 39916800 + square * (1.0 / 6227020800.0)) + fourth * (-1.0 / 1307674368000.0)
    return radians + radians * square * (low + fourth * fourth * high)


def polynomial_cosine(radians: float) -> float:
    square = radians * radians
    fourth = square * square
    low = (-1.0 / 2 + square * (1.0 / 24)) + fourth * (-1.0 / 720 + square * (1.0 / 40320))
    high = (-1.0 / 3628800 + square * (1.0 / 479001600)) + fourth * (
        -1.0 / 87178291200.0 + square * (1.0 / 20922789888000.0)
    )
    return 1.0 + square * (low + fourth * fourth * high)


def turn_of(degrees: float) -> Vec:
    """The cosine and sine of a finite angle. Quarter turns come off in degrees, where that is exact."""
    if abs(degrees) > 1e9:
        degrees = fmod(degrees, 360)
    # The bias is whole turns: it makes the quotient positive, so that the cast rounds down.
    biased = cast(int64_t, degrees * (1.0 / 90) + 16777216.5)
    rest = radians_of(degrees - 90.0 * (biased - 16777216))
    sine = polynomial_sine(rest)
    cosine = polynomial_cosine(rest)
    # Turning by the quarters as a product avoids a branch that random angles would mispredict.
    sign = 1.0 - (biased & 2)
    quarter_sine = sign * (biased & 1)
    quarter_cosine = sign - quarter_sine
    return Vec(quarter_cosine * cosine - quarter_sine * sine, quarter_sine * cosine + quarter_cosine * sine)


def radians_of(degrees: float) -> float:
    return degrees * 0.017453292519943295


def degrees_of(radians: float) -> float:
    return radians * 57.29577951308232


def arctangent(slope: float) -> float:
    """In radians, for a slope from 0 to 1: halves the angle until a short series is exact."""
    factor = 1.0
    while slope > 0.03:
        slope /= 1 + sqrt(1 + slope * slope)
        factor *= 2
    square = slope * slope
    return factor * slope * (1 - square * (1.0 / 3 - square * (0.2 - square * (1.0 / 7 - square * (1.0 / 9)))))
