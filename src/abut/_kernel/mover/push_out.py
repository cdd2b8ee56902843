"""Getting a mover out of the obstacles that it overlaps, by the shortest way or along a given line."""

from __future__ import annotations

from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, add, dot, mul_add, path_of
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast
from cython.cimports.abut._kernel.convex.convex_cast import cast_interval
from cython.cimports.abut._kernel.midphase.support import diagonal
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    cast_ahead,
    commit_position,
    is_listed,
    pass_overlapped,
    select_nearby,
)
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration, find_penetration
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, on_solid_side, solid_obstacles
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape


def push_clear(mover: pointer[Mover], limit: float, also_solid: pointer[Buffer]) -> bool:
    """Pushes the mover the shortest way out of solid blockers and the listed one-way ones. If that fails, it stays."""
    select_nearby(mover, limit)
    keep_solids(mover, also_solid)
    push = Vec(0, 0)
    if not depenetrate(address(mover.shape), address(mover.obstacles), limit + PRUNE_MARGIN, address(push)):
        return False
    return commit_position(mover, add(mover.shape.pose.position, push))


def first_crossed(mover: pointer[Mover], push: Vec) -> pointer[Body]:
    """The first blocker that the mover is clear of, and that a push would take it into; or NULL."""
    passed_count = mover.passed.count
    pass_overlapped(mover)
    sweep = declare(ShapeCast)
    cast_ahead(mover, path_of(push), address(sweep))
    mover.passed.count = passed_count
    return sweep.hit.body


def keep_solids(mover: pointer[Mover], also_solid: pointer[Buffer]) -> None:
    """Narrows the selection to its solid blockers and the listed one-way ones, and makes them all solid."""
    solids = solid_obstacles(mover.obstacles.bodies, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if not body.is_one_way or (also_solid != NULL and is_listed(also_solid, body)):
            solids.bodies[solids.count] = body
            solids.count += 1
    mover.obstacles = solids


def harden_one_ways(mover: pointer[Mover], normal: Vec) -> None:
    """Narrows the selection to what could stop the mover with that normal, and makes it all solid.

    A normal of (0, 0) keeps every one-way blocker that the mover is clear of.
    """
    solids = solid_obstacles(mover.obstacles.bodies, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        faces_it: bint = body.is_one_way != 0 and (dot(normal, normal) == 0 or on_solid_side(body, normal))
        if not body.is_one_way or (faces_it and not overlaps_body(address(mover.shape), body)):
            solids.bodies[solids.count] = body
            solids.count += 1
    mover.obstacles = solids


def distance_to_clear(
    shape: pointer[PosedShape], obstacles: pointer[Obstacles], start: Vec, direction: Vec, limit: float
) -> float:
    """How far a shape, shifted by `start`, must go along a line to overlap no obstacle. Infinity if past `limit`.

    Each step leaves one penetrating pair of pieces for good, so the march ends.
    """
    penetration = declare(Penetration)
    distance = 0.0
    while find_penetration(shape, mul_add(start, direction, distance), obstacles, 0, address(penetration)):
        penetration.pair.a.pose.position = start
        clear = cast_interval(address(penetration.pair.a), address(penetration.pair.b), direction, 0).leave
        if not distance < clear <= limit + TOLERANCE:
            return INFINITY
        distance = clear
    return distance


def leave_blockers(mover: pointer[Mover]) -> bool:
    """Takes the shortest way out."""
    return push_clear(mover, diagonal(address(mover.shape)), NULL)
