"""One move of a character in a world that has changed since its last: ride the floor, get clear, then stride."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer, sizeof
from cython.cimports.abut._kernel.body import Body, Obstacles, lone_obstacle, on_solid_side, solid_obstacles
from cython.cimports.abut._kernel.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.contact import find_meeting
from cython.cimports.abut._kernel.extent import diagonal
from cython.cimports.abut._kernel.figure import arm_to, loose_bounds, to_local, to_world
from cython.cimports.abut._kernel.kind import figure_kind, figures_overlap
from cython.cimports.abut._kernel.push import push_out
from cython.cimports.abut._kernel.search import bodies_in
from cython.cimports.abut._kernel.slide import impact_at, slide
from cython.cimports.abut._kernel.stance import CEILING
from cython.cimports.abut._kernel.stride import stride
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.sweep import is_free
from cython.cimports.abut._kernel.tolerances import INFINITY, NOISE, OVERLAPPING, PROBE, SEPARATED, TOLERANCE, TOUCHING
from cython.cimports.abut._kernel.trip import (
    Trip,
    choose_in,
    cover,
    ignore_bodies,
    is_blocked,
    is_listed,
    look_around,
    push_clear,
)
from cython.cimports.abut._kernel.vec import Rect, Vec, add, dot, norm, rect_grown, rect_half, rect_swept, scaled, sub
from cython.cimports.abut._kernel.walk import Ground, Walk
from cython.cimports.libc.math import isfinite


def walk(state: pointer[Walk], floor: pointer[Body], delta: Vec, drop_through: bint) -> None:
    """`floor` is the body that `state.ground` names, or NULL if the character is no longer attached to it."""
    trip = address(state.trip)
    held_back: bint = floor != NULL and ride(state, floor)
    cover(
        trip, rect_grown(surroundings(state), min(norm(delta), rect_half(loose_bounds(address(trip.figure))).x) + 0.1)
    )
    state.stuck = not get_clear(state, held_back)
    if state.stuck:
        state.ground.id = floor.id if floor != NULL else -1
        note_crush(state)
        return
    trip.impacts.count = 0
    let_go(state, drop_through, floor == NULL and dot(delta, state.stance.up) <= 0)
    on_floor: bint = floor != NULL and not is_listed(address(state.dropped), floor)
    state.stance.support = -INFINITY
    if on_floor:
        state.stance.support = dot(to_world(address(floor.figure.pose), state.ground.anchor), state.stance.up)
    trip.stance = address(state.stance)
    landing = stride(trip, delta, on_floor)
    state.ground = ground_at(address(landing))
    note_cleared(state)


def ride(state: pointer[Walk], floor: pointer[Body]) -> bool:
    """Follows the anchor's motion. True if a blocker held the character back."""
    trip = address(state.trip)
    ground = address(state.ground)
    arm = arm_to(address(floor.figure.pose), ground.anchor)
    motion = add(sub(floor.figure.pose.position, ground.position), sub(arm, ground.arm))
    carry = add(motion, ground.owed)
    if not 0 < norm(carry) < 1e10:
        return False
    # The floor, and whatever has moved into the character with it, cannot be in the way.
    passed = declare(Buffer)
    buffer_open(address(passed))
    buffer_append(address(passed), address(floor), sizeof(cython.p_void))
    look_around(trip, 0)
    for index in range(trip.obstacles.count):
        if figures_overlap(address(trip.figure), address(trip.obstacles.bodies[index].figure)):
            buffer_append(address(passed), address(trip.obstacles.bodies[index]), sizeof(cython.p_void))
    ignore_bodies(trip, address(passed))
    goal = add(trip.figure.pose.position, carry)
    slide(trip, carry, 1, True)
    passed.count = 0
    ignore_bodies(trip, address(passed))
    trip.nearby.failed = trip.nearby.failed or passed.failed
    buffer_close(address(passed))
    ground.position = floor.figure.pose.position
    ground.arm = arm
    ground.owed = sub(goal, trip.figure.pose.position)
    return norm(ground.owed) > TOLERANCE


def get_clear(state: pointer[Walk], held_back: bint) -> bool:
    """False for a crush. A character that its floor squeezes may slip aside, but never down through it."""
    trip = address(state.trip)
    keep_risen(state)
    blocked = is_blocked(trip)
    if not blocked and state.cleared.count == 0:
        return True
    before = trip.figure.pose.position
    limit = diagonal(address(trip.figure))
    for attempt in range(2 if state.cleared.count > 0 and blocked else 1):
        if push_clear(trip, limit, address(state.cleared) if attempt == 0 else NULL):
            after = trip.figure.pose.position
            trip.figure.pose.position = before
            sinks: bint = held_back and dot(sub(after, before), state.stance.up) < -NOISE
            if not state.settled or (not sinks and is_fair_push(trip, sub(after, before))):
                trip.figure.pose.position = after
                return True
    return not blocked


def is_fair_push(trip: pointer[Trip], push: Vec) -> bool:
    """Whether a push goes the way that the intruders press, and through none of the other chosen obstacles."""
    pressing = solid_obstacles(trip.obstacles.bodies, 0)
    for index in range(trip.obstacles.count):
        body = trip.obstacles.bodies[index]
        alone = lone_obstacle(address(body))
        if figures_overlap(address(trip.figure), address(body.figure)):
            pressing.bodies[pressing.count] = body
            pressing.count += 1
        elif not is_free(address(trip.figure), address(alone), push, norm(push)):
            return False
    pressure = Vec(0, 0)
    push_out(address(trip.figure), address(pressing), INFINITY, address(pressure))
    return dot(push, pressure) >= 0.5 * dot(pressure, pressure)


def note_crush(state: pointer[Walk]) -> None:
    """What held the character back is a ceiling if it faces down, and otherwise stays a wall."""
    for index in range(state.trip.impacts.count):
        impact = impact_at(address(state.trip), index)
        if dot(impact.normal, state.stance.up) <= -state.stance.least_rise:
            impact.footing = CEILING


def surroundings(state: pointer[Walk]) -> Rect:
    """Where a one-way platform could be that rises into the character before its next move."""
    bounds = loose_bounds(address(state.trip.figure))
    size = rect_half(bounds).x + rect_half(bounds).y
    return rect_swept(rect_grown(bounds, size / 4), scaled(state.stance.up, -2 * size))


def keep_risen(state: pointer[Walk]) -> None:
    """Of the one-way blockers that it was clear of, keeps those whose solid side has since moved into it."""
    bodies = bodies_in(address(state.cleared))
    kept: cython.Py_ssize_t = 0
    for index in range(state.cleared.count):
        body = bodies[index]
        if body.is_one_way and figures_overlap(address(state.trip.figure), address(body.figure)):
            meeting = find_meeting(address(state.trip.figure), body)
            if meeting.kind == OVERLAPPING and on_solid_side(body, meeting.normal):
                bodies[kept] = body
                kept += 1
    state.cleared.count = kept


def let_go(state: pointer[Walk], drop_through: bint, falling: bint) -> None:
    """A dropped floor is ignored while the character is Touching it, or is falling after it."""
    trip = address(state.trip)
    bodies = bodies_in(address(state.dropped))
    kept: cython.Py_ssize_t = 0
    for index in range(state.dropped.count):
        kind = figure_kind(address(trip.figure), address(bodies[index].figure))
        if bodies[index].is_one_way and (kind == TOUCHING or (kind == SEPARATED and falling)):
            bodies[kept] = bodies[index]
            kept += 1
    state.dropped.count = kept
    if drop_through:
        look_around(trip, 0)
        for index in range(trip.obstacles.count):
            body = trip.obstacles.bodies[index]
            alone = Obstacles(address(body), 1, True, NULL, 0)
            if not body.is_one_way or is_listed(address(state.dropped), body):
                continue
            if not is_free(address(trip.figure), address(alone), scaled(state.stance.up, -PROBE), 2 * TOLERANCE):
                buffer_append(address(state.dropped), address(body), sizeof(cython.p_void))
    ignore_bodies(trip, address(state.dropped))


def note_cleared(state: pointer[Walk]) -> None:
    trip = address(state.trip)
    choose_in(trip, surroundings(state))
    state.cleared.count = 0
    for index in range(trip.obstacles.count):
        body = trip.obstacles.bodies[index]
        if body.is_one_way and not figures_overlap(address(trip.figure), address(body.figure)):
            buffer_append(address(state.cleared), address(body), sizeof(cython.p_void))


def ground_at(floor: pointer[Strike]) -> Ground:
    zero = Vec(0, 0)
    if floor.body == NULL:
        return Ground(-1, zero, zero, zero, zero, zero)
    pose = address(floor.body.figure.pose)
    anchor = to_local(pose, floor.point)
    if not (isfinite(anchor.x) and isfinite(anchor.y)):  # a scale too small to divide by
        anchor = pose.origin
    return Ground(floor.body.id, anchor, pose.position, arm_to(pose, anchor), zero, floor.normal)
