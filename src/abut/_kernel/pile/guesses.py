"""Guessing the shifts at which the planes would hold if the driver went its whole way.

The guesses minimise the sum of the squares of the broken planes' depths, by conjugate gradients (Polak and Ribière).
Unlike relaxation, that is no slower in a wedge that is nearly square, and a few groups get an exact answer.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON
from cython.cimports.abut._kernel.base.vec import Vec, dot, mul_add, negated
from cython.cimports.abut._kernel.pile.guesses import Derivatives
from cython.cimports.abut._kernel.pile.planes import FIXED, PlaneSystem, opening

MAX_DESCENTS = declare(cython.int, 24)
# The square of a sine. Planes that are this nearly opposed are a jam, and no wedge that a group could slide out of.
JAMMING_SINE_SQUARED = declare(cython.double, 1e-9)


def improve_guesses(system: pointer[PlaneSystem]) -> None:
    index: cython.int
    for index in range(system.group_count):
        system.groups[index].earlier_gradient = system.groups[index].search = Vec(0, 0)
    for index in range(system.plane_count):
        plane = address(system.planes[index])
        opened = opening(plane, system.groups[plane.back].guess, system.groups[plane.front].guess)
        plane.guess_slack = max(plane.gap, 0.0) + opened - plane.rate
    _descent: cython.int
    for _descent in range(MAX_DESCENTS):
        if not turn_search(system, sum_forces(system)):
            return
        advance_guesses(system, best_step(system))


def sum_forces(system: pointer[PlaneSystem]) -> float:
    """Leaves each group its `gradient`, and gives the sum of squares."""
    total = 0.0
    index: cython.int
    for index in range(system.group_count):
        system.groups[index].gradient = Vec(0, 0)
    for index in range(system.plane_count):
        plane = address(system.planes[index])
        back, front, slack = address(system.groups[plane.back]), address(system.groups[plane.front]), plane.guess_slack
        slack = min(slack, 0.0)
        back.gradient = mul_add(back.gradient, plane.normal, -slack)
        front.gradient = mul_add(front.gradient, plane.normal, slack)
        total += slack * slack
    return total


def turn_search(system: pointer[PlaneSystem], squares: float) -> bool:
    """Takes the next direction of search. False if the planes hold, or are jammed."""
    steepness = earlier_steepness = agreement = 0.0
    index: cython.int
    for index in range(FIXED + 1, system.group_count):
        group = address(system.groups[index])
        steepness += dot(group.gradient, group.gradient)
        earlier_steepness += dot(group.earlier_gradient, group.earlier_gradient)
        agreement += dot(group.gradient, group.earlier_gradient)
    if squares <= EPSILON * EPSILON or steepness <= JAMMING_SINE_SQUARED * squares:
        return False
    kept = max(steepness - agreement, 0.0) / earlier_steepness if earlier_steepness > 0 else 0.0
    for index in range(FIXED + 1, system.group_count):
        group = address(system.groups[index])
        group.earlier_gradient, group.search = group.gradient, mul_add(negated(group.gradient), group.search, kept)
    for index in range(system.plane_count):
        plane = address(system.planes[index])
        plane.search_rate = opening(plane, system.groups[plane.back].search, system.groups[plane.front].search)
    return True


def best_step(system: pointer[PlaneSystem]) -> float:
    """Two steps of Newton's method along the search. If the first passes the least point, the second is a secant's."""
    start = derivatives_at(system, 0)
    if start.curvature == 0:
        return 0
    step = -start.slope / start.curvature
    end = derivatives_at(system, step)
    if end.slope * start.slope < 0:
        return step * start.slope / (start.slope - end.slope)
    return step - end.slope / end.curvature if end.curvature > 0 else step


def derivatives_at(system: pointer[PlaneSystem], step: float) -> Derivatives:
    slope = curvature = 0.0
    index: cython.int
    for index in range(system.plane_count):
        plane = address(system.planes[index])
        slack = plane.guess_slack + step * plane.search_rate
        rate = plane.search_rate if slack < 0 else 0.0
        slope += slack * rate
        curvature += rate * rate
    return Derivatives(slope, curvature)


def advance_guesses(system: pointer[PlaneSystem], step: float) -> None:
    index: cython.int
    for index in range(FIXED + 1, system.group_count):
        group = address(system.groups[index])
        group.guess = mul_add(group.guess, group.search, step)
    for index in range(system.plane_count):
        system.planes[index].guess_slack += step * system.planes[index].search_rate
