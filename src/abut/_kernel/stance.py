"""What a surface is to a character, and which way it turns a move."""

from __future__ import annotations

import cython
from cython import NULL, pointer
from cython.cimports.abut._kernel.extent import extent
from cython.cimports.abut._kernel.figure import Figure, loose_bounds
from cython.cimports.abut._kernel.ray import cast_ray
from cython.cimports.abut._kernel.stance import CEILING, FLOOR, LEDGE, WALL, Stance
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.tolerances import INFINITY, INSET, NOISE, PROBE, SHEER, TOLERANCE
from cython.cimports.abut._kernel.vec import Path, Vec, along, dot, negated, perpendicular, rect_center, scaled, sub


def footing_of(stance: pointer[Stance], mover: pointer[Figure], strike: pointer[Strike]) -> cython.int:
    rise = dot(strike.normal, stance.up)
    if abs(rise) >= stance.least_rise:
        return FLOOR if rise > 0 else CEILING
    if rise <= SHEER or stance.step_height == 0 or not has_floor_behind(stance, strike):
        return WALL
    return LEDGE if is_low_step(stance, mover, strike, highest_step(stance, mover)) else WALL


def highest_step(stance: pointer[Stance], mover: pointer[Figure]) -> float:
    """The height along `up` of the highest point that it may step onto."""
    return max(stance.support, -extent(mover, negated(stance.up))) + stance.step_height + TOLERANCE


def is_low_step(stance: pointer[Stance], mover: pointer[Figure], strike: pointer[Strike], highest: float) -> bool:
    """A tapered foot meets a staircase on its flank, far above the last step: then the riser there is measured."""
    if dot(strike.point, stance.up) <= highest:
        return True
    center = rect_center(loose_bounds(mover))
    across = dot(sub(strike.point, center), stance.side)
    outward = scaled(stance.side, -1 if across > 0 else 1)
    level = along(along(strike.point, outward, abs(across)), stance.up, -INSET)
    riser = cast_ray(strike.body, level, Path(negated(outward), abs(across) + INSET), INFINITY)
    if riser.body == NULL or riser.distance == 0:
        return False
    foot = along(level, outward, INSET - riser.distance)
    return cast_ray(strike.body, foot, Path(negated(stance.up), stance.step_height), INFINITY).distance < INFINITY


def has_floor_behind(stance: pointer[Stance], strike: pointer[Strike]) -> bool:
    """Drops a short ray just past the point struck."""
    inside = along(strike.point, stance.side, -INSET if dot(strike.normal, stance.side) > 0 else INSET)
    top = cast_ray(strike.body, along(inside, stance.up, PROBE), Path(negated(stance.up), 2 * PROBE), INFINITY)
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
