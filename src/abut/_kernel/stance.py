"""What a surface is to a character, and which way it turns a move."""

from __future__ import annotations

import cython
from cython import NULL, pointer
from cython.cimports.abut._kernel.extent import extent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.ray import cast_ray
from cython.cimports.abut._kernel.stance import CEILING, FLOOR, LEDGE, WALL, Stance
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.tolerances import NOISE, TOLERANCE
from cython.cimports.abut._kernel.vec import Path, Vec, along, dot, negated, perpendicular, scaled


def footing_of(stance: pointer[Stance], mover: pointer[Figure], strike: pointer[Strike]) -> cython.int:
    rise = dot(strike.normal, stance.up)
    if abs(rise) >= stance.least_rise:
        return FLOOR if rise > 0 else CEILING
    if rise > 1e-3 and stance.step_height > 0:
        is_low: cython.bint = dot(strike.point, stance.up) <= highest_step(stance, mover)
        if is_low and has_floor_behind(stance, strike):
            return LEDGE
    return WALL


def highest_step(stance: pointer[Stance], mover: pointer[Figure]) -> float:
    """The height along `up` of the highest point that it may step onto."""
    return max(stance.support, -extent(mover, negated(stance.up))) + stance.step_height + TOLERANCE


def has_floor_behind(stance: pointer[Stance], strike: pointer[Strike]) -> bool:
    """Drops a short ray just past the point struck."""
    inset = max(stance.step_height * 1e-4, 10 * TOLERANCE)
    inside = along(strike.point, stance.side, -inset if dot(strike.normal, stance.side) > 0 else inset)
    drop = Path(negated(stance.up), 200 * inset)
    top = cast_ray(strike.body, along(inside, stance.up, 100 * inset), drop, drop.length)
    return top.body != NULL and top.distance > 0 and dot(top.normal, stance.up) >= stance.least_rise


def redirected(stance: pointer[Stance], rest: Vec, normal: Vec) -> Vec:
    """The rest of a move, spent along a surface. Without a stance, that is its projection."""
    if dot(rest, normal) >= 0:
        return rest
    tangent = perpendicular(normal)
    if stance != NULL and (rise := dot(normal, stance.up)) > NOISE:
        sideways = dot(rest, stance.side)
        lift = dot(rest, stance.up)
        if rise >= stance.least_rise:  # a floor keeps the sideways speed, and takes up the fall
            return scaled(tangent, sideways / dot(tangent, stance.side))
        if sideways * dot(normal, stance.side) < 0:  # pushing at a steep slope gains no height
            slant = dot(tangent, stance.up)
            return scaled(tangent, lift / slant if lift > 0 else lift * slant)
    return scaled(tangent, dot(tangent, rest))
