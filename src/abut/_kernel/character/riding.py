"""Characters on moving floors, among moving blockers, and on each other.

A game moves its platforms, and then each character in any order. So that the order cannot matter, the first move to
reach a pile of characters takes all their rides together. A ride notes the floor's pose, so it is taken once.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_moved, same_vector, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in
from cython.cimports.abut._kernel.character.displacement import drive_over_steps, finish_drive, reach_goals, squeeze_out
from cython.cimports.abut._kernel.midphase.support import diagonal
from cython.cimports.abut._kernel.mover.character_state import CharacterState
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    Trial,
    append_bodies,
    carrier_of,
    character_of,
    find_obstacles,
    is_listed,
)
from cython.cimports.abut._kernel.mover.trial import refresh_index, take_back
from cython.cimports.abut._kernel.pile.drive import drive_pile
from cython.cimports.abut._kernel.pile.intruders import has_intruder, is_owed_ride, is_pinned
from cython.cimports.abut._kernel.pile.members import join_pile, join_riders, pile_close, pile_failed, pile_open
from cython.cimports.abut._kernel.pile.pile import DRIVER, Pile, member_at
from cython.cimports.abut._kernel.pile.placing import put_member
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.compound import body_root


def catch_up_around(mover: pointer[Mover], area: Aabb) -> bool:
    """Brings up to date the character, those under it, and those in the area that it may walk into.

    False if it is crushed. It is then inside the blockers that have come into it.
    """
    trial, character = mover.trial, mover.character
    if trial.character_count > 1:
        catch_up_stack(trial, carrier_of(trial, character))
        mover.shape.pose.position = mover.body.shape.pose.position
    has_room: bint = True
    if is_owed_ride(character) or has_intruder(character, address(mover.shape)):
        has_room = catch_up(trial, character.body)
    if trial.character_count > 1 and has_room:
        shift = sub(mover.body.shape.pose.position, mover.shape.pose.position)
        neighbours = declare(Buffer)
        buffer_open(address(neighbours))
        find_obstacles(mover, aabb_moved(area, shift), address(neighbours))
        for index in range(neighbours.count):
            catch_up_stack(trial, character_of(trial, body_root(bodies_in(address(neighbours))[index])))
        buffer_close(address(neighbours))
    mover.shape.pose.position = mover.body.shape.pose.position
    return has_room


def catch_up_stack(trial: pointer[Trial], character: pointer[CharacterState]) -> None:
    """For the lowest that is owed a ride, in the stack from a character down. It takes the others along."""
    lowest = cast(pointer[CharacterState], NULL)
    levels = trial.character_count
    while character != NULL and levels > 0:
        if is_owed_ride(character):
            lowest = character
        character, levels = carrier_of(trial, character), levels - 1
    if lowest != NULL and not is_pinned(trial, lowest):
        catch_up(trial, lowest.body)


def catch_up(trial: pointer[Trial], body: pointer[Body]) -> bool:
    """Drives a character's pile, and then the riders that do not block. False if the character is crushed."""
    passengers = declare(Buffer)
    buffer_open(address(passengers))
    has_room = drive_characters(trial, body, address(passengers))
    carry_passengers(trial, address(passengers))
    buffer_close(address(passengers))
    return has_room


def drive_characters(trial: pointer[Trial], body: pointer[Body], passengers: pointer[Buffer]) -> bool:
    """A jam is undone, and the drive is made without the intruders of those that jammed, which are crushed."""
    pile, crushed, kept = declare(Pile), declare(Buffer), trial.changes.count
    buffer_open(address(crushed))
    is_done: bint = False
    while not is_done:
        pile_open(address(pile), trial, NULL, Vec(0, 0))
        pile.crushed = address(crushed)
        join_pile(address(pile), body, Vec(0, 0))
        has_ended: bint = drive_over_steps(address(pile)) or squeeze_out(address(pile))
        is_done = (has_ended and not mark_flung(address(pile))) or not list_crushed(address(pile))
        if is_done:
            reach_goals(address(pile))
            finish_drive(address(pile))
            append_bodies(passengers, address(pile.passengers))
        else:
            take_back(trial, kept)
        pile_close(address(pile))
    has_room: bint = not is_listed(address(crushed), body)
    trial.failed = trial.failed or crushed.failed
    buffer_close(address(crushed))
    return has_room


def mark_flung(pile: pointer[Pile]) -> bool:
    """A wedge that is nearly flat crushes a character, rather than shoot it out by more than its own size.

    So does a cage that turns.
    """
    is_any: bint = False
    for index in range(1, pile.members.count):
        member = member_at(pile, index)
        excess = member.farthest - pile.pace
        member.is_jammed = member.is_caged or (excess > TOLERANCE and excess > diagonal(address(member.body.shape)))
        is_any = is_any or member.is_jammed
    return is_any


def list_crushed(pile: pointer[Pile]) -> bool:
    """Adds those that jammed or, if the solver names none, all that have intruders. False if none is new."""
    known = pile.crushed.count
    for index in range(1, pile.members.count):
        member = member_at(pile, index)
        if member.is_jammed and not member.is_crushed:
            append_body(pile.crushed, member.body)
    for index in range(1, pile.members.count if pile.crushed.count == known else 0):
        member = member_at(pile, index)
        if member.intruder_count > 0 and not member.is_crushed:
            append_body(pile.crushed, member.body)
    return pile.crushed.count > known and not pile_failed(pile)


def carry_passengers(trial: pointer[Trial], passengers: pointer[Buffer]) -> None:
    """Nothing waits for a rider that does not block its carrier, so each takes its ride afterwards. The list grows."""
    index: cython.Py_ssize_t = 0
    while index < passengers.count and not trial.failed:
        character = character_of(trial, bodies_in(passengers)[index])
        if is_owed_ride(character) and not is_pinned(trial, character):
            drive_characters(trial, character.body, passengers)
        index += 1
    trial.failed = trial.failed or passengers.failed


def carry_riders(mover: pointer[Mover], start: Vec) -> float:
    """For a character that has walked from `start` as if its riders were not there. Gives the share that they allow.

    They go that far, and so does the character, by the straight way.
    """
    end, pile = mover.shape.pose.position, declare(Pile)
    if same_vector(start, end):
        return 1
    mover.shape.pose.position = start
    pile_open(address(pile), mover.trial, mover, sub(end, start))
    join_riders(address(pile), DRIVER)
    if pile.members.count == 1 or drive_pile(address(pile)):
        pile.time = 1
    mover.shape.pose.position = end if pile.time == 1 else mover.body.shape.pose.position
    if pile.members.count > 1 or pile.passengers.count > 0:
        put_member(address(pile), member_at(address(pile), DRIVER), mover.shape.pose.position)
        refresh_index(mover.trial)
        finish_drive(address(pile))
        carry_passengers(mover.trial, address(pile.passengers))
    pile_close(address(pile))
    return pile.time
