"""How far a posed shape can turn about its position before a blocker stops it: a turning cast with no shift."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import ALLOWED_PENETRATION, INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, clamped
from cython.cimports.abut._kernel.cast.advancement import overlap_step
from cython.cimports.abut._kernel.cast.motion import Motion, core_reach, moment_at, motion_of, shape_at
from cython.cimports.abut._kernel.cast.one_way import one_way_stops
from cython.cimports.abut._kernel.cast.one_way_ledges import is_being_passed, piece_geometry
from cython.cimports.abut._kernel.cast.rotation_cast import MAX_PASSING_STEPS, OneWayTurn
from cython.cimports.abut._kernel.cast.turning_cast import TurningCast, first_sinking, motion_of_part
from cython.cimports.abut._kernel.cast.turning_hit import closing_time, find_deep_pair, resolve_turning_hit
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.midphase.cover_traversal import traverse_overlaps
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_overlap_traversal
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, lone_obstacle
from cython.cimports.abut._kernel.shape.compound import advance_part, parts_meeting
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import (
    Geometry,
    PosedShape,
    is_compound,
    is_convex,
    point_shape,
    world_radius,
)

# A turn takes only half the depth that is left, so that rounding its angle cannot make it Overlapping.
DEPTH_SHARE = declare(cython.double, 0.5)
# Degrees. The first turn may start inside a one-way blocker; the second meets all that a later one would.
TWO_TURNS = declare(cython.double, 720)


def cast_rotation(moving: pointer[PosedShape], obstacles: pointer[Obstacles], start: float, degrees: float) -> float:
    """The degrees that are free. The mover, at the angle `start`, is Overlapping no solid obstacle."""
    motion = motion_of(moving, Vec(0, 0), start, clamped(degrees, -TWO_TURNS, TWO_TURNS))
    if motion.top_speed == 0:  # a circle about its centre
        return degrees
    stop = INFINITY
    for index in range(obstacles.count):
        body = obstacles.bodies[index]
        if body.is_one_way:
            stop = turn_against_one_way(OneWayTurn(moving, obstacles, body, address(motion), stop, False))
        else:
            stop = min(stop, turn_against_solid(moving, body, address(motion), min(stop, 1.0)))
    return degrees if stop == INFINITY else stop * motion.turn


def turn_against_solid(
    moving: pointer[PosedShape], body: pointer[Body], motion: pointer[Motion], limit: float
) -> float:
    """The time at which the body stops the turn, or infinity if it does not by `limit`."""
    query = declare(TurningCast)
    query.motion, query.depth_share = motion[0], DEPTH_SHARE
    if not first_sinking(moving, body, address(query), limit):
        return INFINITY
    pair = declare(PiecePair)
    return closing_time(address(body.shape), address(query), address(pair))


def turn_against_one_way(turn: OneWayTurn) -> float:
    """Gives the new `stop`. A mover that passes through one ledge of a blocker meets each of its pieces anew."""
    turn_against_ledge(address(turn), turn.body)
    shape = address(turn.body.shape)
    if turn.has_entered and not is_convex(shape):
        geometry, traversal = declare(Geometry), declare(Traversal)
        reach = point_shape(address(geometry), turn.moving.pose.position)
        geometry.radius = core_reach(turn.moving) + world_radius(turn.moving)
        start_overlap_traversal(
            address(traversal), address(reach), shape, gap_bound, visit_turned_ledge, address(turn), 0
        )
        traverse_overlaps(address(traversal))
    return turn.stop


def visit_turned_ledge(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    turn = cast(pointer[OneWayTurn], traversal.query)
    geometry, ledge = piece_geometry(address(pair.b)), turn.body[0]
    ledge.shape.geometry = address(geometry)
    turn_against_ledge(turn, address(ledge))
    return False


def turn_against_ledge(turn: pointer[OneWayTurn], ledge: pointer[Body]) -> None:
    """The mover is by turns clear of the ledge, which is the blocker or a piece of it, and passing through it.

    While it is clear, a cast finds where it next meets the ledge, which either stops it or lets it in. While it is
    passing, it goes on for as long as the deepest pair of pieces surely stays together.
    """
    moving, motion, limit, time = turn.moving, turn.motion, min(turn.stop, 1.0), 0.0
    alone, query = lone_obstacle(address(ledge)), declare(TurningCast)
    passing: cython.bint = overlaps_body(moving, ledge)
    _: cython.int
    for _ in range(MAX_PASSING_STEPS):
        turn.has_entered |= passing
        if time >= limit:
            return
        if passing and (step := passing_step(moving, ledge, motion, time)) >= 0:
            time += step
            continue
        clear = shape_at(moving, moment_at(motion, time))
        query.motion, query.depth_share = motion[0], DEPTH_SHARE
        query.motion.start_angle += motion.turn * time
        if not first_sinking(address(clear), ledge, address(query), limit - time):
            return
        hit = resolve_turning_hit(address(clear), ledge, address(alone), address(query))
        closed = time + hit.distance / motion.top_speed
        arrived = shape_at(moving, moment_at(motion, closed))
        if one_way_stops(
            address(arrived), turn.obstacles, turn.body, address(query.pair.b), hit.point, hit.normal
        ) and (ledge == turn.body or not is_being_passed(address(arrived), turn.body, query.pair.b)):
            time = closed
            break
        time += query.time
        passing = True
    turn.stop = min(turn.stop, time)


def passing_step(moving: pointer[PosedShape], body: pointer[Body], motion: pointer[Motion], time: float) -> float:
    """How long after `time` the mover surely stays inside a body, or -1 if it is not inside then."""
    step = -1.0
    pair = declare(PiecePair)
    if is_compound(moving):
        walk = parts_meeting(moving, body)
        while advance_part(address(walk)):
            own = motion_of_part(motion, address(walk))
            step = max(step, passing_step(address(walk.shape), body, address(own), time))
    elif find_deep_pair(moving, address(body.shape), motion, time, ALLOWED_PENETRATION, address(pair)):
        step = overlap_step(address(pair), motion, separation(address(pair.a), address(pair.b)))
    return step
