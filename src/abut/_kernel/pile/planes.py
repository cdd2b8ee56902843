"""Shifting groups so that the planes between them hold, and a driver gains as much as it can.

The solver sees no shape and no world. It keeps a base at which every plane holds, and each step starts from what the
groups wish for and retreats toward the base (`retreat`). So every answer is sound, and a poor wish only costs gain.

1. Follow. The groups wish for their own motion. If the driver then gains all, that is the answer.
2. Yield. They wish to get out of its way: first by their guesses, and then by better ones (`guesses`).
3. Settle. They wish to be where they would be unpushed, so that none goes farther than it must.
4. Follow again, since carriers may have been pushed.
"""

from __future__ import annotations

import cython
from cython import address, pointer
from cython.cimports.abut._kernel.base.vec import Vec, mul_add, same_vector, scaled, sub
from cython.cimports.abut._kernel.pile.guesses import improve_guesses
from cython.cimports.abut._kernel.pile.planes import FIXED, NO_PLANE, PlaneSystem, is_broken
from cython.cimports.abut._kernel.pile.retreat import rebase, retreat, take_up_slack

# How often the guesses are improved, for as long as each time wins this share of the gain that is missing.
MAX_YIELDS = cython.declare(cython.int, 3)
WORTHWHILE_GAIN = cython.declare(cython.double, 0.1)
# A rough guess falls short in places, so the groups wish for this many times as much. Settling takes back the excess.
WISH_FACTOR = cython.declare(cython.double, 2)


def solve_planes(system: pointer[PlaneSystem]) -> None:
    """Gives each group its `shift`, and the system its `gain`. The work is linear in the planes."""
    link_planes(system)
    start_over(system)
    follow(system, 1)
    if system.gain == 1:
        return
    index: cython.int
    for index in range(system.group_count):
        system.groups[index].unpushed = system.groups[index].shift
    start_over(system)
    yield_to_driver(system)
    mark_binding(system)
    settle(system)
    if has_riders(system):
        follow(system, system.gain)


def link_planes(system: pointer[PlaneSystem]) -> None:
    """Threads each group's planes into a list."""
    index: cython.int
    for index in range(system.group_count):
        system.groups[index].first_plane = NO_PLANE
    for index in range(system.plane_count):
        plane = address(system.planes[index])
        back, front = address(system.groups[plane.back]), address(system.groups[plane.front])
        plane.is_binding, plane.next_of_back, plane.next_of_front = False, back.first_plane, front.first_plane
        back.first_plane = front.first_plane = index


def start_over(system: pointer[PlaneSystem]) -> None:
    index: cython.int
    for index in range(system.group_count):
        system.groups[index].shift = Vec(0, 0)
    system.gain = 0
    rebase(system)


def follow(system: pointer[PlaneSystem], gain: float) -> None:
    """A group that is held back pushes no other."""
    index: cython.int
    for index in range(1, system.group_count):
        group = address(system.groups[index])
        group.wish, group.leader = scaled(group.own, gain), group.carrier
    retreat(system, gain, True)


def yield_to_driver(system: pointer[PlaneSystem]) -> None:
    yield_by_guesses(system, 1)
    _attempt: cython.int
    for _attempt in range(MAX_YIELDS):
        earlier = system.gain
        if earlier == 1:
            return
        improve_guesses(system)
        yield_by_guesses(system, WISH_FACTOR)
        if system.gain - earlier < WORTHWHILE_GAIN * (1 - earlier):
            return


def yield_by_guesses(system: pointer[PlaneSystem], factor: float) -> None:
    index: cython.int
    for index in range(1, system.group_count):
        group = address(system.groups[index])
        group.wish, group.leader = mul_add(group.base, sub(group.guess, group.base), factor), FIXED
    retreat(system, 1, False)


def mark_binding(system: pointer[PlaneSystem]) -> None:
    gain, system.gain = system.gain, 1
    index: cython.int
    for index in range(system.plane_count):
        plane = address(system.planes[index])
        plane.is_binding = plane.rate > 0 and is_broken(system, plane)
    system.gain = gain


def settle(system: pointer[PlaneSystem]) -> None:
    index: cython.int
    for index in range(1, system.group_count):
        group = address(system.groups[index])
        group.wish = scaled(group.unpushed, system.gain)
    retreat(system, system.gain, True)
    take_up_slack(system)


def has_riders(system: pointer[PlaneSystem]) -> bool:
    index: cython.int
    for index in range(1, system.group_count):
        group = address(system.groups[index])
        if group.carrier != FIXED or not same_vector(group.own, Vec(0, 0)):
            return True
    return False
