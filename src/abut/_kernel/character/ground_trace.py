"""The way over the ground that a walk stands for, which is the way that `sense` follows.

A fast walk flies over what it steps onto or snaps down to. So it is walked again in strides of half the character's
width, and that path takes its place if it ends where the walk did.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import GROUND_PROBE, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, clamped, dot, negated, norm, scaled, sub
from cython.cimports.abut._kernel.character.steps import walk
from cython.cimports.abut._kernel.midphase.support import width_along
from cython.cimports.abut._kernel.mover.mover import Mover, Waypoint, append_bodies, go_straight, mark_path, mover_open
from cython.cimports.abut._kernel.mover.slide import MAX_LEGS
from cython.cimports.abut._kernel.mover.trial import close_on_trial
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.libc.math import ceil


def trace_ground(walker: pointer[Mover], floor: pointer[Body], first: cython.Py_ssize_t) -> None:
    """For a walk from floor to floor, whose path starts at the waypoint `first`."""
    side, waypoints = walker.settings.side, cast(pointer[Waypoint], walker.path.items)
    if walker.path.failed or not has_upright_leg(walker, first):
        return
    start, end = waypoints[first].position, walker.shape.pose.position
    width = width_along(address(walker.shape), side)
    sideways = dot(sub(end, start), side)
    strides = cast(cython.int, clamped(ceil(2 * abs(sideways) / width), 1, MAX_LEGS))
    mover, path = declare(Mover), declare(Buffer)
    buffer_open(address(path))
    mover_open(address(mover), walker.store, walker.body)
    mover.trial, mover.filter, mover.character = walker.trial, walker.filter, walker.character
    mover.footing, mover.passes_riders, mover.path = walker.footing, walker.passes_riders, address(path)
    mover.shape.pose.position = start
    append_bodies(address(mover.passed), address(walker.passed))
    walk_in_strides(address(mover), floor, scaled(side, sideways / strides), strides)
    if norm(sub(mover.shape.pose.position, end)) <= GROUND_PROBE:
        walker.path.count = first + 1
        for index in range(path.count):
            buffer_append(walker.path, address(cast(pointer[Waypoint], path.items)[index]), sizeof(Waypoint))
    walker.path.failed = walker.path.failed or path.failed
    close_on_trial(mover.trial, address(mover))
    buffer_close(address(path))


def has_upright_leg(walker: pointer[Mover], first: cython.Py_ssize_t) -> bool:
    """Whether the walk went straight up or down somewhere, as it does at a step or a snap."""
    waypoints, settings = cast(pointer[Waypoint], walker.path.items), walker.settings
    for index in range(first + 1, walker.path.count):
        leg = sub(waypoints[index].position, waypoints[index - 1].position)
        if abs(dot(leg, settings.up)) > TOLERANCE and abs(dot(leg, settings.side)) <= TOLERANCE:
            return True
    return False


def walk_in_strides(mover: pointer[Mover], floor: pointer[Body], stride: Vec, count: cython.int) -> None:
    """After a drop it also goes back to the foot of what it dropped from. The fractions follow the strides."""
    settings = address(mover.character.settings)
    index: cython.int
    for index in range(count):
        first, before = mover.path.count, mover.shape.pose.position
        floor, mover.hits.count = walk(mover, floor, stride, settings.snap).hit.body, 0
        landed = mover.shape.pose.position
        if dot(sub(landed, before), settings.up) < -TOLERANCE and go_straight(mover, negated(stride)) > 0:
            mark_path(mover, 1)
            mover.shape.pose.position = landed
            mark_path(mover, 1)
        waypoints = cast(pointer[Waypoint], mover.path.items)
        for place in range(first, mover.path.count):
            waypoints[place].fraction = (index + waypoints[place].fraction) / count
