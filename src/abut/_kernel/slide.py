"""Moving in straight legs along whatever blocks the way.

Each leg spends what is left of the original delta, never of the leg before, so no leg goes back against it
and nothing can shake in a corner.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer, sizeof
from cython.cimports.abut._kernel.buffer import buffer_append
from cython.cimports.abut._kernel.facets import Facets, add_slot_sides, touching_facets
from cython.cimports.abut._kernel.slide import MAX_LEGS, impact_at
from cython.cimports.abut._kernel.stance import LEDGE, WALL, footing_of, redirected
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.sweep import Sweep, is_free, settle
from cython.cimports.abut._kernel.tolerances import INFINITY, LONGEST_LIFT, NOISE, TOLERANCE
from cython.cimports.abut._kernel.trip import Impact, Trip, arrive, arrive_at_strike, strike_ahead
from cython.cimports.abut._kernel.vec import (
    Vec,
    add,
    cross,
    dot,
    norm,
    path_of,
    perpendicular,
    same_direction,
    scaled,
    share_of,
)


def slide(trip: pointer[Trip], delta: Vec, left: float, keep_sliding: bint) -> float:
    """Spends the share `left` of `delta`, from a start that is not Overlapping. Gives the share still unspent."""
    step = scaled(delta, left)
    aim = add(trip.figure.pose.position, step)
    sweep = declare(Sweep)
    for leg in range(MAX_LEGS):
        path = path_of(step)
        if path.length == 0:
            return 0
        if not strike_ahead(trip, path, address(sweep)):
            return 0 if arrive(trip, aim) else left
        settle(address(trip.figure), address(trip.obstacles), address(sweep))
        if not arrive_at_strike(trip, address(sweep)):
            break
        left *= 1 - share_of(path, sweep.strike.distance)
        footing = record_impact(trip, address(sweep.strike), 1 - left)
        if not keep_sliding:
            break
        stalled: bint = leg > 0 and sweep.strike.distance <= TOLERANCE
        step = next_step(trip, scaled(delta, left), address(sweep.strike), footing, stalled)
        if norm(step) < NOISE:
            break
        position = trip.figure.pose.position
        aim = Vec(steady(aim.x, position.x, step.x), steady(aim.y, position.y, step.y))
    return left


def steady(aim: float, position: float, step: float) -> float:
    """A coordinate that a surface did not deflect keeps its aim, free of the rounding of two legs."""
    return aim if step != 0 and abs(position + step - aim) < NOISE else position + step


def record_impact(trip: pointer[Trip], strike: pointer[Strike], fraction: float) -> cython.int:
    """Lists a strike, unless it is a surface just met and never left. Gives its footing."""
    footing: cython.int = WALL
    if trip.stance != NULL:
        footing = footing_of(trip.stance, address(trip.figure), strike)
        if footing <= LEDGE:
            trip.stance.support = dot(strike.point, trip.stance.up)
    for index in range(max(trip.impacts.count - 4, 0), trip.impacts.count):
        earlier = impact_at(trip, index)
        if strike.distance <= TOLERANCE and same_direction(earlier.normal, strike.normal):
            return footing
        fraction = max(fraction, earlier.fraction)
    impact = Impact(strike.body, fraction, strike.point, strike.normal, footing)
    buffer_append(address(trip.impacts), address(impact), sizeof(Impact))
    return footing


def next_step(trip: pointer[Trip], rest: Vec, strike: pointer[Strike], footing: cython.int, stalled: bint) -> Vec:
    if footing <= LEDGE:
        side = trip.stance.side
        sideways = dot(rest, side)
        if abs(sideways) < NOISE or (footing == LEDGE and sideways * dot(strike.normal, side) < 0):
            return Vec(0, 0)
        if footing == LEDGE and not stalled:
            return scaled(side, sideways)
    if strike.plain and not stalled:
        return redirected(trip.stance, rest, strike.normal)
    return free_step(trip, rest)


def free_step(trip: pointer[Trip], rest: Vec) -> Vec:
    """The way along the surfaces touched that keeps most of `rest`, or no step if none is free."""
    facets = declare(Facets)
    touching_facets(address(trip.figure), address(trip.obstacles), address(facets))
    step = best_free_step(trip, rest, address(facets), False)
    if step.x != 0 or step.y != 0:
        return step
    add_slot_sides(address(facets))
    return best_free_step(trip, rest, address(facets), True)


def best_free_step(trip: pointer[Trip], rest: Vec, facets: pointer[Facets], last_resort: bint) -> Vec:
    """Tries going straight on, and along each facet that opposes `rest`.

    A last resort may jam almost at once, as in a joint, or follow a facet that `rest` leads away from, as through
    a gap that fits exactly.
    """
    head_start = TOLERANCE if last_resort else LONGEST_LIFT
    if is_free(address(trip.figure), address(trip.obstacles), rest, head_start):
        return rest
    best = Vec(0, 0)
    best_progress = -INFINITY
    for index in range(facets.count):
        normal = facets.items[index].normal
        if dot(rest, normal) < 0:
            step = redirected(trip.stance, rest, normal)
        else:
            step = scaled(perpendicular(normal), cross(normal, rest) if last_resort else 0)
        is_better: bint = dot(step, rest) > best_progress and norm(step) >= NOISE
        if is_better and is_free(address(trip.figure), address(trip.obstacles), step, head_start):
            best = step
            best_progress = dot(step, rest)
    return best
