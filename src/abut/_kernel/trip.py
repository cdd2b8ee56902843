"""One mover among a world's blockers: which are near, and how it gets to a place without sinking into them."""

from __future__ import annotations

import cython
from cython import NULL, address, declare, pointer, sizeof
from cython.cimports.abut._kernel.body import Body, Obstacles, solid_obstacles
from cython.cimports.abut._kernel.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.figure import loose_bounds, seen_from
from cython.cimports.abut._kernel.kind import figures_overlap
from cython.cimports.abut._kernel.lanes import lane_rect
from cython.cimports.abut._kernel.piece import gap_along
from cython.cimports.abut._kernel.push import push_out
from cython.cimports.abut._kernel.search import Filter, bodies_in, first_stretch, gather_along, gather_in, sort_bodies
from cython.cimports.abut._kernel.store import Store, tree_of
from cython.cimports.abut._kernel.sunk import Sunk, find_sunk
from cython.cimports.abut._kernel.sweep import Sweep, first_strike
from cython.cimports.abut._kernel.tolerances import INFINITY, LONGEST_LIFT, SLACK, TOLERANCE
from cython.cimports.abut._kernel.trig import turn_of
from cython.cimports.abut._kernel.trip import Trip
from cython.cimports.abut._kernel.turn import free_turn
from cython.cimports.abut._kernel.vec import (
    Path,
    Rect,
    Vec,
    add,
    along,
    clamped,
    norm,
    rect_around,
    rect_grown,
    rect_holds,
    rect_swept,
    rects_meet,
    scaled,
    sub,
)
from cython.cimports.libc.math import fmod


def trip_open(trip: pointer[Trip], store: pointer[Store], mover: pointer[Body]) -> None:
    """The store's index must be prepared."""
    trip.store = store
    trip.figure = mover.figure
    trip.filter = Filter(mover, mover.collides_with, False, True, True, NULL, 0)
    trip.stance = NULL
    trip.covered = Rect(Vec(INFINITY, INFINITY), Vec(-INFINITY, -INFINITY))
    buffer_open(address(trip.nearby))
    buffer_open(address(trip.chosen))
    buffer_open(address(trip.impacts))


def trip_failed(trip: pointer[Trip]) -> bool:
    """Whether memory ran out on the way, so that its outcome must be thrown away."""
    return trip.nearby.failed or trip.chosen.failed or trip.impacts.failed


def trip_close(trip: pointer[Trip]) -> None:
    buffer_close(address(trip.nearby))
    buffer_close(address(trip.chosen))
    buffer_close(address(trip.impacts))


def ignore_bodies(trip: pointer[Trip], bodies: pointer[Buffer]) -> None:
    """In place of those ignored so far. The list must stay as it is while it is in use."""
    if bodies.count > 0 or trip.filter.ignored_count > 0:
        sort_bodies(bodies_in(bodies), bodies.count)
        trip.filter.ignored = bodies_in(bodies)
        trip.filter.ignored_count = bodies.count
        trip.covered.low.x = INFINITY


def cover(trip: pointer[Trip], area: Rect) -> None:
    """Asks the index once for an area, so that the legs within it need not."""
    if not rect_holds(trip.covered, area):
        trip.covered = area
        gather_in(trip.store, area, address(trip.filter), address(trip.nearby))


def choose_in(trip: pointer[Trip], area: Rect) -> None:
    area = rect_grown(area, 2 * LONGEST_LIFT)
    cover(trip, area)
    trip.chosen.count = 0
    for index in range(trip.nearby.count):
        body = bodies_in(address(trip.nearby))[index]
        if rects_meet(area, lane_rect(tree_of(trip.store, body.tree).levels[0], body.lane)):
            buffer_append(address(trip.chosen), address(body), sizeof(cython.p_void))
    use_chosen(trip)


def use_chosen(trip: pointer[Trip]) -> None:
    bodies = bodies_in(address(trip.chosen))
    trip.obstacles = Obstacles(bodies, trip.chosen.count, True, trip.filter.ignored, trip.filter.ignored_count)


def look_around(trip: pointer[Trip], margin: float) -> None:
    choose_in(trip, rect_grown(loose_bounds(address(trip.figure)), margin))


def strike_ahead(trip: pointer[Trip], path: Path, sweep: pointer[Sweep]) -> bool:
    """Chooses the obstacles on a path, and finds the first. A long path is searched in growing stretches."""
    bounds = loose_bounds(address(trip.figure))
    reach = first_stretch(bounds)
    if path.length <= reach:
        choose_in(trip, rect_swept(bounds, scaled(path.direction, path.length)))
        return first_strike(address(trip.figure), address(trip.obstacles), path, sweep)
    while True:
        stretch = Path(path.direction, min(reach, path.length))
        gather_along(
            trip.store, rect_grown(bounds, 2 * LONGEST_LIFT), stretch, address(trip.filter), address(trip.chosen)
        )
        use_chosen(trip)
        struck = first_strike(address(trip.figure), address(trip.obstacles), path, sweep)
        if min(sweep.strike.distance, path.length) <= reach:
            return struck
        reach *= 8


def overlaps_solid(trip: pointer[Trip]) -> bool:
    """Among the chosen obstacles. One-way blockers are not solid."""
    for index in range(trip.obstacles.count):
        body = trip.obstacles.bodies[index]
        if not body.is_one_way and figures_overlap(address(trip.figure), address(body.figure)):
            return True
    return False


def is_blocked(trip: pointer[Trip]) -> bool:
    look_around(trip, 0)
    return overlaps_solid(trip)


def push_clear(trip: pointer[Trip], limit: float, also_solid: pointer[Buffer]) -> bool:
    """Pushes the mover out of solid blockers, and the listed one-way ones. If that fails, it stays."""
    look_around(trip, limit)
    solids = solid_obstacles(trip.obstacles.bodies, 0)
    for index in range(trip.obstacles.count):
        body = trip.obstacles.bodies[index]
        if not body.is_one_way or (also_solid != NULL and is_listed(also_solid, body)):
            solids.bodies[solids.count] = body
            solids.count += 1
    trip.obstacles = solids
    push = Vec(0, 0)
    if not push_out(address(trip.figure), address(solids), limit + SLACK, address(push)):
        return False
    return arrive(trip, add(trip.figure.pose.position, push))


def is_listed(bodies: pointer[Buffer], body: pointer[Body]) -> bool:
    index: cython.Py_ssize_t = 0
    while index < bodies.count and bodies_in(bodies)[index] != body:
        index += 1
    return index < bodies.count


def arrive(trip: pointer[Trip], position: Vec) -> bool:
    """Goes to a place on the chosen path. Long slides creep inward, so a depth past SKIN is lifted out.

    The rounded position is what is checked. If it is Overlapping after all, the mover stays, and this is False.
    """
    before = trip.figure.pose.position
    trip.figure.pose.position = position
    sunk = declare(Sunk)
    if not find_sunk(address(trip.figure), Vec(0, 0), address(trip.obstacles), 0, address(sunk)):
        return True
    # A lift that would undo the move, as in a very narrow wedge, is made only if it must be.
    lift_out(trip, clamped(norm(sub(position, before)) / 2, 4 * TOLERANCE, LONGEST_LIFT))
    if overlaps_solid(trip):
        lift_out(trip, LONGEST_LIFT)
        if overlaps_solid(trip):
            trip.figure.pose.position = before
            return False
    return True


def lift_out(trip: pointer[Trip], limit: float) -> None:
    lift = Vec(0, 0)
    if push_out(address(trip.figure), address(trip.obstacles), limit, address(lift)):
        trip.figure.pose.position = add(trip.figure.pose.position, lift)


def arrive_at_strike(trip: pointer[Trip], sweep: pointer[Sweep]) -> bool:
    """For a settled strike. Against an upright side it rounds so that whole numbers stay whole."""
    strike = address(sweep.strike)
    if strike.distance == 0:
        return True
    position = along(trip.figure.pose.position, sweep.path.direction, strike.distance)
    if strike.normal.x == 0 or strike.normal.y == 0:
        sweep.pair.a.pose.position = Vec(0, 0)
        sweep.pair.b.pose.position = sub(strike.body.figure.pose.position, position)
        gap = gap_along(address(sweep.pair.a), address(sweep.pair.b), strike.normal)
        if abs(gap) < SLACK:
            position = along(position, strike.normal, -gap)
    return arrive(trip, position)


def turn_freely(trip: pointer[Trip], angle: float, degrees: float) -> float:
    """How much of a turn from `angle` the blockers allow."""
    centered = seen_from(address(trip.figure), trip.figure.pose.position)
    bounds = loose_bounds(address(centered))
    reach = norm(Vec(max(-bounds.low.x, bounds.high.x), max(-bounds.low.y, bounds.high.y)))
    choose_in(trip, rect_around(trip.figure.pose.position, Vec(reach, reach)))
    if degrees == 0 or overlaps_solid(trip):
        return 0
    turned = free_turn(address(trip.figure), address(trip.obstacles), fmod(angle, 360), degrees)
    trip.figure.pose.turn = turn_of(angle + turned)
    return 0 if overlaps_solid(trip) else turned
