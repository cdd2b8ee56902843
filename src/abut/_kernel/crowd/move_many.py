"""The move of each of many bodies, with the same bits as if they moved one at a time, in the order of their rows.

If no row can affect another, all are worked out first, on threads, and then made real. Otherwise each is made real
before the next is worked out, and a log undoes them if one fails.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.threads import part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_grown,
    aabb_half,
    aabb_swept,
    aabb_union,
    add,
    without_negative_zero,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in, passes, query_aabb
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
from cython.cimports.abut._kernel.crowd.blocker_map import is_open, map_blockers
from cython.cimports.abut._kernel.crowd.move_many import MOST_LISTED_BLOCKERS, CrowdMove
from cython.cimports.abut._kernel.crowd.outcome import DONE, MOVES_PER_THREAD, OUT_OF_MEMORY, outcome_at, worst_outcome
from cython.cimports.abut._kernel.crowd.pose_log import log_pose, undo_poses
from cython.cimports.abut._kernel.mover.body_move import move_body, note_one_way_floor, one_way_floor_met
from cython.cimports.abut._kernel.mover.bounce import bounce_of, flight_after, needs_flight
from cython.cimports.abut._kernel.mover.mover import Mover, mover_close, mover_failed, mover_open
from cython.cimports.abut._kernel.mover.push_out import may_have_left_bounds
from cython.cimports.abut._kernel.mover.slide import hit_at
from cython.cimports.abut._kernel.mover.velocity import velocity_after
from cython.cimports.abut._kernel.shape.body import Body, Layers, layers_union, note_moved
from cython.cimports.abut._kernel.shape.compound import whole_aabb, whole_layers
from cython.cimports.abut._kernel.store.attachment import pose_changed
from cython.cimports.libc.stdint import int64_t


def move_many(context: cython.p_void) -> cython.int:
    """For a `CrowdMove`. Gives the outcome."""
    crowd = cast(pointer[CrowdMove], context)
    crowd.blockers.cells, crowd.listed = NULL, NULL
    if crowd.count == 0:
        return DONE
    floors = declare(Buffer)
    buffer_open(address(floors))
    if not buffer_reserve(address(floors), crowd.count, sizeof(int64_t)):
        return OUT_OF_MEMORY
    crowd.one_way_floors = cast(Int64s, floors.items)
    outcome: cython.int = move_at_once(crowd) if rows_are_independent(crowd) else move_in_turn(crowd)
    buffer_close(address(floors))
    return outcome


def rows_are_independent(crowd: pointer[CrowdMove]) -> bool:
    """True is sure: no body can be carried by another, nor be blocked by another or by what that one carries."""
    moving, blocking = Layers(0, 0), Layers(0, 0)
    for row in range(crowd.count):
        body = crowd.bodies[row]
        if body.attached and body.link.parent != NULL:
            return False
        moving = layers_union(moving, whole_layers(body))
        add_blockers_under(body, address(blocking))
    return moving.collides_with & blocking.layer == 0 or blocking.collides_with & moving.layer == 0


def add_blockers_under(body: pointer[Body], blocking: pointer[Layers]) -> None:
    if body.blocks and body.enabled:
        blocking[0] = layers_union(blocking[0], Layers(body.layer, body.collides_with))
    if body.attached:
        child = body.link.first_child
        while child != NULL:
            add_blockers_under(child, blocking)
            child = child.link.next_sibling


def move_at_once(crowd: pointer[CrowdMove]) -> cython.int:
    if not prepare_index(crowd.store, 2):
        return OUT_OF_MEMORY
    area = swept_bounds(crowd, 0)
    filter = crowd.ignoring[0]
    filter.asker, filter.layers, filter.any_layer, filter.mutual, filter.blockers_only = NULL, 0, False, False, True
    for row in range(crowd.count):
        if crowd.bodies[row].enabled:
            area = aabb_union(area, swept_bounds(crowd, row))
            filter.layers |= whole_layers(crowd.bodies[row]).collides_with
    arena = declare(Arena)
    arena_open(address(arena))
    map_blockers(address(crowd.blockers), crowd.store, address(filter), area, crowd.count, address(arena))
    listed = declare(Buffer)
    buffer_open(address(listed))
    if crowd.blockers.cells != NULL:
        crowd.listed_area = aabb_grown(area, min(aabb_half(area).x, aabb_half(area).y))
        query_aabb(crowd.store, crowd.listed_area, address(filter), address(listed))
        crowd.listed = address(listed) if listed.count <= MOST_LISTED_BLOCKERS and not listed.failed else NULL
    arena.failed = arena.failed or not prepare_index(crowd.store, crowd.count if crowd.listed == NULL else 0)
    parts = parts_for(crowd.count, MOVES_PER_THREAD, crowd.store.threads)
    if not arena.failed:
        run_parts(move_part, crowd, parts)
    buffer_close(address(listed))
    arena_close(address(arena))
    outcome: cython.int = OUT_OF_MEMORY if arena.failed else worst_outcome(address(crowd.outcomes), parts)
    if outcome == DONE:
        for row in range(crowd.count):
            commit_row(crowd, row)
    return outcome


def move_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    crowd = cast(pointer[CrowdMove], context)
    outcome: cython.int = DONE
    for row in range(part_start(crowd.count, part, parts), part_start(crowd.count, part + 1, parts)):
        outcome = max(outcome, move_row(crowd, row))
    crowd.outcomes.of_part[part] = outcome


def move_in_turn(crowd: pointer[CrowdMove]) -> cython.int:
    log = declare(Buffer)
    buffer_open(address(log))
    outcome: cython.int = DONE
    for row in range(crowd.count):
        log_pose(address(log), crowd.bodies[row])
        outcome = move_row(crowd, row) if not log.failed and prepare_index(crowd.store, 1) else OUT_OF_MEMORY
        if outcome != DONE:
            undo_poses(address(log), crowd.store)
            break
        commit_row(crowd, row)
    buffer_close(address(log))
    return outcome


def move_row(crowd: pointer[CrowdMove], row: cython.Py_ssize_t) -> cython.int:
    """Fills in a row of the results, and changes no body. Gives the outcome."""
    body = crowd.bodies[row]
    crowd.stuck[row] = False
    crowd.one_way_floors[row] = 0
    crowd.velocities[row] = crowd.deltas[row]
    crowd.ids[row], crowd.normals[row] = -1, Vec(0, 0)
    if not body.enabled:
        crowd.positions[row] = body.shape.pose.position
        return DONE
    bounds = swept_bounds(crowd, row)
    if is_open(address(crowd.blockers), bounds) and not may_have_left_bounds(body, bounds):
        crowd.positions[row] = add(body.shape.pose.position, crowd.deltas[row])
        return outcome_at(crowd.positions[row])
    mover = declare(Mover)
    mover_open(address(mover), crowd.store, body)
    mover.filter.ignored, mover.filter.ignored_count = crowd.ignoring.ignored, crowd.ignoring.ignored_count
    if crowd.listed != NULL:
        take_listed(address(mover), crowd)
    mover.bounce = bounce_of(body, crowd.deltas[row], crowd.bounce)
    if move_body(address(mover), crowd.deltas[row], crowd.keep_sliding, crowd.slip).stuck:
        crowd.stuck[row] = True
    crowd.one_way_floors[row] = one_way_floor_met(address(mover))
    crowd.positions[row] = mover.shape.pose.position
    crowd.velocities[row] = velocity_after(address(mover), crowd.deltas[row])
    if mover.hits.count > 0:
        first = hit_at(address(mover), 0)
        crowd.ids[row], crowd.normals[row] = first.body.id, without_negative_zero(first.normal)
    mover_close(address(mover))
    return OUT_OF_MEMORY if mover_failed(address(mover)) else outcome_at(crowd.positions[row])


def take_listed(mover: pointer[Mover], crowd: pointer[CrowdMove]) -> None:
    mover.cached_aabb = crowd.listed_area
    for index in range(crowd.listed.count):
        if passes(address(mover.filter), bodies_in(crowd.listed)[index]):
            append_body(address(mover.candidates), bodies_in(crowd.listed)[index])


def swept_bounds(crowd: pointer[CrowdMove], row: cython.Py_ssize_t) -> Aabb:
    return aabb_swept(whole_aabb(crowd.bodies[row]), crowd.deltas[row])


def commit_row(crowd: pointer[CrowdMove], row: cython.Py_ssize_t) -> None:
    body = crowd.bodies[row]
    if body.enabled:
        if needs_flight(crowd.bounce):
            bounce = bounce_of(body, crowd.deltas[row], crowd.bounce)
            body.flight = flight_after(address(bounce), crowd.positions[row], crowd.velocities[row])
        body.shape.pose.position = crowd.positions[row]
        note_one_way_floor(body, crowd.one_way_floors[row], crowd.deltas[row])
        if not crowd.stuck[row]:
            note_moved(body)
        pose_changed(crowd.store, body)
    crowd.positions[row] = without_negative_zero(crowd.positions[row])
    crowd.velocities[row] = without_negative_zero(crowd.velocities[row])
