"""Characters on moving floors, and on each other.

A game moves its platforms, and then each character in any order. So that the order cannot matter, a character's
ride may be taken in another's move: before a character moves, those under it and beside it catch up with their
floors, and after it has moved, those that stand on it follow. A ride notes the floor's pose, so it is taken once.

A character that is being moved is `in_motion`, and is never entered again, so the recursion ends.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_center,
    aabb_swept,
    add,
    clamped,
    dot,
    mul_add,
    norm,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, bodies_in, first_stretch, passes, query_aabb
from cython.cimports.abut._kernel.mover.character_state import CharacterState, is_settled
from cython.cimports.abut._kernel.mover.intruders import is_crushed, is_reachable_from, resolve_intruders
from cython.cimports.abut._kernel.mover.mover import (
    ALL_BUT_GROUP,
    NO_GROUP,
    Mover,
    Trial,
    append_body,
    bounds_when_seen,
    character_of,
    floor_of,
    pass_overlapped,
    rides_on,
    select_nearby,
    select_obstacles,
)
from cython.cimports.abut._kernel.mover.new_overlaps import has_crushed_character
from cython.cimports.abut._kernel.mover.riding import CARRY_ALL, LEAVE_ALL, LEAVE_ENDANGERED
from cython.cimports.abut._kernel.mover.sightings import (
    bounds_at,
    earlier_pose,
    motion_at,
    moved_by,
    same_pose,
    same_vector,
    sighting_of,
    surroundings,
)
from cython.cimports.abut._kernel.mover.slide import slide
from cython.cimports.abut._kernel.mover.steps import set_footing
from cython.cimports.abut._kernel.mover.trial import (
    MAX_CHAIN,
    change_at,
    close_inner,
    note_change_to,
    open_inner,
    take_back,
    write_position,
)
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb
from cython.cimports.abut._kernel.store.body_store import store_find


def catch_up(trial: pointer[Trial], body: pointer[Body]) -> None:
    lowest = lowest_to_ride(trial, body)
    if lowest != NULL:
        ride(trial, lowest)


def lowest_to_ride(trial: pointer[Trial], body: pointer[Body]) -> pointer[Body]:
    """The lowest character whose floor has moved, in the stack from a body down, or NULL."""
    lowest = cast(pointer[Body], NULL)
    level: cython.int = 0
    while body != NULL and level < MAX_CHAIN:
        character = character_of(trial, body)
        if character == NULL or character.in_motion:
            break
        floor = floor_of(character)
        if floor != NULL and not same_pose(address(floor.shape.pose), address(character.ground.pose)):
            lowest = body
        body = floor
        level += 1
    return lowest


def catch_up_others(mover: pointer[Mover], area: Aabb, direction: Vec) -> None:
    """For the characters in an area that are ahead of the mover along a direction, or all of them for (0, 0)."""
    center = aabb_center(frame_aabb(address(mover.shape)))
    select_obstacles(mover, area)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if character_of(mover.trial, body) == NULL:
            continue
        if dot(sub(aabb_center(frame_aabb(address(body.shape))), center), direction) >= 0:
            catch_up(mover.trial, body)


def ride(trial: pointer[Trial], body: pointer[Body]) -> bool:
    """The part of a character's move that comes before its own delta. False for a crush."""
    mover = open_inner(trial, body)
    if mover == NULL:
        return True
    start = mover.shape.pose.position
    follow_floor(mover)
    is_clear = get_clear(mover, start)
    close_inner(mover)
    return is_clear


def would_ride_crush(trial: pointer[Trial], body: pointer[Body]) -> bool:
    """Whether a character's ride would crush it, or one that it takes along."""
    change_count = trial.changes.count
    is_clear: bint = ride(trial, body) and not has_crushed_character(trial, change_count)
    take_back(trial, change_count)
    return not is_clear


def follow_floor(mover: pointer[Mover]) -> None:
    """Follows the point that the character stood on, swept against all that has not moved along with its floor.

    What a blocker holds it back from stays pending, in case the floor then crushes it.
    """
    character = mover.character
    floor = floor_of(character)
    if floor == NULL or (mover.filter.ignored_count > 0 and not passes(address(mover.filter), floor)):
        return
    carry = take_carry(mover, floor)
    if not 0 < norm(carry) < 4 * MAX_COORDINATE:
        return
    if mover.trial.has_stacks:
        bounds = frame_aabb(address(mover.shape))
        catch_up_others(mover, aabb_swept(bounds, scaled(unit(carry), min(norm(carry), first_stretch(bounds)))), carry)
    passed_count, goal = mover.passed.count, add(mover.shape.pose.position, carry)
    append_body(address(mover.passed), floor)
    if character_of(mover.trial, floor) != NULL and pass_carriers(mover, floor, carry):
        # A character may have walked since it was seen, so only the carry tells how the ground under it has moved.
        mover.group, mover.group_motion = ALL_BUT_GROUP, carry
    elif (before := earlier_pose(character, floor)) != NULL:
        mover.group, mover.group_motion = ALL_BUT_GROUP, motion_at(floor, before, aabb_center(bounds_when_seen(mover)))
    start, hit_count = mover.shape.pose.position, mover.hits.count
    slide_with_floor(mover, floor, carry)
    mover.group = NO_GROUP
    is_in_carrier = overlaps_halted_carrier(mover, floor)
    if is_in_carrier or (mover.trial.has_stacks and overlaps_character(mover)):
        # That character has moved as the ground has, but a blocker or a shove has put this one out of step with it.
        mover.shape.pose.position, mover.hits.count = start, hit_count
        if is_in_carrier:
            mover.passed.count = passed_count
        slide_with_floor(mover, floor, carry)
    mover.passed.count = passed_count
    character.ground.pending_carry = sub(goal, mover.shape.pose.position)


def slide_with_floor(mover: pointer[Mover], floor: pointer[Body], carry: Vec) -> None:
    side = mover.character.settings.side
    pass_overlapped(mover)
    set_footing(mover, floor, scaled(side, dot(carry, side)))
    slide(mover, carry, 1)


def overlaps_halted_carrier(mover: pointer[Mover], floor: pointer[Body]) -> bool:
    """Whether the rider overlaps a carrier that has ended its move. One still moving backs off in `carry_riders`."""
    carrier = character_of(mover.trial, floor)
    if carrier == NULL or carrier.in_motion or not is_settled(carrier):
        return False
    return shapes_overlap(address(mover.shape), address(floor.shape))


def overlaps_character(mover: pointer[Mover]) -> bool:
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        is_solid_character: bint = not body.is_one_way and character_of(mover.trial, body) is not NULL
        if is_solid_character and shapes_overlap(address(mover.shape), address(body.shape)):
            return True
    return False


def pass_carriers(mover: pointer[Mover], floor: pointer[Body], carry: Vec) -> bool:
    """Passes the characters below that are taking the mover along, and the ground that the lowest saw move with it.

    They have all gone ahead, so a carry that is longer than they are high would run into them from behind. True if
    the carry comes from that ground, rather than from a character's own walk.
    """
    lowest = cast(pointer[CharacterState], NULL)
    level: cython.int = 0
    while floor != NULL and level < MAX_CHAIN:
        carrier = character_of(mover.trial, floor)
        if carrier == NULL or not carrier.in_motion:
            break
        if level > 0:
            append_body(address(mover.passed), floor)
        lowest, floor = carrier, floor_of(carrier)
        level += 1
    if lowest == NULL or floor == NULL:
        return False
    seen_at = bounds_at(lowest.body.shape, lowest.seen_from)
    if not moved_by(lowest, seen_at, floor, carry):
        return False
    for index in range(lowest.sighting_count):
        body = store_find(mover.store, lowest.sightings[index].id)
        if body == NULL or character_of(mover.trial, body) != NULL or not moved_by(lowest, seen_at, body, carry):
            continue
        # If the mover has seen it where it is now, the two motions are alike only by chance.
        if sighting_of(mover.character, body) == NULL or earlier_pose(mover.character, body) != NULL:
            append_body(address(mover.passed), body)
    return True


def take_carry(mover: pointer[Mover], floor: pointer[Body]) -> Vec:
    """How far the floor has yet to carry the character. The ground then counts that as done."""
    ground, settings = address(mover.character.ground), address(mover.character.settings)
    if same_pose(address(floor.shape.pose), address(ground.pose)) and same_vector(ground.pending_carry, Vec(0, 0)):
        return Vec(0, 0)
    if not note_change_to(mover, False):
        return Vec(0, 0)
    motion = motion_at(floor, address(ground.pose), ground.point)
    carry = add(motion, ground.pending_carry)
    ground.pose, ground.point, ground.pending_carry = floor.shape.pose, add(ground.point, motion), Vec(0, 0)
    done = scaled(settings.up, shared_part(dot(carry, settings.up), dot(ground.shoved, settings.up)))
    done = mul_add(done, settings.side, shared_part(dot(carry, settings.side), dot(ground.shoved, settings.side)))
    ground.shoved = sub(ground.shoved, done)
    return sub(carry, done)


def shared_part(first: float, second: float) -> float:
    """How much two distances along one axis have in common."""
    return clamped(first, min(second, 0.0), max(second, 0.0))


def get_clear(mover: pointer[Mover], start: Vec) -> bool:
    """After `follow_floor` from `start`: yields to intruders, and takes its riders along. False for a crush."""
    ground = address(mover.character.ground)
    is_clear: bint = resolve_intruders(mover) or stay_behind(mover, start)
    reached = mover.shape.pose.position
    if is_clear:
        ground.pending_carry = Vec(0, 0)  # this needs no note: if it changes anything, `take_carry` has made one
    if not carry_riders(mover, start):
        is_clear = is_clear and not is_crushed(mover)
        if not is_clear and note_change_to(mover, False):
            ground.pending_carry = add(ground.pending_carry, sub(reached, mover.shape.pose.position))
    return is_clear


def stay_behind(mover: pointer[Mover], start: Vec) -> bool:
    """For a character that its ride has crushed. It goes back to `start` if it is clear there.

    No wall of its lift may lie between there and where it was to be carried, or that wall would have passed through
    it. None does if the two places overlap, or if a few slides lead from one to the other.
    """
    reached = mover.shape.pose.position
    if same_vector(reached, start):
        return False
    carried = mover.shape
    carried.pose.position, mover.shape.pose.position = add(reached, mover.character.ground.pending_carry), start
    is_near = shapes_overlap(address(mover.shape), address(carried))
    if not is_crushed(mover) and (is_near or is_reachable_from(mover, carried.pose.position)):
        return True
    mover.shape.pose.position = reached
    return False


def carry_riders(mover: pointer[Mover], start: Vec) -> bool:
    """Takes along the characters that stand on a character, which has moved from `start` as if they were not there.

    If a blocker holds one back so that it is in the way, this is False: the mover has then gone again from `start`,
    as far as the riders allow. If they cannot follow it there either, they are left where they stood.
    """
    end, change_count = mover.shape.pose.position, mover.trial.changes.count
    if mover.trial.has_stacks:
        write_position(mover)
    if not mover.passes_riders or same_vector(start, end):
        return True
    move_riders(mover, start, CARRY_ALL)
    if not overlaps_rider(mover, change_count):
        return True
    go_again(mover, start, end)
    move_riders(mover, end, CARRY_ALL)
    if overlaps_rider(mover, change_count):
        take_back(mover.trial, change_count)
        go_again(mover, start, end)
        move_riders(mover, start, LEAVE_ALL)
    return False


def has_changed_since(trial: pointer[Trial], body: pointer[Body], first_change: cython.Py_ssize_t) -> bool:
    index: cython.Py_ssize_t = first_change
    while index < trial.changes.count and change_at(trial, index).body != body:
        index += 1
    return index < trial.changes.count


def go_again(mover: pointer[Mover], start: Vec, end: Vec) -> None:
    """Slides from `start` toward `end`, with its riders as blockers."""
    passed_count, path = mover.passed.count, mover.path
    mover.shape.pose.position, mover.passes_riders, mover.path, mover.is_looking = start, False, NULL, True
    pass_overlapped(mover)
    slide(mover, sub(end, start), 1)
    mover.passed.count, mover.passes_riders, mover.path, mover.is_looking = passed_count, True, path, False
    write_position(mover)


def leave_behind(trial: pointer[Trial], body: pointer[Body], floor: pointer[Body]) -> None:
    """Lets a character's floor have moved without it."""
    mover = open_inner(trial, body)
    if mover != NULL:
        take_carry(mover, floor)
        close_inner(mover)


def move_riders(mover: pointer[Mover], start: Vec, choice: cython.int) -> None:
    """Carries or leaves behind each character that stood on the mover at `start`, blocker or not."""
    anyone = Filter(mover.body, 0, True, False, False, NULL, 0)
    near = declare(Buffer)
    buffer_open(address(near))
    query_aabb(mover.store, surroundings(bounds_at(mover.shape, start)), address(anyone), address(near))
    for index in range(near.count):
        body = bodies_in(address(near))[index]
        rider = character_of(mover.trial, body)
        is_rider: bint = rider != NULL and floor_of(rider) == mover.body
        if not is_rider or same_pose(address(mover.body.shape.pose), address(rider.ground.pose)):
            continue
        if choice == CARRY_ALL:
            ride(mover.trial, body)
        elif choice == LEAVE_ALL or (is_solid_to(mover, body) and would_ride_crush(mover.trial, body)):
            leave_behind(mover.trial, body, mover.body)
    mover.trial.failed = mover.trial.failed or near.failed
    buffer_close(address(near))


def is_solid_to(mover: pointer[Mover], body: pointer[Body]) -> bool:
    return passes(address(mover.filter), body) and not body.is_one_way


def leave_endangered_riders(pusher: pointer[Mover]) -> None:
    """Leaves behind each rider that a shoved floor would carry into a crush, after a call's last shove.

    A rider that blocks its floor has not been passed through, so it is clear where it is.
    """
    trial = pusher.trial
    write_position(pusher)
    index: cython.Py_ssize_t
    for index in range(trial.changes.count):
        change = change_at(trial, index)[0]
        floor = open_inner(trial, change.body) if change.is_shove and change.character == NULL else NULL
        if floor != NULL:
            move_riders(floor, change.position, LEAVE_ENDANGERED)
            close_inner(floor)


def overlaps_rider(mover: pointer[Mover], first_change: cython.Py_ssize_t) -> bool:
    """A rider may have come onto another floor as it was carried, so any body that has changed since counts too."""
    mover.passes_riders = False
    select_nearby(mover, 0)
    mover.passes_riders = True
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if body.is_one_way or not shapes_overlap(address(mover.shape), address(body.shape)):
            continue
        if rides_on(mover.trial, body, mover.body) or has_changed_since(mover.trial, body, first_change):
            return True
    return False
