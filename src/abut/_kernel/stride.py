"""A character's own move: slide, step up whatever low thing stopped it, and come down onto the floor."""

from __future__ import annotations

import cython
from cython import address, bint, declare, pointer
from cython.cimports.abut._kernel.extent import extent
from cython.cimports.abut._kernel.ray import cast_ray
from cython.cimports.abut._kernel.slide import MAX_LEGS, free_step, impact_at, record_impact, slide
from cython.cimports.abut._kernel.stance import FLOOR, LEDGE, WALL, footing_of, highest_step, is_low_step
from cython.cimports.abut._kernel.strike import Strike, no_strike
from cython.cimports.abut._kernel.sweep import Sweep, settle
from cython.cimports.abut._kernel.tolerances import INSET, NOISE, PROBE, TOLERANCE
from cython.cimports.abut._kernel.trip import Trip, arrive, arrive_at_strike, strike_ahead
from cython.cimports.abut._kernel.vec import Path, Vec, along, dot, negated, path_of, scaled, sub


def stride(trip: pointer[Trip], delta: Vec, was_on_floor: bint) -> Strike:
    """Gives the floor that it ends on, or no strike."""
    stance = trip.stance
    start = trip.figure.pose.position
    lift = dot(delta, stance.up)
    slide(trip, delta, 1, True)
    held_up = met_footing(trip, FLOOR, LEDGE)
    if lift > NOISE or not (was_on_floor or held_up):
        return come_down(trip, 0, 0)
    if stance.step_height > 0 and climb_steps(trip, start, dot(delta, stance.side)):
        held_up = True
    # A floor took up the fall only while it was underfoot: past a crest or an edge, the fall is still owed.
    risen = dot(sub(trip.figure.pose.position, start), stance.up)
    return come_down(trip, risen - lift if held_up else 0, risen + stance.snap if stance.snap > 0 else 0)


def met_footing(trip: pointer[Trip], least: cython.int, most: cython.int) -> bool:
    index: cython.Py_ssize_t = 0
    while index < trip.impacts.count and not least <= impact_at(trip, index).footing <= most:
        index += 1
    return index < trip.impacts.count


def climb_steps(trip: pointer[Trip], start: Vec, sideways: float) -> bool:
    """Steps up and walks on until the sideways part of the move is spent. False if it climbed nothing."""
    side = trip.stance.side
    for steps in range(MAX_LEGS):
        left = sideways - dot(sub(trip.figure.pose.position, start), side)
        if left * sideways <= TOLERANCE * abs(sideways) or not climb_step(trip, left):
            return steps > 0
        forget_walls(trip)
        left = sideways - dot(sub(trip.figure.pose.position, start), side)
        if left * sideways > TOLERANCE * abs(sideways):
            slide(trip, scaled(side, sideways), left / sideways, True)
    return True


def climb_step(trip: pointer[Trip], sideways: float) -> bool:
    """Rises by the whole step height; or, if there is no room for that, only to the top of what is in the way."""
    if step_up(trip, sideways, trip.stance.step_height):
        return True
    rise = height_ahead(trip, sideways)
    return 0 < rise < trip.stance.step_height and step_up(trip, sideways, rise)


def height_ahead(trip: pointer[Trip], sideways: float) -> float:
    """How far above the foot the top of the obstacle ahead is, by a ray dropped just past its face; or 0."""
    stance = trip.stance
    ahead = scaled(stance.side, 1 if sideways > 0 else -1)
    sweep = declare(Sweep)
    if not strike_ahead(trip, Path(ahead, abs(sideways)), address(sweep)):
        return 0
    settle(address(trip.figure), address(trip.obstacles), address(sweep))
    above_foot = dot(sweep.strike.point, stance.up) + extent(address(trip.figure), negated(stance.up))
    start = along(along(sweep.strike.point, ahead, INSET), stance.up, stance.step_height - above_foot)
    top = cast_ray(sweep.strike.body, start, Path(negated(stance.up), stance.step_height), stance.step_height)
    return max(stance.step_height - top.distance, 0.0)


def step_up(trip: pointer[Trip], sideways: float, rise: float) -> bool:
    """Up, along and down. It stays where it was unless it gets on, and lands on something that it may stand on."""
    stance = trip.stance
    before = trip.figure.pose.position
    highest = highest_step(stance, address(trip.figure))
    raised = go_straight(trip, scaled(stance.up, rise))
    sweep = declare(Sweep)
    if go_straight(trip, scaled(stance.side, sideways)) > TOLERANCE:
        if not strike_below(trip, raised, address(sweep)):
            if arrive(trip, along(trip.figure.pose.position, stance.up, -raised)):
                return True
        elif arrive_at_strike(trip, address(sweep)):
            footing = footing_of(stance, address(trip.figure), address(sweep.strike))
            if footing <= LEDGE and is_low_step(stance, address(trip.figure), address(sweep.strike), highest):
                stance.support = dot(sweep.strike.point, stance.up)
                return True
    trip.figure.pose.position = before
    return False


def go_straight(trip: pointer[Trip], delta: Vec) -> float:
    """Moves up to the first blocker, and gives the distance gone."""
    path = path_of(delta)
    sweep = declare(Sweep)
    distance = sweep.strike.distance if strike_ahead(trip, path, address(sweep)) else path.length
    return distance if arrive(trip, along(trip.figure.pose.position, path.direction, distance)) else 0


def forget_walls(trip: pointer[Trip]) -> None:
    """What stopped the move so far was a step."""
    kept: cython.Py_ssize_t = 0
    for index in range(trip.impacts.count):
        if impact_at(trip, index).footing != WALL:
            impact_at(trip, kept)[0] = impact_at(trip, index)[0]
            kept += 1
    trip.impacts.count = kept


def come_down(trip: pointer[Trip], fall: float, snap: float) -> Strike:
    """Falls by `fall` in any case, and by up to `snap` if that finds a floor."""
    sweep = declare(Sweep)
    if land_within(trip, max(fall, snap, 0.0), address(sweep)):
        return sweep.strike
    if fall > NOISE:
        slide(trip, scaled(trip.stance.up, -fall), 1, True)
        if land_within(trip, 0, address(sweep)):
            return sweep.strike
    return no_strike()


def strike_below(trip: pointer[Trip], reach: float, sweep: pointer[Sweep]) -> bool:
    """Looks a little farther than `reach`, since a strike needs room to sink."""
    if not strike_ahead(trip, Path(negated(trip.stance.up), reach + PROBE), sweep):
        return False
    if sweep.strike.distance > reach + TOLERANCE:
        return False
    settle(address(trip.figure), address(trip.obstacles), sweep)
    return True


def land_within(trip: pointer[Trip], reach: float, sweep: pointer[Sweep]) -> bool:
    if not strike_below(trip, reach, sweep):
        return False
    landed = trip.figure
    landed.pose.position = along(landed.pose.position, sweep.path.direction, sweep.strike.distance)
    footing = footing_of(trip.stance, address(landed), address(sweep.strike))
    if footing > LEDGE and not (sweep.strike.distance <= TOLERANCE and is_wedged(trip)):
        return False
    if sweep.strike.distance > NOISE:
        if not arrive_at_strike(trip, sweep):
            return False
        record_impact(trip, address(sweep.strike), 1)
    if footing != FLOOR:
        sweep.strike.normal = trip.stance.up
    return True


def is_wedged(trip: pointer[Trip]) -> bool:
    """Whether steep surfaces hold it so that it cannot slide down. It stands there, or it could never jump out."""
    step = free_step(trip, scaled(trip.stance.up, -PROBE))
    return step.x == 0 and step.y == 0
