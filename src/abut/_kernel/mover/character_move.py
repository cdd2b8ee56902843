"""One move of a character in a world that has changed since its last: ride the floor, get clear, then stride."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import (
    EPSILON,
    GROUND_PROBE,
    INFINITY,
    OVERLAPPING,
    SEPARATED,
    TOLERANCE,
    TOUCHING,
)
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_grown,
    aabb_half,
    aabb_swept,
    add,
    dot,
    norm,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import bodies_in
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.shape_cast import is_free
from cython.cimports.abut._kernel.midphase.support import diagonal
from cython.cimports.abut._kernel.mover.character_move import CharacterMove, Ground
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    cache_candidates,
    ignore_bodies,
    is_blocked,
    is_listed,
    push_clear,
    select_nearby,
    select_obstacles,
)
from cython.cimports.abut._kernel.mover.slide import hit_at, slide
from cython.cimports.abut._kernel.mover.slopes import CEILING
from cython.cimports.abut._kernel.mover.steps import move_and_step
from cython.cimports.abut._kernel.overlap.classify import shapes_kind, shapes_overlap
from cython.cimports.abut._kernel.penetration.contact import compute_contact
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, lone_obstacle, on_solid_side, solid_obstacles
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb, offset_to, to_local, to_world
from cython.cimports.libc.math import isfinite


def move_character(state: pointer[CharacterMove], floor: pointer[Body], delta: Vec, drop_through: bint) -> None:
    """`floor` is the body that `state.ground` names, or NULL if the character is no longer attached to it."""
    mover = address(state.mover)
    held_back: bint = floor != NULL and follow_platform(state, floor)
    cache_candidates(
        mover, aabb_grown(surroundings(state), min(norm(delta), aabb_half(frame_aabb(address(mover.shape))).x) + 0.1)
    )
    state.stuck = not resolve_crush(state, held_back)
    if state.stuck:
        state.ground.id = floor.id if floor != NULL else -1
        record_crush(state)
        return
    mover.hits.count = 0
    update_dropped(state, drop_through, floor == NULL and dot(delta, state.settings.up) <= 0)
    on_floor: bint = floor != NULL and not is_listed(address(state.dropped), floor)
    state.settings.ground_height = -INFINITY
    if on_floor:
        state.settings.ground_height = dot(to_world(address(floor.shape.pose), state.ground.anchor), state.settings.up)
    mover.settings = address(state.settings)
    landing = move_and_step(mover, delta, on_floor)
    state.ground = ground_at(address(landing))
    record_one_ways_clear_of(state)


def follow_platform(state: pointer[CharacterMove], floor: pointer[Body]) -> bool:
    """Follows the anchor's motion. True if a blocker held the character back."""
    mover = address(state.mover)
    ground = address(state.ground)
    offset = offset_to(address(floor.shape.pose), ground.anchor)
    motion = add(sub(floor.shape.pose.position, ground.position), sub(offset, ground.offset))
    carry = add(motion, ground.pending_carry)
    if not 0 < norm(carry) < 1e10:
        return False
    # The floor, and whatever has moved into the character with it, cannot be in the way.
    passed = declare(Buffer)
    buffer_open(address(passed))
    buffer_append(address(passed), address(floor), sizeof(cython.p_void))
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        if shapes_overlap(address(mover.shape), address(mover.obstacles.bodies[index].shape)):
            buffer_append(address(passed), address(mover.obstacles.bodies[index]), sizeof(cython.p_void))
    ignore_bodies(mover, address(passed))
    goal = add(mover.shape.pose.position, carry)
    slide(mover, carry, 1, True)
    passed.count = 0
    ignore_bodies(mover, address(passed))
    mover.candidates.failed = mover.candidates.failed or passed.failed
    buffer_close(address(passed))
    ground.position = floor.shape.pose.position
    ground.offset = offset
    ground.pending_carry = sub(goal, mover.shape.pose.position)
    return norm(ground.pending_carry) > TOLERANCE


def resolve_crush(state: pointer[CharacterMove], held_back: bint) -> bool:
    """False for a crush. A character that its floor squeezes may slip aside, but never down through it."""
    mover = address(state.mover)
    keep_entered_one_ways(state)
    blocked = is_blocked(mover)
    if not blocked and state.one_ways_clear_of.count == 0:
        return True
    before = mover.shape.pose.position
    limit = diagonal(address(mover.shape))
    for attempt in range(2 if state.one_ways_clear_of.count > 0 and blocked else 1):
        if push_clear(mover, limit, address(state.one_ways_clear_of) if attempt == 0 else NULL):
            after = mover.shape.pose.position
            mover.shape.pose.position = before
            sinks: bint = held_back and dot(sub(after, before), state.settings.up) < -EPSILON
            if not state.settled or (not sinks and push_is_valid(mover, sub(after, before))):
                mover.shape.pose.position = after
                return True
    return not blocked


def push_is_valid(mover: pointer[Mover], push: Vec) -> bool:
    """Whether a push goes the way that the intruders press, and through none of the other selected obstacles."""
    pressing = solid_obstacles(mover.obstacles.bodies, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        alone = lone_obstacle(address(body))
        if shapes_overlap(address(mover.shape), address(body.shape)):
            pressing.bodies[pressing.count] = body
            pressing.count += 1
        elif not is_free(address(mover.shape), address(alone), push, norm(push)):
            return False
    pressure = Vec(0, 0)
    depenetrate(address(mover.shape), address(pressing), INFINITY, address(pressure))
    return dot(push, pressure) >= 0.5 * dot(pressure, pressure)


def record_crush(state: pointer[CharacterMove]) -> None:
    """What held the character back is a ceiling if it faces down, and otherwise stays a wall."""
    for index in range(state.mover.hits.count):
        move_hit = hit_at(address(state.mover), index)
        if dot(move_hit.normal, state.settings.up) <= -state.settings.cos_max_slope:
            move_hit.surface_kind = CEILING


def surroundings(state: pointer[CharacterMove]) -> Aabb:
    """Where a one-way platform could be that rises into the character before its next move."""
    bounds = frame_aabb(address(state.mover.shape))
    size = aabb_half(bounds).x + aabb_half(bounds).y
    return aabb_swept(aabb_grown(bounds, size / 4), scaled(state.settings.up, -2 * size))


def keep_entered_one_ways(state: pointer[CharacterMove]) -> None:
    """Of the one-way blockers that it was clear of, keeps those whose solid side has since moved into it."""
    bodies = bodies_in(address(state.one_ways_clear_of))
    kept: cython.Py_ssize_t = 0
    for index in range(state.one_ways_clear_of.count):
        body = bodies[index]
        if body.is_one_way and shapes_overlap(address(state.mover.shape), address(body.shape)):
            info = compute_contact(address(state.mover.shape), body)
            if info.kind == OVERLAPPING and on_solid_side(body, info.normal):
                bodies[kept] = body
                kept += 1
    state.one_ways_clear_of.count = kept


def update_dropped(state: pointer[CharacterMove], drop_through: bint, falling: bint) -> None:
    """A dropped floor is ignored while the character is Touching it, or is falling after it."""
    mover = address(state.mover)
    bodies = bodies_in(address(state.dropped))
    kept: cython.Py_ssize_t = 0
    for index in range(state.dropped.count):
        kind = shapes_kind(address(mover.shape), address(bodies[index].shape))
        if bodies[index].is_one_way and (kind == TOUCHING or (kind == SEPARATED and falling)):
            bodies[kept] = bodies[index]
            kept += 1
    state.dropped.count = kept
    if drop_through:
        select_nearby(mover, 0)
        for index in range(mover.obstacles.count):
            body = mover.obstacles.bodies[index]
            alone = Obstacles(address(body), 1, True, NULL, 0, NULL)
            if not body.is_one_way or is_listed(address(state.dropped), body):
                continue
            if not is_free(
                address(mover.shape), address(alone), scaled(state.settings.up, -GROUND_PROBE), 2 * TOLERANCE
            ):
                buffer_append(address(state.dropped), address(body), sizeof(cython.p_void))
    ignore_bodies(mover, address(state.dropped))


def record_one_ways_clear_of(state: pointer[CharacterMove]) -> None:
    mover = address(state.mover)
    select_obstacles(mover, surroundings(state))
    state.one_ways_clear_of.count = 0
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if body.is_one_way and not shapes_overlap(address(mover.shape), address(body.shape)):
            buffer_append(address(state.one_ways_clear_of), address(body), sizeof(cython.p_void))


def ground_at(floor: pointer[CastHit]) -> Ground:
    zero = Vec(0, 0)
    if floor.body == NULL:
        return Ground(-1, zero, zero, zero, zero, zero)
    pose = address(floor.body.shape.pose)
    anchor = to_local(pose, floor.point)
    if not (isfinite(anchor.x) and isfinite(anchor.y)):  # a scale too small to divide by
        anchor = pose.origin
    return Ground(floor.body.id, anchor, pose.position, offset_to(pose, anchor), zero, floor.normal)
