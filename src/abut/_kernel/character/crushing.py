"""A character that is inside blockers after it has caught up: it is crushed, or they have appeared in it."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.vec import Path, Vec, dot, norm, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, resolve_normal
from cython.cimports.abut._kernel.mover.character_state import is_settled
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    cast_ahead,
    is_blocked,
    may_sink,
    pass_overlapped,
    select_nearby,
    select_obstacles,
)
from cython.cimports.abut._kernel.mover.push_out import has_entered, keep_solids, push_out, push_rules
from cython.cimports.abut._kernel.mover.slide import record_hit
from cython.cimports.abut._kernel.mover.slopes import CEILING, FLOOR, WALL
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.penetration.contact import compute_contact
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.pile.sightings import approach_of, earlier_pose, sighting_of
from cython.cimports.abut._kernel.shape.body import Body, on_solid_side, solid_obstacles
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb

# A shortest way out must go at least this share of the way that the overlapping blockers alone would press.
MIN_PRESSURE_SHARE = declare(cython.double, 0.5)


def is_crushing(mover: pointer[Mover], body: pointer[Body]) -> bool:
    """Whether a mover overlaps a blocker that it may not: a solid one, or a one-way one that has left it no room."""
    if not overlaps_body(address(mover.shape), body):
        return False
    character = mover.character
    if not body.is_one_way or character == NULL:
        return not body.is_one_way
    if not character.ride.is_crushed or (before := earlier_pose(character, body)) == NULL:
        return False
    approach = approach_of(character, address(mover.shape), body, before)
    return sighting_of(character, body).was_clear != 0 and on_solid_side(body, approach)


def first_crusher(mover: pointer[Mover]) -> pointer[Body]:
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        if is_crushing(mover, mover.obstacles.bodies[index]):
            return mover.obstacles.bodies[index]
    return cast(pointer[Body], NULL)


def get_clear(mover: pointer[Mover], has_room: bint) -> bool:
    """After the character has caught up. One that had no room stays where it is, and may be clear all the same."""
    if not has_room:
        return first_crusher(mover) is NULL
    bounds = frame_aabb(address(mover.shape))
    select_obstacles(mover, bounds)
    return not may_sink(mover, bounds) or leave_shortest_way(mover)


def list_holders(mover: pointer[Mover], bodies: pointer[Buffer]) -> None:
    """Lists the blockers that hold a stuck mover."""
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        if is_crushing(mover, mover.obstacles.bodies[index]):
            append_body(bodies, mover.obstacles.bodies[index])


def list_entered(mover: pointer[Mover], bodies: pointer[Buffer]) -> None:
    """Lists the one-way blockers that the character was clear of, and has sunk into by their solid side."""
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        sighting = sighting_of(mover.character, body) if body.is_one_way else NULL
        if sighting == NULL or not sighting.was_clear:
            continue
        if has_entered(mover, body):
            append_body(bodies, body)
    mover.selected.failed = mover.selected.failed or bodies.failed


def leave_shortest_way(mover: pointer[Mover]) -> bool:
    """Pushes the character out of what has appeared in it. False if that leaves it inside a solid blocker."""
    also_solid = declare(Buffer)
    buffer_open(address(also_solid))
    if is_settled(mover.character):
        list_entered(mover, address(also_solid))
    blocked = is_blocked(mover)
    is_clear: bint = (blocked or also_solid.count > 0) and try_shortest_way(mover, address(also_solid))
    buffer_close(address(also_solid))
    return is_clear or not blocked


def try_shortest_way(mover: pointer[Mover], also_solid: pointer[Buffer]) -> bool:
    """Unless the character has just been placed, the way must also keep to one-way floors, and follow the pressure."""
    start, rules = mover.shape.pose.position, push_rules(mover, True)
    rules.also_solid, rules.heeds_one_way = also_solid, is_settled(mover.character)
    if not push_out(mover, address(rules)):
        return False
    end, mover.shape.pose.position = mover.shape.pose.position, start
    if is_settled(mover.character) and not follows_pressure(mover, sub(end, start), also_solid):
        return False
    mover.shape.pose.position = end
    return True


def follows_pressure(mover: pointer[Mover], push: Vec, also_solid: pointer[Buffer]) -> bool:
    """Whether a push goes the way that the overlapping blockers press, and so not out through their far side."""
    select_nearby(mover, 0)
    keep_solids(mover, also_solid)
    pressing = solid_obstacles(mover.obstacles.bodies, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if overlaps_body(address(mover.shape), body):
            pressing.bodies[pressing.count] = body
            pressing.count += 1
    pressure = Vec(0, 0)
    depenetrate(address(mover.shape), address(pressing), 2 * norm(push), address(pressure))
    return dot(push, pressure) >= MIN_PRESSURE_SHARE * dot(pressure, pressure)


def record_backstop(mover: pointer[Mover]) -> None:
    """The hit of a crushed character is what keeps it from getting out of the first blocker that holds it."""
    if (crusher := first_crusher(mover)) == NULL:
        return
    way_out, sweep = compute_contact(address(mover.shape), crusher), declare(ShapeCast)
    passed_count = mover.passed.count
    pass_overlapped(mover)
    if cast_ahead(mover, Path(way_out.normal, way_out.depth), address(sweep)):
        resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
        rise = dot(sweep.hit.normal, mover.footing.up)
        kind: cython.int = WALL if abs(rise) < mover.footing.cos_max_slope else FLOOR if rise > 0 else CEILING
        record_hit(mover, address(sweep.hit), sweep.hit.normal, 0, kind)
    mover.passed.count = passed_count
