"""Pushing the members of a crowd apart, but never through a blocker.

A round finds the near pairs and their constraints, and relaxes those a few times, which moves each member's particle.
The member follows its particle by sliding moves of its own, so it is only ever where a move could take it. The rounds
end after the iterations asked for, or when no pair is Overlapping. Only then are the bodies changed.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open, arena_take
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.threads import part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    aabb_center,
    aabb_grown,
    aabb_half,
    aabb_swept,
    aabb_union,
    add,
    clamped,
    dot,
    mul_add,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, append_body, bodies_in, sort_bodies
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
from cython.cimports.abut._kernel.crowd.blocker_map import is_open, map_blockers
from cython.cimports.abut._kernel.crowd.constraints import (
    constraints_close,
    constraints_open,
    depth_at_worst_plane,
    find_constraints,
    relax,
)
from cython.cimports.abut._kernel.crowd.depths import greatest_depth
from cython.cimports.abut._kernel.crowd.mask_pairs import measure_masks
from cython.cimports.abut._kernel.crowd.members import Member, Particle, box_of, center_of
from cython.cimports.abut._kernel.crowd.neighbours import find_neighbours, neighbours_close, neighbours_open
from cython.cimports.abut._kernel.crowd.outcome import DONE, MOVES_PER_THREAD, OUT_OF_MEMORY, outcome_at, worst_outcome
from cython.cimports.abut._kernel.crowd.pose_log import log_pose, undo_poses
from cython.cimports.abut._kernel.crowd.separate import ITERATIONS_PER_ROUND, CrowdSeparation
from cython.cimports.abut._kernel.midphase.nodes import Node, find_root
from cython.cimports.abut._kernel.mover.body_move import move_body
from cython.cimports.abut._kernel.mover.mover import Mover, mover_close, mover_failed, mover_open
from cython.cimports.abut._kernel.mover.push_out import may_have_left_bounds
from cython.cimports.abut._kernel.mover.slide import hit_at
from cython.cimports.abut._kernel.shape.body import Body, layers_meet, note_moved
from cython.cimports.abut._kernel.shape.compound import (
    Compound,
    has_parts,
    is_part,
    next_part,
    root_in_store,
    whole_layers,
    whole_shape,
)
from cython.cimports.abut._kernel.shape.posed_shape import (
    DISC,
    PosedShape,
    frame_aabb,
    half_size,
    relative_to,
    world_radius,
)
from cython.cimports.abut._kernel.store.attachment import mark_attached, pose_changed, store_of
from cython.cimports.libc.math import sqrt

# A pair is listed if it would meet after each member went this share of its radius.
MARGIN_SHARE = declare(cython.double, 0.3)
# Weights are held within this factor of 1, so that no sum or quotient of them overflows.
WEIGHT_RANGE = declare(cython.double, 1e100)


def separate(context: cython.p_void) -> cython.int:
    """For a `CrowdSeparation`. Gives the outcome."""
    crowd = cast(pointer[CrowdSeparation], context)
    crowd.result = NULL
    if not prepare_index(crowd.store, crowd.count):
        return OUT_OF_MEMORY
    arena = declare(Arena)
    arena_open(address(arena))
    buffer_open(address(crowd.blocking_members))
    list_members(crowd, address(arena))
    measure_masks(address(crowd.members), address(arena))
    neighbours_open(address(crowd.grid), address(crowd.members), address(arena))
    constraints_open(address(crowd.constraints), address(crowd.grid), crowd.store.threads)
    outcome: cython.int = DONE
    if crowd.members.count > 1:
        map_outside_blockers(crowd, address(arena))
    if arena.failed or crowd.blocking_members.failed:
        outcome = OUT_OF_MEMORY
    elif crowd.members.count > 1 and (outcome := solve(crowd)) == DONE:
        outcome = commit_and_measure(crowd)
    constraints_close(address(crowd.constraints))
    neighbours_close(address(crowd.grid))
    buffer_close(address(crowd.blocking_members))
    arena_close(address(arena))
    return outcome


def list_members(crowd: pointer[CrowdSeparation], arena: pointer[Arena]) -> None:
    members = address(crowd.members)
    members.count, members.all_meet, members.failed = 0, True, False
    members.items = cast(pointer[Member], arena_take(arena, crowd.count, sizeof(Member)))
    members.particles = cast(pointer[Particle], arena_take(arena, crowd.count, sizeof(Particle)))
    if arena.failed:
        return
    lists_parts: cython.bint = False
    for row in range(crowd.count):
        body = crowd.bodies[row]
        if is_part(body) and root_in_store(body) != body:
            lists_parts = True
        else:
            add_member(crowd, body, row, arena)
    if lists_parts:
        add_bodies_of_parts(crowd, arena)
    sort_bodies(bodies_in(address(crowd.blocking_members)), crowd.blocking_members.count)


def add_bodies_of_parts(crowd: pointer[CrowdSeparation], arena: pointer[Arena]) -> None:
    """A solid part stands for its body. A body with no row of its own takes the weight of its first part's."""
    mark_attached(crowd.bodies, crowd.count, True)
    for row in range(crowd.count):
        root = root_in_store(crowd.bodies[row])
        if root.attached and not root.link.marked and crowd.bodies[row].enabled:
            root.link.marked = True
            add_member(crowd, root, row, arena)
    for row in range(crowd.count):
        if crowd.bodies[row].attached:
            crowd.bodies[row].link.marked = root_in_store(crowd.bodies[row]).link.marked = False


def add_member(
    crowd: pointer[CrowdSeparation], body: pointer[Body], row: cython.Py_ssize_t, arena: pointer[Arena]
) -> None:
    members, shape = address(crowd.members), body.shape
    if has_parts(body) and (storage := arena_take(arena, 1, sizeof(Compound))) != NULL:
        shape = whole_shape(body, cast(pointer[Compound], storage))
    weight = 1.0 if crowd.weights == NULL else crowd.weights[row]
    member, particle = address(members.items[members.count]), address(members.particles[members.count])
    if not describe_member(body, address(shape), weight, member, particle):
        return
    members.count += 1
    first = members.items[0].body
    is_like_first: cython.bint = body.layer == first.layer and body.collides_with == first.collides_with
    members.all_meet &= is_like_first and layers_meet(body, body) and not (body.attached or body.is_static)
    part = body
    while part != NULL:
        if part.blocks and (part == body or store_of(part) == crowd.store):
            append_body(address(crowd.blocking_members), part)
        part = next_part(body, part)


def describe_member(
    body: pointer[Body], shape: pointer[PosedShape], weight: float, member: pointer[Member], particle: pointer[Particle]
) -> bool:
    """False for a body that can meet nothing. A mask's box is that of its solid pixels, not of its frame."""
    root = declare(Node)
    if not (body.enabled and find_root(shape.geometry, address(root))):
        return False
    geometry = shape.geometry[0]
    geometry.local_aabb = root.box
    cropped = relative_to(address(body.shape), body.shape.pose.position)
    cropped.geometry = address(geometry)
    box = frame_aabb(address(cropped))
    is_round: cython.bint = geometry.shape_type == DISC
    member[0] = Member(
        body, shape.geometry, NULL, body.shape.pose.position, aabb_center(box), aabb_half(box), is_round, Vec(0, 0)
    )
    radius = world_radius(address(cropped))
    if not is_round:
        half = add(half_size(address(cropped.pose), root.box), Vec(radius, radius))
        radius = sqrt(half.x * half.y)
    mobility = 0.0 if body.is_static else 1 / clamped(weight, 1 / WEIGHT_RANGE, WEIGHT_RANGE)
    particle[0] = Particle(center_of(member), radius, mobility, 0, False)
    return True


def map_outside_blockers(crowd: pointer[CrowdSeparation], arena: pointer[Arena]) -> None:
    members = address(crowd.members)
    ignored = address(crowd.blocking_members)
    filter = Filter(NULL, 0, False, False, True, bodies_in(ignored), ignored.count)
    area = box_of(address(members.items[0]))
    for index in range(members.count):
        area = aabb_union(area, aabb_grown(box_of(address(members.items[index])), members.particles[index].radius))
        filter.layers |= whole_layers(members.items[index].body).collides_with
    map_blockers(address(crowd.blockers), crowd.store, address(filter), area, members.count, arena)


def solve(crowd: pointer[CrowdSeparation]) -> cython.int:
    """Moves the members, and not yet their bodies. Gives the outcome."""
    outcome: cython.int = DONE
    left = crowd.iterations
    while left > 0 and outcome == DONE:
        if (outcome := find_neighbours(address(crowd.grid), MARGIN_SHARE, 0)) != DONE:
            break
        if not find_constraints(address(crowd.constraints)):
            return OUT_OF_MEMORY
        if not crowd.constraints.any_overlap:
            break
        outcome = run_round(crowd, min(left, ITERATIONS_PER_ROUND))
        left -= ITERATIONS_PER_ROUND
    return outcome


def run_round(crowd: pointer[CrowdSeparation], iterations: cython.int) -> cython.int:
    """Gives the outcome. A sweep after the first iteration finds the walls, and one after the last decides."""
    relax(address(crowd.constraints))
    outcome = sweep_members(crowd)
    if outcome != DONE or iterations == 1:
        return outcome
    _iteration: cython.int
    for _iteration in range(iterations - 1):
        relax(address(crowd.constraints))
        for index in range(crowd.members.count):
            member, particle = address(crowd.members.items[index]), address(crowd.members.particles[index])
            sunk = min(dot(sub(particle.center, center_of(member)), member.wall_normal), 0.0)
            particle.center = mul_add(particle.center, member.wall_normal, -sunk)
    return sweep_members(crowd)


def sweep_members(crowd: pointer[CrowdSeparation]) -> cython.int:
    parts = parts_for(crowd.members.count, MOVES_PER_THREAD, crowd.store.threads)
    run_parts(sweep_part, crowd, parts)
    return worst_outcome(address(crowd.outcomes), parts)


def sweep_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    crowd = cast(pointer[CrowdSeparation], context)
    members = address(crowd.members)
    outcome: cython.int = DONE
    for index in range(part_start(members.count, part, parts), part_start(members.count, part + 1, parts)):
        outcome = max(outcome, sweep_member(crowd, address(members.items[index]), address(members.particles[index])))
    crowd.outcomes.of_part[part] = outcome


def sweep_member(crowd: pointer[CrowdSeparation], member: pointer[Member], particle: pointer[Particle]) -> cython.int:
    """Moves a member as far toward its particle as the blockers allow, and brings the particle back to it."""
    push = sub(particle.center, center_of(member))
    member.wall_normal = Vec(0, 0)
    if push.x == 0 and push.y == 0:
        return DONE
    bounds = aabb_swept(box_of(member), push)
    if is_open(address(crowd.blockers), bounds) and not may_have_left_bounds(member.body, bounds):
        member.position = add(member.position, push)
    else:
        mover = declare(Mover)
        mover_open(address(mover), crowd.store, member.body)
        mover.shape.pose.position = member.position
        mover.filter.ignored = bodies_in(address(crowd.blocking_members))
        mover.filter.ignored_count = crowd.blocking_members.count
        move_body(address(mover), push, True, 0)
        member.position = mover.shape.pose.position
        if mover.hits.count > 0:
            member.wall_normal = hit_at(address(mover), mover.hits.count - 1).normal
        mover_close(address(mover))
        if mover_failed(address(mover)):
            return OUT_OF_MEMORY
    particle.center = center_of(member)
    return outcome_at(member.position)


def commit_and_measure(crowd: pointer[CrowdSeparation]) -> cython.int:
    """Moves the bodies, and finds the depth that is left. Gives the outcome.

    One member may be attached to another, so families move before the measuring, and are put back if it fails.
    """
    members = address(crowd.members)
    log, depth = declare(Buffer), 0.0
    buffer_open(address(log))
    for index in range(members.count):
        if members.items[index].body.attached:
            log_pose(address(log), members.items[index].body)
    outcome: cython.int = OUT_OF_MEMORY if log.failed else DONE
    if outcome == DONE and log.count > 0:
        outcome = move_families(crowd)
    if outcome == DONE:
        depth = depth_at_worst_plane(address(crowd.constraints))
        outcome = find_neighbours(address(crowd.grid), 0, depth)
    if outcome == DONE:
        depth = greatest_depth(address(crowd.grid), depth)
        crowd.result = NULL if members.failed else crowd.make_result(depth)
        outcome = OUT_OF_MEMORY if crowd.result == NULL else DONE
    if outcome == DONE:
        for index in range(members.count):
            place_member(crowd, members.items[index].body, members.items[index].position)
    else:
        undo_poses(address(log), crowd.store)
    buffer_close(address(log))
    return outcome


def move_families(crowd: pointer[CrowdSeparation]) -> cython.int:
    """Children first, so that each takes its own push from where it stood, and is then carried. Gives the outcome."""
    members = address(crowd.members)
    depth: cython.int = 0
    for index in range(members.count):
        if members.items[index].body.attached:
            depth = max(depth, members.items[index].body.link.depth)
    while depth >= 0:
        for index in range(members.count):
            body = members.items[index].body
            if body.attached and body.link.depth == depth:
                place_member(crowd, body, members.items[index].position)
        depth -= 1
    outcome: cython.int = DONE
    for index in range(members.count):
        member = address(members.items[index])
        if member.body.attached:
            member.position = member.body.shape.pose.position
            members.particles[index].center = center_of(member)
            outcome = max(outcome, outcome_at(member.position))
    return outcome


def place_member(crowd: pointer[CrowdSeparation], body: pointer[Body], position: Vec) -> None:
    if position.x != body.shape.pose.position.x or position.y != body.shape.pose.position.y:
        body.shape.pose.position = position
        note_moved(body)
        pose_changed(crowd.store, body)
