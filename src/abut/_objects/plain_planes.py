# cython: annotation_typing=False
"""The solver of piles on plain numbers, so that the tests can check it with no shapes and no world."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._base.arguments import point_tuple, read_number, read_point
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open, arena_take_zeros
from cython.cimports.abut._kernel.pile.planes import ContactPlane, Group, Limit, PlaneSystem, solve_planes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def solve(groups: list[Any], planes: list[Any]) -> tuple[float, list[Any]]:
    """Takes each group's (own, carrier, guess) and each plane's (back, front, normal, gap, rate).

    The groups are numbered from 1, and 0 is the fixed one. It gives the gain and all the shifts.
    """
    system, arena = declare(PlaneSystem), declare(Arena)
    groups, planes = list(groups), list(planes)
    arena_open(address(arena))
    try:
        system.group_count, system.plane_count = cast(cython.int, len(groups) + 1), cast(cython.int, len(planes))
        system.groups = cast(pointer[Group], arena_take_zeros(address(arena), len(groups) + 1, sizeof(Group)))
        system.planes = cast(pointer[ContactPlane], arena_take_zeros(address(arena), len(planes), sizeof(ContactPlane)))
        system.limits = cast(pointer[Limit], arena_take_zeros(address(arena), len(planes), sizeof(Limit)))
        if arena.failed:
            raise MemoryError
        fill_system(address(system), groups, planes)
        solve_planes(address(system))
        shifts = []
        for index in range(system.group_count):
            shifts.append(point_tuple(system.groups[index].shift))
        return system.gain, shifts
    finally:
        arena_close(address(arena))


def fill_system(system: pointer[PlaneSystem], groups: list[Any], planes: list[Any]) -> None:
    numbers = range(len(groups) + 1)
    for index in range(len(groups)):
        own, carrier, guess = groups[index]
        group = address(system.groups[index + 1])
        group.own, group.carrier, group.guess = read_point(own, "own"), numbers[carrier], read_point(guess, "guess")
    for index in range(len(planes)):
        back, front, normal, gap, rate = planes[index]
        plane = address(system.planes[index])
        plane.back, plane.front, plane.normal = numbers[back], numbers[front], read_point(normal, "normal")
        plane.gap, plane.rate = read_number(gap, "gap"), read_number(rate, "rate")
