"""One move of a character in a world that has changed since its last: ride the floor, get clear, then stride."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer, sizeof
from cython.cimports.abut._kernel.body import Body, Obstacles, on_solid_side
from cython.cimports.abut._kernel.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.contact import find_meeting
from cython.cimports.abut._kernel.extent import diagonal
from cython.cimports.abut._kernel.figure import arm_to, loose_bounds, to_local, to_world
from cython.cimports.abut._kernel.kind import figure_kind, figures_overlap
from cython.cimports.abut._kernel.search import bodies_in
from cython.cimports.abut._kernel.slide import slide
from cython.cimports.abut._kernel.stride import stride
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.sweep import is_free
from cython.cimports.abut._kernel.tolerances import INFINITY, NOISE, OVERLAPPING, TOLERANCE, TOUCHING
from cython.cimports.abut._kernel.trip import cover, ignore_bodies, is_blocked, is_listed, look_around, push_clear
from cython.cimports.abut._kernel.vec import Vec, add, dot, norm, rect_grown, rect_half, scaled, sub
from cython.cimports.abut._kernel.walk import Ground, Walk
from cython.cimports.libc.math import isfinite


def walk(state: pointer[Walk], floor: pointer[Body], delta: Vec, drop_through: bint) -> None:
    """`floor` is the body that `state.ground` names, or NULL if the character is no longer attached to it."""
    trip = address(state.trip)
    squeeze = ride(state, floor) if floor != NULL else INFINITY
    bounds = loose_bounds(address(trip.figure))
    size = rect_half(bounds).x + rect_half(bounds).y
    cover(trip, rect_grown(bounds, min(norm(delta), size) + size / 2))
    state.stuck = not get_clear(state, squeeze)
    if state.stuck:
        state.ground.id = floor.id if floor != NULL else -1
        return
    trip.impacts.count = 0
    let_go(state, drop_through)
    on_floor: bint = floor != NULL and not is_listed(address(state.dropped), floor)
    state.stance.support = -INFINITY
    if on_floor:
        state.stance.support = dot(to_world(address(floor.figure.pose), state.ground.anchor), state.stance.up)
    trip.stance = address(state.stance)
    landing = stride(trip, delta, on_floor)
    state.ground = ground_at(address(landing))
    note_cleared(state)


def ride(state: pointer[Walk], floor: pointer[Body]) -> float:
    """Follows the anchor's motion. Gives how far the character may be squeezed aside if a blocker held it back."""
    trip = address(state.trip)
    ground = address(state.ground)
    arm = arm_to(address(floor.figure.pose), ground.anchor)
    motion = add(sub(floor.figure.pose.position, ground.position), sub(arm, ground.arm))
    carry = add(motion, ground.owed)
    if not 0 < norm(carry) < 1e10:
        return INFINITY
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
    return 4 * norm(motion) if norm(ground.owed) > TOLERANCE else INFINITY


def get_clear(state: pointer[Walk], squeeze: float) -> bool:
    """False for a crush. A character squeezed by its floor may slip aside, but never down through it."""
    trip = address(state.trip)
    keep_risen(state)
    blocked = is_blocked(trip)
    if not blocked and state.cleared.count == 0:
        return True
    before = trip.figure.pose.position
    limit = min(diagonal(address(trip.figure)), squeeze)
    freed = push_clear(trip, limit, address(state.cleared))
    if not freed and state.cleared.count > 0:
        freed = not blocked or push_clear(trip, limit, NULL)
    if freed and squeeze < INFINITY and dot(sub(trip.figure.pose.position, before), state.stance.up) < -NOISE:
        trip.figure.pose.position = before
        return not blocked
    return freed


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


def let_go(state: pointer[Walk], drop_through: bint) -> None:
    """A dropped floor is ignored for as long as the character is Touching it."""
    trip = address(state.trip)
    bodies = bodies_in(address(state.dropped))
    kept: cython.Py_ssize_t = 0
    for index in range(state.dropped.count):
        if bodies[index].is_one_way and figure_kind(address(trip.figure), address(bodies[index].figure)) == TOUCHING:
            bodies[kept] = bodies[index]
            kept += 1
    state.dropped.count = kept
    if drop_through:
        look_around(trip, 0)
        for index in range(trip.obstacles.count):
            body = trip.obstacles.bodies[index]
            alone = Obstacles(address(body), 1, True)
            if not body.is_one_way or is_listed(address(state.dropped), body):
                continue
            if not is_free(address(trip.figure), address(alone), scaled(state.stance.up, -0.01), 2 * TOLERANCE):
                buffer_append(address(state.dropped), address(body), sizeof(cython.p_void))
    ignore_bodies(trip, address(state.dropped))


def note_cleared(state: pointer[Walk]) -> None:
    trip = address(state.trip)
    half = rect_half(loose_bounds(address(trip.figure)))
    look_around(trip, 0.45 * (half.x + half.y))  # within what the move has covered already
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
