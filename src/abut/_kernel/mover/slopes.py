"""What a surface is to a mover, and which way it turns a move.

Every question about the ground goes to all the blockers as one, so the answer does not depend on how the ground is
cut into colliders.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import (
    CORNER_INSET,
    EPSILON,
    GROUND_PROBE,
    INFINITY,
    MIN_FLOOR_COS,
    TOLERANCE,
)
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Path,
    Vec,
    aabb_center,
    aabb_grown,
    aabb_swept,
    cross,
    dot,
    mul_add,
    negated,
    norm,
    perpendicular,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in, passes
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.ray_cast import cast_ray
from cython.cimports.abut._kernel.midphase.support import extent_against
from cython.cimports.abut._kernel.mover.character_state import CharacterSettings
from cython.cimports.abut._kernel.mover.mover import Mover, cache_candidates, find_obstacles
from cython.cimports.abut._kernel.mover.slopes import CEILING, FLOOR, LEDGE, WALL
from cython.cimports.abut._kernel.overlap.drawn_slope import Slope, drawn_slope, is_smooth_to, slope_bounds, true_slope
from cython.cimports.abut._kernel.shape.body import Body, on_solid_side
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, frame_aabb
from cython.cimports.libc.math import copysign, sqrt

# A way that leads into a surface at an angle with at least this sine is plainly shut.
MIN_SHUTTING_SINE = declare(cython.double, 0.01)


def slope_at(mover: pointer[Mover], hit: pointer[CastHit]) -> Slope:
    """For a resolved hit. A drawn slope that may be a character's steepest floor is taken to be just that."""
    if not is_smooth_to(hit.body, address(mover.shape)):
        return true_slope(hit.normal)
    area = slope_bounds(hit.body, hit.point)
    cache_candidates(mover, area)
    blockers = declare(Buffer)
    buffer_open(address(blockers))
    for index in range(mover.candidates.count):  # A mover that pushes has more candidates than blockers.
        body = bodies_in(address(mover.candidates))[index]
        if passes(address(mover.filter), body):
            append_body(address(blockers), body)
    slope = drawn_slope(hit.body, hit.point, hit.normal, area, bodies_in(address(blockers)), blockers.count)
    mover.selected.failed |= blockers.failed
    buffer_close(address(blockers))
    if mover.settings != NULL:
        ease_to_floor(mover.settings, address(slope), slope.doubt)
    return slope


def ease_to_floor(settings: pointer[CharacterSettings], slope: pointer[Slope], radians: float) -> None:
    """Makes a drawn slope the steepest floor, if it is no more than so much steeper."""
    if slope.is_drawn and 0 < dot(slope.normal, settings.up) < settings.cos_max_slope:
        cosine = min(settings.cos_max_slope + EPSILON / 2, 1.0)
        sine = copysign(sqrt(1 - cosine * cosine), dot(slope.normal, settings.side))
        steepest = mul_add(scaled(settings.up, cosine), settings.side, sine)
        if abs(cross(steepest, slope.normal)) <= radians:
            slope.normal = steepest


def surface_kind_of(mover: pointer[Mover], moving: pointer[PosedShape], hit: pointer[CastHit]) -> cython.int:
    slope = slope_at(mover, hit)
    return slope_kind(mover, moving, hit, address(slope))


def slope_kind(
    mover: pointer[Mover], moving: pointer[PosedShape], hit: pointer[CastHit], slope: pointer[Slope]
) -> cython.int:
    """For a walking mover with its shape at the hit. A ledge is a wall to a rising one, or it would end the rise."""
    settings = mover.settings
    rise = dot(slope.normal, settings.up)
    if abs(rise) >= settings.cos_max_slope:
        return FLOOR if rise > 0 else CEILING
    if slope.is_drawn or rise <= MIN_FLOOR_COS or settings.step_height == 0 or mover.footing.rising:
        return WALL
    if not has_floor_behind(mover, hit):
        return WALL
    return LEDGE if is_low_step(mover, moving, hit, highest_step(mover, moving)) else WALL


def highest_step(mover: pointer[Mover], moving: pointer[PosedShape]) -> float:
    """The height along `up` of the highest point that it may step onto.

    A step is measured from the point stood on, which a tapered foot may have above its sole. Such a foot can rest on
    the floor and on a step at once. The floor counts then, whichever of the two was met first.
    """
    up, footing = mover.settings.up, address(mover.footing)
    ground = -extent_against(moving, footing.floor, negated(up))
    if footing.ground_height > ground + TOLERANCE:
        center = aabb_center(frame_aabb(moving))
        start = mul_add(center, up, ground + GROUND_PROBE - dot(center, up))
        if probe_ground(mover, footing.floor, start, Path(negated(up), GROUND_PROBE + TOLERANCE)).body == NULL:
            ground = footing.ground_height
    return ground + mover.settings.step_height + TOLERANCE


def is_low_step(mover: pointer[Mover], moving: pointer[PosedShape], hit: pointer[CastHit], highest: float) -> bool:
    """Whether the point hit is the top of a step that the mover may climb.

    A tapered foot meets a staircase on its flank, far above the last step that it stood on. Then one ray finds the
    riser just under the point, and another measures the drop in front of it.
    """
    settings = mover.settings
    if dot(hit.point, settings.up) <= highest:
        return True
    across = dot(sub(hit.point, aabb_center(frame_aabb(moving))), settings.side)
    outward = scaled(settings.side, -1 if across > 0 else 1)
    level = mul_add(mul_add(hit.point, outward, abs(across)), settings.up, -CORNER_INSET)
    riser = probe_ground(mover, hit.body, level, Path(negated(outward), abs(across) + CORNER_INSET))
    if riser.body == NULL or riser.distance == 0:
        return False
    foot = mul_add(level, outward, CORNER_INSET - riser.distance)
    return probe_ground(mover, hit.body, foot, Path(negated(settings.up), settings.step_height)).distance < INFINITY


def has_floor_behind(mover: pointer[Mover], hit: pointer[CastHit]) -> bool:
    """Whether a short ray, dropped just past the point hit, lands on a floor."""
    settings = mover.settings
    inside = mul_add(hit.point, settings.side, -CORNER_INSET if dot(hit.normal, settings.side) > 0 else CORNER_INSET)
    start = mul_add(inside, settings.up, GROUND_PROBE)
    top = probe_ground(mover, hit.body, start, Path(negated(settings.up), 2 * GROUND_PROBE))
    if top.body == NULL or top.distance == 0:
        return False
    top.point = mul_add(start, settings.up, -top.distance)
    return dot(slope_at(mover, address(top)).normal, settings.up) >= settings.cos_max_slope


def probe_ground(mover: pointer[Mover], met: pointer[Body], start: Vec, path: Path) -> CastHit:
    """The first hit of a ray on the mover's obstacles. One-way ones other than `met` count by their solid side."""
    bodies = declare(Buffer)
    buffer_open(address(bodies))
    area = aabb_swept(Aabb(start, start), scaled(path.direction, path.length))
    find_obstacles(mover, aabb_grown(area, 2 * TOLERANCE), address(bodies))
    first = no_hit()
    for index in range(bodies.count):
        body = bodies_in(address(bodies))[index]
        hit = cast_ray(body, start, path, min(path.length, first.distance))
        counts: bint = body == met or not body.is_one_way or (hit.distance > 0 and on_solid_side(body, hit.normal))
        if counts and hit.distance < first.distance:
            first = hit
    buffer_close(address(bodies))
    return first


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


def is_cornered(mover: pointer[Mover], rest: Vec, normal: Vec, other: Vec) -> bool:
    """Whether two sure surfaces both oppose `rest`, and each shuts the way along the other. That spares a search."""
    if not (dot(rest, normal) < 0 and dot(rest, other) < 0):
        return False
    along_hit, along_other = redirected(mover.settings, rest, normal), redirected(mover.settings, rest, other)
    if dot(along_other, normal) >= -MIN_SHUTTING_SINE * norm(along_other):
        return False
    return dot(along_hit, other) <= -MIN_SHUTTING_SINE * norm(along_hit)
