"""From the shifts that the groups wish for to shifts at which every plane holds.

A group on a broken plane takes the point nearest its wish that its planes allow, given its neighbours' present shifts.
It is never asked to go back past its base, so where two clash, the one that is closing on the other gives way. The
neighbours on the planes that are still broken are queued in turn. A group that keeps being revised has its wish
halved toward its base each time, and ends there, where it breaks nothing. That bounds the work for each plane.
"""

from __future__ import annotations

import cython
from cython import address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON
from cython.cimports.abut._kernel.base.vec import Vec, add, dot, mul_add, negated, same_vector, sub
from cython.cimports.abut._kernel.penetration.half_plane import HalfPlane, edge_of, narrow, nearest_on, shortfall
from cython.cimports.abut._kernel.pile.planes import (
    FIXED,
    NO_PLANE,
    ContactPlane,
    Limit,
    PlaneSystem,
    is_broken,
    least_slack,
    next_plane,
    other_group,
    slack_of,
)

# A group keeps its whole wish for this many revisions, and is at its base after twice as many.
FREE_REVISIONS = declare(cython.int, 8)
# A lower gain takes room from the groups that follow a receding blocker, which can lower it again, this many times.
MAX_LOWERINGS = declare(cython.int, 4)


def retreat(system: pointer[PlaneSystem], gain: float, outward: bint) -> None:
    """The driver wishes for `gain`. The groups are first visited from it `outward`, or from the far end inward."""
    system.gain = gain
    grant_wishes(system)
    index: cython.int
    for index in range(system.plane_count):
        plane = address(system.planes[index])
        if is_broken(system, plane):
            system.groups[plane.back].is_troubled = system.groups[plane.front].is_troubled = True
    for index in range(1, system.group_count):
        place: cython.int = index if outward else system.group_count - index
        if system.groups[place].is_troubled:
            enqueue(system, place)
    _lowering: cython.int
    for _lowering in range(MAX_LOWERINGS):
        while system.first_queued != FIXED:
            revise(system, dequeue(system))
        if not lower_gain(system):
            rebase(system)
            return
    for index in range(1, system.group_count):
        system.groups[index].shift = system.groups[index].base
    system.gain = system.base_gain


def take_up_slack(system: pointer[PlaneSystem]) -> None:
    """After a retreat. A group may have given way to one that then gave way itself, and so be able to go on again."""
    index: cython.int
    for index in range(1, system.group_count):
        group = address(system.groups[index])
        if not same_vector(group.shift, group.wish):
            group.shift = nearest_allowed(system, index, group.wish)
    rebase(system)


def rebase(system: pointer[PlaneSystem]) -> None:
    """Makes the present shifts the base."""
    system.base_gain = system.gain
    index: cython.int
    for index in range(system.group_count):
        system.groups[index].base = system.groups[index].shift
    for index in range(system.plane_count):
        system.planes[index].base_slack = slack_of(system, address(system.planes[index]))


def grant_wishes(system: pointer[PlaneSystem]) -> None:
    """Leaders come before their followers, in one walk from FIXED. A ring of leaders is left out of it."""
    index: cython.int
    for index in range(system.group_count):
        group = address(system.groups[index])
        group.first_follower, group.revisions, group.is_queued, group.is_troubled = FIXED, 0, False, False
    for index in range(1, system.group_count):
        group = address(system.groups[index])
        group.shift = group.wish
        if group.leader != FIXED:
            leader = address(system.groups[group.leader])
            group.next_follower, leader.first_follower = leader.first_follower, index
    system.first_queued = FIXED
    for index in range(1, system.group_count):
        if system.groups[index].leader == FIXED:
            enqueue_followers(system, index)
    while system.first_queued != FIXED:
        index = dequeue(system)
        group = address(system.groups[index])
        group.shift = add(group.wish, system.groups[group.leader].shift)
        enqueue_followers(system, index)


def enqueue(system: pointer[PlaneSystem], index: cython.int) -> None:
    group = address(system.groups[index])
    if index == FIXED or group.is_queued:
        return
    group.is_queued, group.next_queued = True, FIXED
    if system.first_queued == FIXED:
        system.first_queued = index
    else:
        system.groups[system.last_queued].next_queued = index
    system.last_queued = index


def dequeue(system: pointer[PlaneSystem]) -> cython.int:
    index = system.first_queued
    system.first_queued, system.groups[index].is_queued = system.groups[index].next_queued, False
    return index


def enqueue_followers(system: pointer[PlaneSystem], index: cython.int) -> None:
    follower = system.groups[index].first_follower
    while follower != FIXED:
        enqueue(system, follower)
        follower = system.groups[follower].next_follower


def revise(system: pointer[PlaneSystem], index: cython.int) -> None:
    group = address(system.groups[index])
    shift = nearest_allowed(system, index, present_wish(system, index))
    if same_vector(shift, group.shift):
        return
    group.shift = shift
    group.revisions += 1
    enqueue_followers(system, index)
    place = group.first_plane
    while place != NO_PLANE:
        plane = address(system.planes[place])
        if is_broken(system, plane):
            enqueue(system, other_group(plane, index))
        place = next_plane(plane, index)


def present_wish(system: pointer[PlaneSystem], index: cython.int) -> Vec:
    group = address(system.groups[index])
    wish = add(group.wish, system.groups[group.leader].shift)
    halvings: cython.int = group.revisions - FREE_REVISIONS
    if halvings <= 0:
        return wish
    return mul_add(group.base, sub(wish, group.base), 1.0 / (1 << halvings) if halvings < FREE_REVISIONS else 0)


def nearest_allowed(system: pointer[PlaneSystem], index: cython.int, wish: Vec) -> Vec:
    """By Seidel's method. The base is always allowed, so only rounding can leave no other answer."""
    nearest, place = wish, system.groups[index].first_plane
    count: cython.int = 0
    earlier: cython.int
    while place != NO_PLANE:
        limit = system.limits[count] = limit_on(system, address(system.planes[place]), index)
        if shortfall(limit.allowed, nearest) > limit.allowance:
            edge = edge_of(limit.allowed, wish)
            for earlier in range(count):
                if not narrow(address(edge), system.limits[earlier].allowed):
                    return system.groups[index].base
            nearest = nearest_on(address(edge))
        count += 1
        place = next_plane(address(system.planes[place]), index)
    return nearest


def limit_on(system: pointer[PlaneSystem], plane: pointer[ContactPlane], index: cython.int) -> Limit:
    """A group may close on a plane by the slack that the other group and the driver leave, if they leave any."""
    outward = plane.normal if plane.front == index else negated(plane.normal)
    other = address(system.groups[other_group(plane, index)])
    room = plane.base_slack - dot(outward, sub(other.shift, other.base)) - plane.rate * (system.gain - system.base_gain)
    allowed = HalfPlane(outward, dot(outward, system.groups[index].base) - max(room, 0.0))
    return Limit(allowed, max(min(room, 0.0) - least_slack(plane), EPSILON / 2))


def lower_gain(system: pointer[PlaneSystem]) -> bool:
    """Gives the driver the room that there is. True if that has broken planes, whose groups are then queued."""
    wished = system.gain
    index: cython.int
    for index in range(system.plane_count):
        plane = address(system.planes[index])
        if plane.rate > 0 and is_broken(system, plane):
            lacking = min(plane.base_slack, 0.0) - slack_of(system, plane)
            system.gain = max(system.gain - lacking / plane.rate, system.base_gain)
    for index in range(system.plane_count if system.gain < wished else 0):
        plane = address(system.planes[index])
        if plane.rate < 0 and is_broken(system, plane):
            enqueue(system, plane.back)
            enqueue(system, plane.front)
    return system.first_queued != FIXED
