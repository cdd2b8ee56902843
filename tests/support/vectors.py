"""Arithmetic on pairs."""

import math
from numbers import Real

AXES = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def add(p, q, times=1):
    return (p[0] + q[0] * times, p[1] + q[1] * times)


def sub(p, q):
    return add(p, q, -1)


def mul(p, factor):
    return (p[0] * factor, p[1] * factor)


def dot(p, q):
    return p[0] * q[0] + p[1] * q[1]


def length(p):
    return math.hypot(*p)


def unit(p):
    return mul(p, 1 / length(p))


def heading(degrees):
    """(cos, sin), exact at quarter turns."""
    degrees = math.fmod(degrees, 360)
    if degrees % 90 == 0:
        return AXES[int(degrees // 90) % 4]
    return (math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def turn(p, degrees):
    cos, sin = heading(degrees)
    return (cos * p[0] - sin * p[1], sin * p[0] + cos * p[1])


class Near:
    """As `pytest.approx`, which costs more than most of the queries that it would check."""

    __array_ufunc__ = None  # so that an array is compared whole

    def __init__(self, value, within):
        self.value, self.within = value, within

    def __eq__(self, other):
        if isinstance(self.value, Real):
            return isinstance(other, Real) and self.matches(self.value, other)
        if not hasattr(other, "__len__") or len(other) != len(self.value):
            return False
        return all(map(self.matches, self.value, other))

    def matches(self, wanted, found):
        return bool(found == wanted or abs(found - wanted) <= self.within)

    def __repr__(self):
        return f"{self.value!r} ± {self.within:g}"


def near(value, within=1e-6):
    """Equal to a number or tuple within an absolute distance, however large it is."""
    return Near(value, within)
