"""Getting a mover out of the obstacles that it overlaps, by the shortest way or along a given line."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import INFINITY, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_around,
    aabb_contains,
    aabb_union,
    add,
    dot,
    mul_add,
    norm,
    same_vector,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in, passes
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast
from cython.cimports.abut._kernel.convex.convex_cast import cast_interval
from cython.cimports.abut._kernel.midphase.support import diagonal
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    commit_position,
    is_blocked,
    is_listed,
    mark_path,
    may_sink,
    select_nearby,
    select_obstacles,
)
from cython.cimports.abut._kernel.mover.push_out import PushRules
from cython.cimports.abut._kernel.mover.way_out import WayOut, add_fence, find_way_out, runs_into, way_close, way_open
from cython.cimports.abut._kernel.overlap.classify import overlaps_body, shapes_intersect, shapes_overlap
from cython.cimports.abut._kernel.overlap.inner_point import inner_point_near
from cython.cimports.abut._kernel.penetration.contact import compute_contact
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration, find_penetration
from cython.cimports.abut._kernel.penetration.half_plane import HalfPlane
from cython.cimports.abut._kernel.shape.body import (
    RESHAPED,
    Body,
    Obstacles,
    layers_meet,
    on_solid_side,
    solid_obstacles,
)
from cython.cimports.abut._kernel.shape.compound import first_enabled_part, part_shape
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    PosedShape,
    frame_aabb,
    is_compound,
    may_have_islands,
    plain_shape,
)
from cython.cimports.abut._kernel.store.body_store import store_find

# World units. Half the side of the marker, which must sink into a tile rather than slip along the seam between two.
MARKER_HALF = declare(cython.double, 16 * TOLERANCE)


def leave_blockers(mover: pointer[Mover]) -> bool:
    """Frees a mover by the shortest push that enters no other blocker. If there is none it stays, and this is False.

    A body whose shape has changed since its last move ends on the side of the blockers that it was on. It is lifted out
    of its one-way floor too, if there is room.
    """
    is_inside: bint = is_blocked(mover)
    rules, floors = push_rules(mover, is_inside), declare(Buffer)
    buffer_open(address(floors))
    if rules.keeps_side and mover.body.one_way_floor != 0:
        list_sunken_floors(mover, address(floors))
        rules.also_solid = address(floors)
    is_out: bint = True
    if is_inside or floors.count > 0 or (rules.keeps_side and may_have_crossed(mover, rules.inner_point)):
        is_out = push_out(mover, address(rules)) or (floors.count > 0 and not is_inside)
        mark_path(mover, 0)
    mover.selected.failed |= floors.failed
    buffer_close(address(floors))
    return is_out


def list_sunken_floors(mover: pointer[Mover], floors: pointer[Buffer]) -> None:
    """Lists the body's one-way floor and those nearby that are joined to it, if a new shape has entered any."""
    floor = store_find(mover.store, mover.body.one_way_floor - 1)
    if floor == NULL or not (floor.enabled and passes(address(mover.filter), floor)):
        return
    append_body(floors, floor)
    select_nearby(mover, diagonal(address(mover.shape)) / 2)
    has_sunk: bint = False
    place: cython.Py_ssize_t = 0
    while place < floors.count:
        ground = bodies_in(floors)[place]
        has_sunk = has_sunk or has_entered(mover, ground)
        for index in range(mover.obstacles.count):
            body = mover.obstacles.bodies[index]
            if not is_listed(floors, body) and adjoins(body, ground):
                append_body(floors, body)
        place += 1
    floors.count *= has_sunk


def adjoins(body: pointer[Body], ground: pointer[Body]) -> bool:
    """Whether a body is one-way, and meets some ground."""
    return body.is_one_way != 0 and shapes_intersect(address(body.shape), address(ground.shape))


def has_entered(mover: pointer[Mover], body: pointer[Body]) -> bool:
    """Whether the mover overlaps a one-way blocker, and its shortest way out is by the solid side."""
    if not (body.is_one_way and overlaps_body(address(mover.shape), body)):
        return False
    return on_solid_side(body, compute_contact(address(mover.shape), body).normal)


def push_rules(mover: pointer[Mover], is_inside: bint) -> PushRules:
    """One that has been placed as well keeps its side only if it needs a push, and has not been placed far away."""
    last = address(mover.body.last_move)
    rules = PushRules(False, Vec(0, 0), NULL, False, HalfPlane(Vec(0, 0), 0))
    if mover.body.since_move == RESHAPED:
        rules.inner_point = last.inner_point
        rules.keeps_side = same_vector(mover.shape.pose.position, last.position) or (
            is_inside and not may_have_left_bounds(mover.body, frame_aabb(address(mover.shape)))
        )
    return rules


def may_have_left_bounds(body: pointer[Body], bounds: Aabb) -> bool:
    """Whether a change of shape may have taken a body across a blocker that is outside its bounds."""
    if body.since_move != RESHAPED:
        return False
    return not aabb_contains(bounds, Aabb(body.last_move.inner_point, body.last_move.inner_point))


def may_have_crossed(mover: pointer[Mover], point: Vec) -> bool:
    """For a mover that overlaps nothing, as one may that is mirrored about its side, or falls into islands."""
    area = aabb_union(frame_aabb(address(mover.shape)), Aabb(point, point))
    select_obstacles(mover, area)
    if not may_sink(mover, area):
        return False
    return may_have_islands(address(mover.shape)) or not same_vector(inner_point_of(mover, point), point)


def inner_point_of(mover: pointer[Mover], near: Vec) -> Vec:
    """Of a body with parts it is in the first, as the point that was remembered is."""
    shape = mover.shape
    if is_compound(address(shape)):
        shape = part_shape(address(mover.shape), first_enabled_part(mover.body))
    return inner_point_near(address(shape), near)


def push_out(mover: pointer[Mover], rules: pointer[PushRules]) -> bool:
    """The push is no longer than the mover's diagonal. If there is none it stays, and this is False."""
    start, way = mover.shape.pose.position, declare(WayOut)
    way_open(address(way), address(mover.shape), diagonal(address(mover.shape)))
    if rules.keeps_side:
        return_to_side(mover, address(way), rules.inner_point)
    list_blockers(mover, address(way), rules)
    if norm(rules.allowed.normal) > 0:
        add_fence(address(way), rules.allowed)
    push = Vec(0, 0)
    is_out: bint = find_way_out(address(way), address(push))
    mover.selected.failed |= not way_close(address(way))
    if is_out and commit_position(mover, add(mover.shape.pose.position, push)):
        return True
    mover.shape.pose.position = start
    return False


def return_to_side(mover: pointer[Mover], way: pointer[WayOut], start: Vec) -> None:
    """Sweeps the marker from the remembered point into the mover. If a blocker stops it, the mover comes back to it."""
    end = inner_point_of(mover, start)
    box = aabb_around(Vec(0, 0), Vec(MARKER_HALF, MARKER_HALF))
    way.keeps_side, way.marker = True, plain_shape(address(way.marker_geometry), BOX, box, start)
    if same_vector(start, end):
        return
    select_obstacles(mover, aabb_union(Aabb(start, start), Aabb(end, end)))
    for index in range(mover.obstacles.count):
        list_beside_marker(mover, way, mover.obstacles.bodies[index])
    sweep = declare(ShapeCast)
    if runs_into(address(way.marker), address(way.beside_marker), sub(end, start), address(sweep)):
        stop = mul_add(start, sweep.path.direction, sweep.hit.distance)
        if is_cut_off(sub(stop, end), sweep.hit.normal):
            mover.shape.pose.position = add(mover.shape.pose.position, sub(stop, end))
        end = stop
    way.marker.pose.position, way.beside_marker.count = end, 0


def is_cut_off(shortfall: Vec, normal: Vec) -> bool:
    """Whether a marker has stopped short of its goal for more than its own size, as it does at a goal on a surface."""
    own_depth = MARKER_HALF * (abs(normal.x) + abs(normal.y))
    return dot(shortfall, normal) > own_depth + TOLERANCE or norm(shortfall) > MAX_CORRECTION


def list_beside_marker(mover: pointer[Mover], way: pointer[WayOut], body: pointer[Body]) -> None:
    """A blocker that has come over the marker has no side that the marker could tell."""
    is_solid_to_it: bint = not body.is_one_way and layers_meet(first_enabled_part(mover.body), body)
    if is_solid_to_it and not shapes_overlap(address(way.marker), address(body.shape)):
        append_body(address(way.beside_marker), body)


def list_blockers(mover: pointer[Mover], way: pointer[WayOut], rules: pointer[PushRules]) -> None:
    """Sorts those within reach into the search's lists, and leaves the solid ones selected."""
    select_nearby(mover, way.limit)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if rules.heeds_one_way or not body.is_one_way:
            append_body(address(way.clear), body)
        if way.keeps_side:
            list_beside_marker(mover, way, body)
    keep_solids(mover, rules.also_solid)
    for index in range(mover.obstacles.count):
        append_body(address(way.solids), mover.obstacles.bodies[index])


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
