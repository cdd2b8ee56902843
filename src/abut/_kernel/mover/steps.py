"""A character's own move: slide, step up whatever low thing stopped it, and come down onto the floor."""

from __future__ import annotations

import cython
from cython import address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import CORNER_INSET, EPSILON, GROUND_PROBE, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Path, Vec, dot, mul_add, negated, path_of, scaled, sub
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.ray_cast import cast_ray
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, resolve_normal
from cython.cimports.abut._kernel.midphase.support import extent
from cython.cimports.abut._kernel.mover.mover import Mover, cast_ahead, commit_hit_position, commit_position
from cython.cimports.abut._kernel.mover.slide import MAX_LEGS, free_step, hit_at, record_hit, slide
from cython.cimports.abut._kernel.mover.slopes import FLOOR, LEDGE, WALL, highest_step, is_low_step, surface_kind_of


def move_and_step(mover: pointer[Mover], delta: Vec, was_on_floor: bint) -> CastHit:
    """Gives the floor that it ends on, or no hit."""
    settings = mover.settings
    start = mover.shape.pose.position
    lift = dot(delta, settings.up)
    slide(mover, delta, 1, True)
    held_up = met_surface_kind(mover, FLOOR, LEDGE)
    if lift > EPSILON or not (was_on_floor or held_up):
        return snap_to_floor(mover, 0, 0)
    if settings.step_height > 0 and climb_steps(mover, start, dot(delta, settings.side)):
        held_up = True
    # A floor took up the fall only while it was underfoot: past a crest or an edge, the fall is still owed.
    risen = dot(sub(mover.shape.pose.position, start), settings.up)
    return snap_to_floor(mover, risen - lift if held_up else 0, risen + settings.snap if settings.snap > 0 else 0)


def met_surface_kind(mover: pointer[Mover], least: cython.int, most: cython.int) -> bool:
    index: cython.Py_ssize_t = 0
    while index < mover.hits.count and not least <= hit_at(mover, index).surface_kind <= most:
        index += 1
    return index < mover.hits.count


def climb_steps(mover: pointer[Mover], start: Vec, sideways: float) -> bool:
    """Steps up and walks on until the sideways part of the move is spent. False if it climbed nothing."""
    side = mover.settings.side
    for steps in range(MAX_LEGS):
        left = sideways - dot(sub(mover.shape.pose.position, start), side)
        if left * sideways <= TOLERANCE * abs(sideways) or not climb_step(mover, left):
            return steps > 0
        forget_walls(mover)
        left = sideways - dot(sub(mover.shape.pose.position, start), side)
        if left * sideways > TOLERANCE * abs(sideways):
            slide(mover, scaled(side, sideways), left / sideways, True)
    return True


def climb_step(mover: pointer[Mover], sideways: float) -> bool:
    """Rises by the whole step height; or, if there is no room for that, only to the top of what is in the way."""
    if step_up(mover, sideways, mover.settings.step_height):
        return True
    rise = height_ahead(mover, sideways)
    return 0 < rise < mover.settings.step_height and step_up(mover, sideways, rise)


def height_ahead(mover: pointer[Mover], sideways: float) -> float:
    """How far above the foot the top of the obstacle ahead is, by a ray dropped just past its face; or 0."""
    settings = mover.settings
    ahead = scaled(settings.side, 1 if sideways > 0 else -1)
    sweep = declare(ShapeCast)
    if not cast_ahead(mover, Path(ahead, abs(sideways)), address(sweep)):
        return 0
    resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
    above_foot = dot(sweep.hit.point, settings.up) + extent(address(mover.shape), negated(settings.up))
    start = mul_add(mul_add(sweep.hit.point, ahead, CORNER_INSET), settings.up, settings.step_height - above_foot)
    top = cast_ray(sweep.hit.body, start, Path(negated(settings.up), settings.step_height), settings.step_height)
    return max(settings.step_height - top.distance, 0.0)


def step_up(mover: pointer[Mover], sideways: float, rise: float) -> bool:
    """Up, along and down. It stays where it was unless it gets on, and lands on something that it may stand on."""
    settings = mover.settings
    before = mover.shape.pose.position
    highest = highest_step(settings, address(mover.shape))
    raised = go_straight(mover, scaled(settings.up, rise))
    sweep = declare(ShapeCast)
    if go_straight(mover, scaled(settings.side, sideways)) > TOLERANCE:
        if not cast_down(mover, raised, address(sweep)):
            if commit_position(mover, mul_add(mover.shape.pose.position, settings.up, -raised)):
                return True
        elif commit_hit_position(mover, address(sweep)):
            surface_kind = surface_kind_of(settings, address(mover.shape), address(sweep.hit))
            if surface_kind <= LEDGE and is_low_step(settings, address(mover.shape), address(sweep.hit), highest):
                settings.ground_height = dot(sweep.hit.point, settings.up)
                return True
    mover.shape.pose.position = before
    return False


def go_straight(mover: pointer[Mover], delta: Vec) -> float:
    """Moves up to the first blocker, and gives the distance gone."""
    path = path_of(delta)
    sweep = declare(ShapeCast)
    distance = sweep.hit.distance if cast_ahead(mover, path, address(sweep)) else path.length
    return distance if commit_position(mover, mul_add(mover.shape.pose.position, path.direction, distance)) else 0


def forget_walls(mover: pointer[Mover]) -> None:
    """What stopped the move so far was a step."""
    kept: cython.Py_ssize_t = 0
    for index in range(mover.hits.count):
        if hit_at(mover, index).surface_kind != WALL:
            hit_at(mover, kept)[0] = hit_at(mover, index)[0]
            kept += 1
    mover.hits.count = kept


def snap_to_floor(mover: pointer[Mover], fall: float, snap: float) -> CastHit:
    """Falls by `fall` in any case, and by up to `snap` if that finds a floor."""
    sweep = declare(ShapeCast)
    if land_within(mover, max(fall, snap, 0.0), address(sweep)):
        return sweep.hit
    if fall > EPSILON:
        slide(mover, scaled(mover.settings.up, -fall), 1, True)
        if land_within(mover, 0, address(sweep)):
            return sweep.hit
    return no_hit()


def cast_down(mover: pointer[Mover], reach: float, sweep: pointer[ShapeCast]) -> bool:
    """Looks a little farther than `reach`, since a hit needs room to sink."""
    if not cast_ahead(mover, Path(negated(mover.settings.up), reach + GROUND_PROBE), sweep):
        return False
    if sweep.hit.distance > reach + TOLERANCE:
        return False
    resolve_normal(address(mover.shape), address(mover.obstacles), sweep)
    return True


def land_within(mover: pointer[Mover], reach: float, sweep: pointer[ShapeCast]) -> bool:
    if not cast_down(mover, reach, sweep):
        return False
    landed = mover.shape
    landed.pose.position = mul_add(landed.pose.position, sweep.path.direction, sweep.hit.distance)
    surface_kind = surface_kind_of(mover.settings, address(landed), address(sweep.hit))
    if surface_kind > LEDGE and not (sweep.hit.distance <= TOLERANCE and is_wedged(mover)):
        return False
    if sweep.hit.distance > EPSILON:
        if not commit_hit_position(mover, sweep):
            return False
        record_hit(mover, address(sweep.hit), 1)
    if surface_kind != FLOOR:
        sweep.hit.normal = mover.settings.up
    return True


def is_wedged(mover: pointer[Mover]) -> bool:
    """Whether steep surfaces hold it so that it cannot slide down. It stands there, or it could never jump out."""
    step = free_step(mover, scaled(mover.settings.up, -GROUND_PROBE))
    return step.x == 0 and step.y == 0
