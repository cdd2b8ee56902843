"""The blockers that have come at a member since it last saw them, and how.

Each is judged in its own frame, from where the character saw it, so it does not matter what has moved the character
meanwhile. Blockers that have moved alike are one ground to it, as the tiles of a lift are.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append
from cython.cimports.abut._kernel.base.tolerances import INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Path,
    Vec,
    aabb_center,
    aabb_swept,
    aabbs_overlap,
    add,
    dot,
    negated,
    norm,
    path_of,
    same_vector,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    append_body,
    bodies_in,
    first_stretch,
    listed_obstacles,
    passes,
)
from cython.cimports.abut._kernel.midphase.support import diagonal, width_along
from cython.cimports.abut._kernel.mover.character_state import CharacterState, is_settled
from cython.cimports.abut._kernel.mover.footing import footing_for, list_dropped, set_footing
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    Trial,
    append_bodies,
    blockers_of,
    floor_of,
    is_blocked,
    is_listed,
    mover_open,
    select_nearby,
)
from cython.cimports.abut._kernel.mover.slide import slide
from cython.cimports.abut._kernel.mover.trial import close_on_trial
from cython.cimports.abut._kernel.overlap.classify import overlaps_body, shapes_overlap
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.pile.pile import Intruder, Pile, PileMember, intruders_of
from cython.cimports.abut._kernel.pile.sightings import (
    approach_of,
    list_moved,
    motion_at,
    moved_body,
    seen_from,
    sighting_of,
    step_limit,
)
from cython.cimports.abut._kernel.shape.body import RESHAPED, UNCHANGED, Body, on_solid_side
from cython.cimports.abut._kernel.shape.compound import Compound, body_root, next_part, whole_shape
from cython.cimports.abut._kernel.shape.posed_shape import (
    Pose,
    PosedShape,
    frame_aabb,
    same_but_for_position,
    same_pose,
)


def list_intruders(pile: pointer[Pile], member: pointer[PileMember], carry: Vec) -> None:
    """`carry` is the ride that it is owed. Only a drive with no driver yields to them, and others pass them by."""
    character, storage, first = member.character, declare(Compound), pile.intruders.count
    shape = whole_shape(member.body, address(storage))
    list_moved(character, address(pile.moved))
    for index in range(pile.moved.count):
        body = bodies_in(address(pile.moved))[index]
        if not passes(address(member.blockers), body) or is_passed_by(member, body):
            continue
        if was_swept(character, body) and not overlaps_body(address(shape), body):
            continue
        motion = approach_of(character, address(shape), body, address(sighting_of(character, body).pose))
        intruder = Intruder(body, motion, pile.driver != NULL or member.is_crushed, False)
        if pile.driver == NULL:
            intruder.counts = is_intruder(character, address(shape), address(intruder), carry)
        else:
            intruder.counts = overlaps_body(address(shape), body)
        if intruder.counts or pile.driver == NULL:
            buffer_append(address(pile.intruders), address(intruder), sizeof(Intruder))
    keep_counted_grounds(pile, first)
    for index in range(first, pile.intruders.count):
        body = intruder_at(pile, index).body
        before = address(sighting_of(character, body).pose)
        has_turned: bint = not same_but_for_position(address(body.shape.pose), before)
        if has_turned and is_carried_inside(address(shape), intruder_at(pile, index)):
            was_inside: bint = overlapped_as_seen(character, address(shape), body, before)
            swing = INFINITY if was_inside else swing_across(address(shape), body, before)
            member.is_caged |= not allow_for_turn(pile, address(shape), first, index, swing)
    spread_over_time(pile, first)


def overlapped_as_seen(
    character: pointer[CharacterState], shape: pointer[PosedShape], body: pointer[Body], before: pointer[Pose]
) -> bool:
    """Whether the two would overlap where they last stood, as they do if either has grown since."""
    own, other = shape[0], body.shape
    own.pose.position, other.pose = seen_from(character), before[0]
    return shapes_overlap(address(own), address(other))


def keep_counted_grounds(pile: pointer[Pile], first: cython.Py_ssize_t) -> None:
    """A blocker counts if one that has moved alike does, so that it does not matter how the ground is cut up."""
    for index in range(first, pile.intruders.count):
        intruder, other = intruder_at(pile, index), first
        while not intruder.counts and other < pile.intruders.count:
            intruder.counts = intruder_at(pile, other).counts and moves_alike(intruder, intruder_at(pile, other))
            other += 1
    kept = first
    for index in range(first, pile.intruders.count):
        if intruder_at(pile, index).counts:
            intruder_at(pile, kept)[0] = intruder_at(pile, index)[0]
            kept += 1
    pile.intruders.count = kept


def was_swept(character: pointer[CharacterState], body: pointer[Body]) -> bool:
    """Whether a body has got where it is by a move, and the character blocks it."""
    root = body_root(body)
    blockers = blockers_of(root)
    is_in_place: bint = root.since_move == RESHAPED and same_vector(root.last_move.position, root.shape.pose.position)
    if not (root.since_move == UNCHANGED or is_in_place) or (root.attached and root.link.parent != NULL):
        return False
    return character.body.enabled != 0 and not character.body.is_one_way and passes(address(blockers), character.body)


def is_passed_by(member: pointer[PileMember], body: pointer[Body]) -> bool:
    if member.passed != NULL:
        return is_listed(member.passed, body)
    for index in range(member.character.dropped_count if is_settled(member.character) else 0):
        if member.character.dropped[index] == body.id:
            return body.is_one_way != 0
    return False


def list_passed(member: pointer[PileMember], bodies: pointer[Buffer]) -> None:
    """The blockers that are not there for a member."""
    bodies.count = 0
    if member.passed != NULL:
        append_bodies(bodies, member.passed)
    elif member.character != NULL:
        list_dropped(member.character, bodies)


def list_turning_driver(pile: pointer[Pile], member: pointer[PileMember]) -> None:
    storage, driver, first = declare(Compound), pile.driver.body, pile.intruders.count
    shape = whole_shape(member.body, address(storage))
    motion = motion_at(driver, pile.turned_from, aabb_center(frame_aabb(address(shape))))
    part = driver
    while part != NULL:
        if part.enabled:
            intruder = Intruder(part, motion, False, True)
            buffer_append(address(pile.intruders), address(intruder), sizeof(Intruder))
        part = next_part(driver, part)
    swing = swing_across(address(shape), driver, pile.turned_from)
    for index in range(first, pile.intruders.count):
        if is_carried_inside(address(shape), intruder_at(pile, index)):
            allow_for_turn(pile, address(shape), first, index, swing)
    spread_over_time(pile, first)


def intruder_at(pile: pointer[Pile], index: cython.Py_ssize_t) -> pointer[Intruder]:
    return address(cast(pointer[Intruder], pile.intruders.items)[index])


def spread_over_time(pile: pointer[Pile], first: cython.Py_ssize_t) -> None:
    for index in range(first, pile.intruders.count):
        intruder = intruder_at(pile, index)
        intruder.motion = Vec(0, 0) if intruder.is_passed else scaled(intruder.motion, 1 / (1 - pile.time))
        pile.pace = max(pile.pace, norm(intruder.motion))


def is_intruder(
    character: pointer[CharacterState],
    shape: pointer[PosedShape],
    intruder: pointer[Intruder],
    carry: Vec,
) -> bool:
    """Whether a blocker's way counts, or only where it stands.

    One that is clear of the character, and has gone less than half way through it, has at most slid round a corner.
    But one that has gone along with the character's ride, more than not, would be in the way of it where it stands.
    """
    body, step = intruder.body, path_of(sub(intruder.motion, carry))
    if step.length > step_limit(character, shape) and not character.ride.is_crushed:
        return False
    if step.length <= norm(carry) + TOLERANCE:
        return True
    if not aabbs_overlap(aabb_swept(frame_aabb(shape), intruder.motion), frame_aabb(address(body.shape))):
        return False
    if overlaps_body(shape, body):
        return True
    return goes_half_through(shape, step) and not character.ride.is_crushed


def goes_half_through(shape: pointer[PosedShape], step: Path) -> bool:
    return 2 * step.length > width_along(shape, step.direction)


def swing_across(shape: pointer[PosedShape], body: pointer[Body], before: pointer[Pose]) -> float:
    """The most by which a body's motion anywhere in a shape's bounds differs from that at their centre."""
    bounds = frame_aabb(shape)
    at_center = motion_at(body, before, aabb_center(bounds))
    at_corner = motion_at(body, before, bounds.high)
    at_next_corner = motion_at(body, before, Vec(bounds.low.x, bounds.high.y))
    return max(norm(sub(at_corner, at_center)), norm(sub(at_next_corner, at_center)))


def is_carried_inside(shape: pointer[PosedShape], intruder: pointer[Intruder]) -> bool:
    """A member keeps its angle, so it may be a little inside a blocker that has turned, even if it is carried along."""
    carried = shape[0]
    carried.pose.position = add(carried.pose.position, intruder.motion)
    return not intruder.is_passed and overlaps_body(address(carried), intruder.body)


def allow_for_turn(
    pile: pointer[Pile], shape: pointer[PosedShape], first: cython.Py_ssize_t, index: cython.Py_ssize_t, swing: float
) -> bool:
    """Adds the way out of an intruder that a member is carried inside to the motion of all that have moved alike.

    It must be on the solid side of a one-way one. A way that is longer than both the `swing` and half the member
    leads through a cage's wall, and this is then False.
    """
    intruder, start = intruder_at(pile, index)[0], shape[0]
    start.pose.position = add(start.pose.position, intruder.motion)
    pile.moved.count = 0
    for place in range(first, pile.intruders.count):
        if moves_alike(intruder_at(pile, place), address(intruder)):
            append_body(address(pile.moved), intruder_at(pile, place).body)
    ground, lift = listed_obstacles(address(pile.moved)), Vec(0, 0)
    if not depenetrate(address(start), address(ground), diagonal(shape), address(lift)):
        return True
    if intruder.body.is_one_way and not on_solid_side(intruder.body, lift):
        return True
    if norm(lift) > swing + TOLERANCE and goes_half_through(shape, path_of(lift)):
        return False
    for place in range(first, pile.intruders.count):
        if moves_alike(intruder_at(pile, place), address(intruder)):
            intruder_at(pile, place).motion = add(intruder_at(pile, place).motion, lift)
    return True


def moves_alike(intruder: pointer[Intruder], other: pointer[Intruder]) -> bool:
    difference = sub(intruder.motion, other.motion)
    return intruder.is_passed == other.is_passed and dot(difference, difference) <= TOLERANCE * TOLERANCE


def is_owed_ride(character: pointer[CharacterState]) -> bool:
    floor = floor_of(character)
    return floor != NULL and not same_pose(address(floor.shape.pose), address(character.ground.pose))


def has_intruder(character: pointer[CharacterState], shape: pointer[PosedShape]) -> bool:
    """For a character that is owed no ride: whether a blocker may have come into it. That spares most drives."""
    for index in range(character.sighting_count):
        sighting = address(character.sightings[index])
        if (body := moved_body(character, sighting)) == NULL:
            continue
        if was_swept(character, body) and not overlaps_body(shape, body):
            continue
        intruder = Intruder(body, approach_of(character, shape, body, address(sighting.pose)), False, False)
        is_alike: bint = norm(intruder.motion) <= TOLERANCE
        if overlaps_body(shape, body) if is_alike else is_intruder(character, shape, address(intruder), Vec(0, 0)):
            return True
    return False


def is_pinned(trial: pointer[Trial], character: pointer[CharacterState]) -> bool:
    """Whether a character was crushed, and is still inside a blocker. Only its own move can then free it."""
    if not character.ride.is_crushed:
        return False
    mover = declare(Mover)
    mover_open(address(mover), character.store, character.body)
    select_nearby(address(mover), 0)
    index: cython.Py_ssize_t = 0
    while index < mover.obstacles.count and not overlaps_body(address(mover.shape), mover.obstacles.bodies[index]):
        index += 1
    close_on_trial(trial, address(mover))
    return index < mover.obstacles.count


def aim_falling_member(pile: pointer[Pile], member: pointer[PileMember]) -> None:
    """A character in the air wishes to end where its own slide would, against the first ground that comes at it.

    So a slope that rises into it lifts it straight up, as if it had fallen onto that.
    """
    mover, intruders = declare(Mover), intruders_of(pile, member)
    mover_open(address(mover), pile.trial.store, member.body)
    mover.character, mover.settings = member.character, address(member.character.settings)
    mover.footing = footing_for(member.character, NULL)
    mover.cached_aabb = Aabb(Vec(-INFINITY, -INFINITY), Vec(INFINITY, INFINITY))
    index: cython.int = 0
    while index < member.intruder_count and not member.has_goal:
        motion, mover.candidates.count = scaled(intruders[index].motion, 1 - pile.time), 0
        place: cython.int
        for place in range(member.intruder_count):
            if moves_alike(address(intruders[place]), address(intruders[index])):
                append_body(address(mover.candidates), intruders[place].body)
        mover.shape.pose.position = add(member.start, motion)
        if mover.candidates.count > 0 and bodies_in(address(mover.candidates))[0] == intruders[index].body:
            member.has_goal = slides_off(address(mover), negated(motion))
        index += 1
    member.goal = mover.shape.pose.position
    close_on_trial(pile.trial, address(mover))


def slides_off(mover: pointer[Mover], delta: Vec) -> bool:
    """Whether a character's slide among its cached candidates alone hits one. A long slide would look past them."""
    set_footing(mover, NULL, delta)
    if norm(delta) > first_stretch(frame_aabb(address(mover.shape))) / 2 or is_blocked(mover):
        return False
    slide(mover, delta, 1)
    return mover.hits.count > 0
