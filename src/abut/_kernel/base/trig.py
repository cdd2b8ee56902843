"""Trigonometry from exactly rounded operations alone, since libm's last bit differs between machines."""

from __future__ import annotations

import cython
from cython import cast, pointer
from cython.cimports.abut._kernel.base.sine import moderate_rotation, moderate_rotations
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.libc.math import fmod, sqrt


def rotation_of(degrees: float) -> Vec:
    """The cosine and sine of a finite angle."""
    rotation = moderate_rotation(moderated(degrees))
    return Vec(rotation.cosine, rotation.sine)


def rotations_of(angles: cython.p_double, rotations: pointer[Vec], count: cython.int) -> None:
    """`rotation_of` each, several at a time. Whole turns may come off the angles."""
    index: cython.int
    for index in range(count):
        angles[index] = moderated(angles[index])
    moderate_rotations(angles, cast(cython.p_double, rotations), count)


def moderated(degrees: float) -> float:
    return fmod(degrees, 360) if abs(degrees) > 1e9 else degrees


def arctangent(slope: float) -> float:
    """In radians, for a slope from 0 to 1: halves the angle until a short series is exact."""
    factor = 1.0
    while slope > 0.03:
        slope /= 1 + sqrt(1 + slope * slope)
        factor *= 2
    square = slope * slope
    return factor * slope * (1 - square * (1.0 / 3 - square * (0.2 - square * (1.0 / 7 - square * (1.0 / 9)))))
