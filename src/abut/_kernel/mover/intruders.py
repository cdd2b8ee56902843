"""Getting a character clear of the blockers that have come into it since its last move.

An intruder is a blocker that the character saw nearby, and that has since moved into it. The character is swept
against it in the intruder's own frame, from where it was to where it is. That ends on the side that the intruder
came from, however deep the overlap. The character then walks there among the other blockers, and is crushed if it
cannot. Blockers that have moved alike are swept against as one group.

A blocker that has appeared from nowhere pushes the character the shortest way.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, aabb_center, add, dot, norm, path_of, scaled, sub, unit
from cython.cimports.abut._kernel.midphase.support import diagonal
from cython.cimports.abut._kernel.mover.character_state import is_settled
from cython.cimports.abut._kernel.mover.intruders import MAX_ROUNDS
from cython.cimports.abut._kernel.mover.mover import (
    ALL_BUT_GROUP,
    NO_GROUP,
    ONLY_GROUP,
    SHOVES_CHARACTERS,
    SHOVES_NOTHING,
    Mover,
    append_body,
    bounds_when_seen,
    is_blocked,
    may_sink,
    overlaps_solid,
    pass_overlapped,
    select_nearby,
    select_obstacles,
)
from cython.cimports.abut._kernel.mover.push_out import (
    distance_to_clear,
    first_crossed,
    harden_one_ways,
    keep_solids,
    push_clear,
)
from cython.cimports.abut._kernel.mover.sightings import earlier_pose, motion_at, same_vector, sighting_of
from cython.cimports.abut._kernel.mover.slide import slide
from cython.cimports.abut._kernel.mover.steps import displace, set_footing
from cython.cimports.abut._kernel.mover.trial import take_back
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.penetration.contact import compute_contact
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.shape.body import Body, lone_obstacle, on_solid_side, solid_obstacles
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, frame_aabb

# A shortest way out must go at least this share of the way that the overlapping blockers alone would press.
MIN_PRESSURE_SHARE = declare(cython.double, 0.5)


def resolve_intruders(mover: pointer[Mover]) -> bool:
    """Leaves the character clear; or gives False for a crush, and leaves it and all others where they were.

    The mover must have no path to mark, and nothing to shove.
    """
    bounds = frame_aabb(address(mover.shape))
    select_obstacles(mover, bounds)
    if not (may_sink(mover, bounds) and overlaps_any(mover)):
        return True
    start, passed_count, change_count = mover.shape.pose.position, mover.passed.count, mover.trial.changes.count
    rounds: cython.int = 0
    is_clear: bint = True
    while is_clear and (intruder := find_intruder(mover)) != NULL:
        rounds += 1
        is_clear = rounds <= MAX_ROUNDS and yield_to(mover, intruder)
    is_clear = is_clear and leave_shortest_way(mover)
    mover.passed.count = passed_count
    if not is_clear:
        mover.shape.pose.position = start
        take_back(mover.trial, change_count)
    return is_clear


def overlaps_any(mover: pointer[Mover]) -> bool:
    index: cython.Py_ssize_t = 0
    obstacles = address(mover.obstacles)
    while index < obstacles.count and not shapes_overlap(address(mover.shape), address(obstacles.bodies[index].shape)):
        index += 1
    return index < obstacles.count


def has_intruded(mover: pointer[Mover], body: pointer[Body]) -> bool:
    """For a body that the character overlaps: whether it has moved since they were seen clear of each other."""
    before = earlier_pose(mover.character, body)
    if before == NULL:
        return False
    seen, seer = PosedShape(body.shape.geometry, before[0]), mover.shape
    seer.pose.position = mover.seen_from
    return not shapes_overlap(address(seer), address(seen))


def intruder_motion(mover: pointer[Mover], intruder: pointer[Body]) -> Vec:
    """How far it would have carried the character from where that saw it."""
    return motion_at(intruder, earlier_pose(mover.character, intruder), aabb_center(bounds_when_seen(mover)))


def is_crushing(mover: pointer[Mover], body: pointer[Body]) -> bool:
    """Whether a mover overlaps a blocker that it may not: a solid one, or a one-way one that has moved in under it."""
    if not shapes_overlap(address(mover.shape), address(body.shape)):
        return False
    if not body.is_one_way:
        return True
    if mover.character == NULL or not has_intruded(mover, body):
        return False
    return on_solid_side(body, sub(intruder_motion(mover, body), sub(mover.shape.pose.position, mover.seen_from)))


def is_crushed(mover: pointer[Mover]) -> bool:
    select_nearby(mover, 0)
    index: cython.Py_ssize_t = 0
    while index < mover.obstacles.count and not is_crushing(mover, mover.obstacles.bodies[index]):
        index += 1
    return index < mover.obstacles.count


def list_holders(mover: pointer[Mover], bodies: pointer[Buffer]) -> None:
    """Lists the blockers that hold a stuck mover."""
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        if is_crushing(mover, mover.obstacles.bodies[index]):
            append_body(bodies, mover.obstacles.bodies[index])


def find_intruder(mover: pointer[Mover]) -> pointer[Body]:
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if shapes_overlap(address(mover.shape), address(body.shape)) and has_intruded(mover, body):
            return body
    return cast(pointer[Body], NULL)


def yield_to(mover: pointer[Mover], intruder: pointer[Body]) -> bool:
    """Gets clear of an intruder and of its group. Those one-way members that do not stop the character are passed."""
    position = mover.shape.pose.position
    mover.group, mover.group_motion = ONLY_GROUP, intruder_motion(mover, intruder)
    is_clear = sweep_group(mover, position)
    if is_clear:
        pass_overlapped(mover)
        push = sub(mover.shape.pose.position, position)
        mover.shape.pose.position = position
        is_clear = make_way(mover, push)
    mover.group = NO_GROUP
    return is_clear


def sweep_group(mover: pointer[Mover], goal: Vec) -> bool:
    """Starts where the group would have carried the character, and slides toward `goal` against the group alone.

    The character keeps upright while the group may turn, so the start can be a little inside. False if it is trapped.
    """
    hit_count = mover.hits.count
    mover.shape.pose.position = add(mover.seen_from, mover.group_motion)
    entered = declare(Buffer)
    buffer_open(address(entered))
    list_entered(mover, address(entered))
    is_clear: bint = entered.count == 0 and not overlaps_solid(mover)
    is_clear = is_clear or push_clear(mover, diagonal(address(mover.shape)), address(entered))
    buffer_close(address(entered))
    if is_clear:
        back = sub(goal, mover.shape.pose.position)
        set_footing(mover, NULL, back)
        mover.settings = address(mover.character.settings)
        slide(mover, back, 1)
        mover.settings, mover.hits.count = NULL, hit_count
    return is_clear


def make_way(mover: pointer[Mover], push: Vec) -> bool:
    """Walks by `push` among the blockers outside the group. True if that leaves the character clear of the group.

    A slope may turn the walk aside, so that it falls short. The character then goes on the way that it was turned, as
    far as it takes, so long as that leads away from the group, and not through any of it.
    """
    if norm(push) <= EPSILON:
        return True
    goal, away, limit = add(mover.shape.pose.position, push), unit(push), diagonal(address(mover.shape))
    _round: cython.int
    for _round in range(MAX_ROUNDS):
        before = mover.shape.pose.position
        go_among_others(mover, push)
        gone = path_of(sub(mover.shape.pose.position, before))
        select_nearby(mover, limit)
        if not overlaps_any(mover):
            return is_reachable_from(mover, goal)
        if gone.length * dot(gone.direction, away) <= TOLERANCE:
            return False
        solids = solid_obstacles(mover.obstacles.bodies, mover.obstacles.count)
        length = distance_to_clear(address(mover.shape), address(solids), Vec(0, 0), gone.direction, limit)
        if length == INFINITY:
            return False
        push = scaled(gone.direction, length)
    return False


def is_reachable_from(mover: pointer[Mover], place: Vec) -> bool:
    """Whether a few slides lead to the character from a clear place. If none do, an obstacle lies between."""
    rounds: cython.int = 0
    while norm(sub(mover.shape.pose.position, place)) > MAX_CORRECTION:
        if rounds == MAX_ROUNDS:
            return False
        place = slide_from(mover, place)
        rounds += 1
    return True


def slide_from(mover: pointer[Mover], place: Vec) -> Vec:
    """Where a slide from a place toward the character would end. The character stays where it is."""
    position, passed_count, hit_count = mover.shape.pose.position, mover.passed.count, mover.hits.count
    mover.shape.pose.position = place
    pass_overlapped(mover)
    set_footing(mover, NULL, sub(position, place))
    slide(mover, sub(position, place), 1)
    end = mover.shape.pose.position
    mover.shape.pose.position, mover.passed.count, mover.hits.count = position, passed_count, hit_count
    return end


def go_among_others(mover: pointer[Mover], delta: Vec) -> None:
    """Displaces the character past the group, and past other intruders, whose turn is yet to come.

    It shoves the characters in its way.
    """
    passed_count = mover.passed.count
    mover.group, mover.shoves = ALL_BUT_GROUP, SHOVES_CHARACTERS
    pass_overlapped(mover)
    displace(mover, delta)
    mover.passed.count, mover.group, mover.shoves = passed_count, ONLY_GROUP, SHOVES_NOTHING


def has_entered(mover: pointer[Mover], body: pointer[Body]) -> bool:
    """Whether the mover overlaps a one-way blocker, and its shortest way out is by the solid side."""
    if not (body.is_one_way and shapes_overlap(address(mover.shape), address(body.shape))):
        return False
    return on_solid_side(body, compute_contact(address(mover.shape), body).normal)


def has_turned_into(mover: pointer[Mover], body: pointer[Body]) -> bool:
    """Whether a one-way blocker is in the character by no more, along its solid side, than its turn can explain.

    The character keeps upright, so a corner of its foot dips into a floor that tilts. If that corner is only just
    over a seam, the shortest way out of the tile there is sideways, and yet the tile is underfoot.
    """
    shape, before = address(mover.shape), earlier_pose(mover.character, body)
    if before == NULL or same_vector(before.rotation, body.shape.pose.rotation):
        return False
    dip = norm(sub(body.shape.pose.rotation, before.rotation)) * diagonal(shape) / 2
    alone = lone_obstacle(address(body))
    return 0 < distance_to_clear(shape, address(alone), Vec(0, 0), unit(body.one_way), dip) < INFINITY


def list_entered(mover: pointer[Mover], bodies: pointer[Buffer]) -> None:
    """Lists the one-way blockers that the character was clear of, and has sunk into by their solid side."""
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        sighting = sighting_of(mover.character, body) if body.is_one_way else NULL
        if sighting == NULL or not sighting.was_clear:
            continue
        if has_entered(mover, body) or has_turned_into(mover, body):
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
    mover.selected.failed = mover.selected.failed or also_solid.failed
    buffer_close(address(also_solid))
    return is_clear or not blocked


def try_shortest_way(mover: pointer[Mover], also_solid: pointer[Buffer]) -> bool:
    """A character that has just been placed takes any way out. For any other, the way must cross no blocker.

    If it would cross a one-way blocker, the way is sought once more, with all that face the same way made solid.
    """
    start, limit = mover.shape.pose.position, diagonal(address(mover.shape))
    _attempt: cython.int
    for _attempt in range(2):
        if not push_clear(mover, limit, also_solid):
            return False
        if not is_settled(mover.character):
            return True
        end = mover.shape.pose.position
        mover.shape.pose.position = start
        set_footing(mover, NULL, Vec(0, 0))
        crossed = first_crossed(mover, sub(end, start))
        if crossed == NULL and follows_pressure(mover, sub(end, start), also_solid):
            mover.shape.pose.position = end
            return True
        if crossed == NULL or not crossed.is_one_way:
            return False
        select_nearby(mover, limit)
        harden_one_ways(mover, crossed.one_way)
        for index in range(mover.obstacles.count):
            if mover.obstacles.bodies[index].is_one_way:
                append_body(also_solid, mover.obstacles.bodies[index])
    return False


def follows_pressure(mover: pointer[Mover], push: Vec, also_solid: pointer[Buffer]) -> bool:
    """Whether a push goes the way that the overlapping blockers press, and so not out through their far side."""
    select_nearby(mover, 0)
    keep_solids(mover, also_solid)
    pressing = solid_obstacles(mover.obstacles.bodies, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if shapes_overlap(address(mover.shape), address(body.shape)):
            pressing.bodies[pressing.count] = body
            pressing.count += 1
    pressure = Vec(0, 0)
    depenetrate(address(mover.shape), address(pressing), 2 * norm(push), address(pressure))
    return dot(push, pressure) >= MIN_PRESSURE_SHARE * dot(pressure, pressure)
