"""A character's walk: it slides, steps up whatever low thing stopped it, and comes down onto the floor.

The mover is clear of its obstacles before and after each of the three. A step is tried on the spot, and taken back
unless it ends on something that the character may stand on.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import CORNER_INSET, EPSILON, GROUND_PROBE, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    aabb_center,
    cross,
    dot,
    mul_add,
    negated,
    norm,
    same_direction,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, resolve_normal
from cython.cimports.abut._kernel.character.steps import Landing
from cython.cimports.abut._kernel.midphase.support import extent
from cython.cimports.abut._kernel.mover.character_state import Ground, no_ground
from cython.cimports.abut._kernel.mover.footing import set_footing
from cython.cimports.abut._kernel.mover.mover import (
    MoveHit,
    Mover,
    cast_ahead,
    commit_hit_position,
    commit_position,
    go_straight,
    mark_path,
)
from cython.cimports.abut._kernel.mover.slide import MAX_LEGS, free_step, hit_at, record_hit, slide, stand_on
from cython.cimports.abut._kernel.mover.slip import look_ahead
from cython.cimports.abut._kernel.mover.slopes import (
    FLOOR,
    LEDGE,
    WALL,
    ease_to_floor,
    highest_step,
    is_low_step,
    probe_ground,
    slope_at,
    slope_kind,
    surface_kind_of,
)
from cython.cimports.abut._kernel.overlap.drawn_slope import Slope, is_smooth_to, pixel_depth
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.piece import support
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb


def walk(mover: pointer[Mover], floor: pointer[Body], delta: Vec, snap: float) -> Landing:
    """Moves a character that starts on `floor`, or in the air if that is NULL. Gives what it ends on."""
    settings = mover.settings = address(mover.character.settings)
    start = mover.shape.pose.position
    set_footing(mover, floor, delta)
    slide(mover, delta, 1)
    landing = declare(Landing)
    if mover.footing.floor == NULL:
        # In a corner it may have come onto a floor, and have met only the walls.
        landing = snap_to_floor(mover, 0, 0)
        if mover.footing.rising or landing.surface_kind > LEDGE:
            return landing
        stand_on(mover, address(landing.hit))
        if settings.step_height == 0 or sideways_left(mover, start, dot(delta, settings.side)) == 0:
            return landing
    held_up = met_surface_kind(mover, FLOOR, LEDGE)
    if settings.step_height > 0 and climb_steps(mover, start, dot(delta, settings.side)):
        held_up = True
    # A floor took up the fall only while it was underfoot: past a crest or an edge, the fall is still owed.
    risen = dot(sub(mover.shape.pose.position, start), settings.up)
    fall, reach = risen - dot(delta, settings.up) if held_up else 0, risen + snap if snap > 0 else 0
    if mover.footing.floor != NULL and is_smooth_to(mover.footing.floor, address(mover.shape)):
        reach = max(reach, reach_on_stairs(mover, start, max(snap, -dot(delta, settings.up))))
        has_landed: cython.bint = land_within(mover, max(fall, reach, 0.0), address(landing))
        if (has_landed and landing.surface_kind <= LEDGE) or steps_back(mover, address(landing)) or has_landed:
            return landing
    return snap_to_floor(mover, fall, reach)


def steps_back(mover: pointer[Mover], landing: pointer[Landing]) -> bool:
    """The last stair of a floor may be the first of a wall. One that was lifted onto that goes back to its foot."""
    settings, sweep, here = mover.settings, declare(ShapeCast), mover.shape.pose.position
    last = mover.hits.count - 1
    while last >= 0 and hit_at(mover, last).surface_kind != FLOOR:
        last -= 1
    if last < 0:
        return False
    stair = hit_at(mover, last)[0]
    risen = dot(sub(here, stair.position), settings.up)
    if risen <= TOLERANCE or not cast_down(mover, risen, address(sweep)):
        return False
    resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
    slope = slope_at(mover, address(sweep.hit))
    if not (slope.is_drawn and dot(slope.normal, mover.footing.heading) < 0):
        return False
    mover.shape.pose.position = stair.position
    if not land_within(mover, 0, landing):
        mover.shape.pose.position = here
        return False
    mark_path(mover, 1)
    record_hit(mover, address(sweep.hit), slope.normal, stair.fraction, WALL)
    return True


def reach_on_stairs(mover: pointer[Mover], start: Vec, descent: float) -> float:
    """If going down by `descent` would keep it on the drawn slope of its floor, how far below it the pixels may be.

    Otherwise it is 0. A tenth more of a descent allows for the error in the slope.
    """
    up, side, normal = mover.settings.up, mover.settings.side, mover.character.ground.normal
    for index in range(mover.hits.count):
        if hit_at(mover, index).surface_kind == FLOOR:
            normal = hit_at(mover, index).slope_normal
    if dot(normal, up) < mover.settings.cos_max_slope:
        normal = up
    gone = sub(mover.shape.pose.position, start)
    drop = dot(gone, side) * dot(normal, side) / dot(normal, up)
    if drop > 1.1 * descent + EPSILON:
        return 0
    return dot(gone, up) + max(drop, 0.0) + pixel_depth(mover.footing.floor, normal) / max(dot(normal, up), 0.25)


def ground_at(mover: pointer[Mover], landing: pointer[Landing], floor: pointer[Body]) -> Ground:
    """Where the sole lies flat, the point stood on is its middle, however the floor under it is cut up."""
    ground, up = no_ground(), mover.footing.up
    if floor != NULL:
        ground.id, ground.pose, ground.point = floor.id, floor.shape.pose, landing.hit.point
        ground.normal = landing.slope_normal if landing.surface_kind == FLOOR else up
        if landing.surface_kind == FLOOR and abs(cross(landing.hit.normal, up)) < EPSILON:
            center = aabb_center(frame_aabb(address(mover.shape)))
            ground.point = mul_add(center, up, dot(sub(ground.point, center), up))
    return ground


def met_surface_kind(mover: pointer[Mover], least: cython.int, most: cython.int) -> bool:
    index: cython.Py_ssize_t = 0
    while index < mover.hits.count and not least <= hit_at(mover, index).surface_kind <= most:
        index += 1
    return index < mover.hits.count


def sideways_left(mover: pointer[Mover], start: Vec, sideways: float) -> float:
    """What the mover has yet to go of a sideways distance from `start`, or 0."""
    left = sideways - dot(sub(mover.shape.pose.position, start), mover.settings.side)
    return left if left * sideways > TOLERANCE * abs(sideways) else 0


def climb_steps(mover: pointer[Mover], start: Vec, sideways: float) -> bool:
    """Steps up and walks on until the sideways part of the move is spent. False if it climbed nothing.

    A steep side can turn it back by all that a step has gained. It then stops, or it would take that step for ever.
    """
    steps: cython.int = 0
    left = sideways_left(mover, start, sideways)
    while left != 0 and steps < MAX_LEGS:
        before, left_before = mover.shape.pose.position, left
        if not climb_step(mover, left):
            blame_ledge(mover, sideways)
            break
        steps += 1
        forget_walls(mover)
        left = sideways_left(mover, start, sideways)
        mark_step(mover, before, 1 - left / sideways)
        if left != 0:
            slide(mover, scaled(mover.settings.side, sideways), left / sideways)
            left = sideways_left(mover, start, sideways)
            if abs(left) > abs(left_before) - TOLERANCE:
                break
    return steps > 0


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
    top = probe_ground(mover, sweep.hit.body, start, Path(negated(settings.up), settings.step_height))
    return max(settings.step_height - top.distance, 0.0)


def step_up(mover: pointer[Mover], sideways: float, rise: float) -> bool:
    """Up, along and down. It stays where it was unless it gets on, and lands on something that it may stand on."""
    settings = mover.settings
    before = mover.shape.pose.position
    highest = highest_step(mover, address(mover.shape))
    raised = go_straight(mover, scaled(settings.up, rise))
    sweep = declare(ShapeCast)
    if go_straight(mover, scaled(settings.side, sideways)) > TOLERANCE:
        if not cast_down(mover, raised, address(sweep)):
            if commit_position(mover, mul_add(mover.shape.pose.position, settings.up, -raised)):
                return True
        else:
            resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
            shape, hit = address(mover.shape), address(sweep.hit)
            is_down = commit_hit_position(mover, address(sweep))
            if is_down and surface_kind_of(mover, shape, hit) <= LEDGE and is_low_step(mover, shape, hit, highest):
                stand_on(mover, hit)
                return True
    mover.shape.pose.position = before
    return False


def mark_step(mover: pointer[Mover], start: Vec, fraction: float) -> None:
    """The path over a step rises only as far as its top, however high the trial went. It rises a hair in any case."""
    end, up = mover.shape.pose.position, mover.settings.up
    mover.shape.pose.position = mul_add(start, up, max(dot(sub(end, start), up), CORNER_INSET))
    mark_path(mover, 0)
    mover.shape.pose.position = end
    mark_path(mover, fraction)


def forget_walls(mover: pointer[Mover]) -> None:
    """For a move that only a step has stopped so far."""
    kept: cython.Py_ssize_t = 0
    for index in range(mover.hits.count):
        if hit_at(mover, index).surface_kind != WALL:
            hit_at(mover, kept)[0] = hit_at(mover, index)[0]
            kept += 1
    mover.hits.count = kept


def blame_ledge(mover: pointer[Mover], sideways: float) -> None:
    """A ledge that stopped the move, and could not be climbed, is a wall after all."""
    index: cython.Py_ssize_t
    for index in range(mover.hits.count - 1, -1, -1):
        hit = hit_at(mover, index)
        if sideways * dot(hit.slope_normal, mover.settings.side) < 0 and hit.surface_kind != FLOOR:
            if hit.surface_kind == LEDGE:
                hit.surface_kind = WALL
            return


def snap_to_floor(mover: pointer[Mover], fall: float, snap: float) -> Landing:
    """Falls by `fall` in any case, and by up to `snap` if that finds a floor."""
    landing = Landing(no_hit(), WALL, Vec(0, 0))
    if not land_within(mover, max(fall, snap, 0.0), address(landing)) and fall > EPSILON:
        slide(mover, scaled(mover.settings.up, -fall), 1)
        land_within(mover, 0, address(landing))
    return landing


def cast_down(mover: pointer[Mover], reach: float, sweep: pointer[ShapeCast]) -> bool:
    """Looks a little farther than `reach`, since a hit needs room to sink. The hit is not yet resolved."""
    cast_ahead(mover, Path(negated(mover.settings.up), reach + GROUND_PROBE), sweep)
    return sweep.hit.distance <= reach + TOLERANCE


def land_within(mover: pointer[Mover], reach: float, landing: pointer[Landing]) -> bool:
    """Comes down onto what it can stand on, and fills in the landing; or changes nothing."""
    sweep = declare(ShapeCast)
    if not cast_down(mover, reach, address(sweep)):
        return False
    up, hit = mover.settings.up, address(sweep.hit)
    if hit.distance == 0 and hit.normal_is_final and (known := floor_met_here(mover, hit)) != NULL:
        hit.point = known.point
        landing[0] = Landing(sweep.hit, FLOOR, known.slope_normal)
        return True
    is_level: cython.bint = hit.normal_is_final and same_direction(hit.normal, up)
    if hit.distance <= EPSILON and is_level and not is_smooth_to(hit.body, address(mover.shape)):
        # It rests on a level floor already, as in most frames. Of the point, only the height matters then.
        hit.point = mul_add(mover.shape.pose.position, up, support(address(sweep.pair.b), up))
        landing[0] = Landing(sweep.hit, FLOOR, hit.normal)
        return True
    resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
    landed = mover.shape
    landed.pose.position = mul_add(landed.pose.position, sweep.path.direction, sweep.hit.distance)
    slope = slope_at(mover, hit)
    if mover.footing.floor != NULL and dot(mover.footing.heading, slope.normal) < 0:
        # It may stand a little past where it may walk, or it would shake where a slope is at the limit.
        ease_to_floor(mover.settings, address(slope), 3 * slope.doubt)
    surface_kind = slope_kind(mover, address(landed), hit, address(slope))
    if surface_kind > LEDGE and not is_wedged(mover, landed.pose.position, hit, address(slope)):
        return False
    if sweep.hit.distance > EPSILON:
        if not commit_hit_position(mover, address(sweep)):
            return False
        mark_path(mover, 1)
        if surface_kind <= LEDGE:
            record_hit(mover, hit, slope.normal, 1, surface_kind)
    landing[0] = Landing(sweep.hit, surface_kind, slope.normal)
    return True


def floor_met_here(mover: pointer[Mover], hit: pointer[CastHit]) -> pointer[MoveHit]:
    """The move's own hit on the same floor, if the character has not moved since; or NULL."""
    for index in range(mover.hits.count):
        earlier = hit_at(mover, index)
        is_here: cython.bint = norm(sub(earlier.position, mover.shape.pose.position)) == 0
        if (
            is_here
            and earlier.surface_kind == FLOOR
            and earlier.body == hit.body
            and same_direction(earlier.normal, hit.normal)
        ):
            return earlier
    return cast(pointer[MoveHit], NULL)


def is_wedged(mover: pointer[Mover], place: Vec, hit: pointer[CastHit], slope: pointer[Slope]) -> bool:
    """Whether it could not slide down from where it meets a steep surface. It stands there, or it could never jump.

    Every stair would hold it, so on a drawn slope it must be there already, and be stopped within a pixel's fall.
    """
    up, start = mover.settings.up, mover.shape.pose.position
    if slope.is_drawn:
        depth = pixel_depth(hit.body, up)
        fall = scaled(up, -3 * depth / (1 - dot(slope.normal, up) * dot(slope.normal, up) + EPSILON))
        return hit.distance <= TOLERANCE and dot(sub(start, look_ahead(mover, start, fall)), up) <= depth + TOLERANCE
    mover.shape.pose.position = place
    step = free_step(mover, scaled(up, -GROUND_PROBE), slope.normal)
    mover.shape.pose.position = start
    return step.x == 0 and step.y == 0
