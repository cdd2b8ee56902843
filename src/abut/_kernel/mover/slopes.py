"""What a surface is to a character, and which way it turns a move."""

from __future__ import annotations

import cython
from cython import NULL, pointer
from cython.cimports.abut._kernel.base.tolerances import (
    CORNER_INSET,
    EPSILON,
    GROUND_PROBE,
    INFINITY,
    MIN_FLOOR_COS,
    TOLERANCE,
)
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    aabb_center,
    dot,
    mul_add,
    negated,
    perpendicular,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.ray_cast import cast_ray
from cython.cimports.abut._kernel.midphase.support import extent
from cython.cimports.abut._kernel.mover.slopes import CEILING, FLOOR, LEDGE, WALL, CharacterSettings
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, frame_aabb


def surface_kind_of(
    settings: pointer[CharacterSettings], moving: pointer[PosedShape], hit: pointer[CastHit]
) -> cython.int:
    rise = dot(hit.normal, settings.up)
    if abs(rise) >= settings.cos_max_slope:
        return FLOOR if rise > 0 else CEILING
    if rise <= MIN_FLOOR_COS or settings.step_height == 0 or not has_floor_behind(settings, hit):
        return WALL
    return LEDGE if is_low_step(settings, moving, hit, highest_step(settings, moving)) else WALL


def highest_step(settings: pointer[CharacterSettings], moving: pointer[PosedShape]) -> float:
    """The height along `up` of the highest point that it may step onto."""
    return max(settings.ground_height, -extent(moving, negated(settings.up))) + settings.step_height + TOLERANCE


def is_low_step(
    settings: pointer[CharacterSettings], moving: pointer[PosedShape], hit: pointer[CastHit], highest: float
) -> bool:
    """A tapered foot meets a staircase on its flank, far above the last step: then the riser there is measured."""
    if dot(hit.point, settings.up) <= highest:
        return True
    center = aabb_center(frame_aabb(moving))
    across = dot(sub(hit.point, center), settings.side)
    outward = scaled(settings.side, -1 if across > 0 else 1)
    level = mul_add(mul_add(hit.point, outward, abs(across)), settings.up, -CORNER_INSET)
    riser = cast_ray(hit.body, level, Path(negated(outward), abs(across) + CORNER_INSET), INFINITY)
    if riser.body == NULL or riser.distance == 0:
        return False
    foot = mul_add(level, outward, CORNER_INSET - riser.distance)
    return cast_ray(hit.body, foot, Path(negated(settings.up), settings.step_height), INFINITY).distance < INFINITY


def has_floor_behind(settings: pointer[CharacterSettings], hit: pointer[CastHit]) -> bool:
    """Drops a short ray just past the point hit."""
    inside = mul_add(hit.point, settings.side, -CORNER_INSET if dot(hit.normal, settings.side) > 0 else CORNER_INSET)
    top = cast_ray(
        hit.body, mul_add(inside, settings.up, GROUND_PROBE), Path(negated(settings.up), 2 * GROUND_PROBE), INFINITY
    )
    return top.body != NULL and top.distance > 0 and dot(top.normal, settings.up) >= settings.cos_max_slope


def redirected(settings: pointer[CharacterSettings], rest: Vec, normal: Vec) -> Vec:
    """The rest of a move, spent along a surface. Without settings, that is its projection."""
    if dot(rest, normal) >= 0:
        return rest
    tangent = perpendicular(normal)
    if settings != NULL and (rise := dot(normal, settings.up)) > EPSILON:
        sideways = dot(rest, settings.side)
        lift = dot(rest, settings.up)
        if rise >= settings.cos_max_slope:  # a floor keeps the sideways speed, and takes up the fall
            return scaled(tangent, sideways / dot(tangent, settings.side))
        if sideways * dot(normal, settings.side) < 0:  # pushing at a steep slope gains no height
            slant = dot(tangent, settings.up)
            return scaled(tangent, lift / slant if lift > 0 else lift * slant)
    return scaled(tangent, dot(tangent, rest))
