"""Writing a pile's members into the world, on trial."""

from __future__ import annotations

from cython import NULL, address, pointer
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, add, cross, dot, path_of, sub
from cython.cimports.abut._kernel.mover.character_state import MAX_RIDE_CORNERS, Ride
from cython.cimports.abut._kernel.mover.trial import note_on_trial, write_on_trial
from cython.cimports.abut._kernel.pile.pile import DRIVER, Pile, PileMember, is_enlisted, member_at
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.store.body_store import is_member


def note_member(pile: pointer[Pile], member: pointer[PileMember]) -> bool:
    """Comes before any change to a member or its character, and notes it once. False if memory ran out."""
    if member.change < 0 and note_on_trial(pile.trial, member.body, member.character, False):
        member.change = pile.trial.changes.count - 1
        note_children(pile, member.body)
    return not pile.trial.failed


def note_children(pile: pointer[Pile], parent: pointer[Body]) -> None:
    child = parent.link.first_child if parent.attached else NULL
    while child != NULL:
        if is_member(pile.trial.store, child):
            note_on_trial(pile.trial, child, NULL, not is_enlisted(pile, child))
        note_children(pile, child)
        child = child.link.next_sibling


def put_member(pile: pointer[Pile], member: pointer[PileMember], position: Vec) -> None:
    """The index must be refreshed before the next query."""
    pose = address(member.body.shape.pose)
    if not note_member(pile, member):
        return
    if member.character != NULL and member != member_at(pile, DRIVER):
        extend_trail(address(member.character.ride), pose.position, position)
        member.character.ground.point = add(member.character.ground.point, sub(position, pose.position))
    shift_children(pile, member.body, sub(position, pose.position))
    write_on_trial(pile.trial, member.body, position)


def shift_children(pile: pointer[Pile], parent: pointer[Body], shift: Vec) -> None:
    """Or the rest of the call would meet them where they were. One that is a member gets out of the way by itself."""
    child = parent.link.first_child if parent.attached else NULL
    while child != NULL:
        if not is_enlisted(pile, child):
            if is_member(pile.trial.store, child):
                write_on_trial(pile.trial, child, add(child.shape.pose.position, shift))
            shift_children(pile, child, shift)
        child = child.link.next_sibling


def extend_trail(ride: pointer[Ride], start: Vec, end: Vec) -> None:
    """Notes where a straight stretch starts, unless it goes on from the last. A full trail loses its latest corner."""
    if ride.corner_count > 0:
        last = path_of(sub(start, ride.corners[ride.corner_count - 1]))
        step = sub(end, start)
        if last.length == 0 or (abs(cross(last.direction, step)) <= TOLERANCE and dot(last.direction, step) >= 0):
            return
    ride.corner_count = min(ride.corner_count + 1, MAX_RIDE_CORNERS)
    ride.corners[ride.corner_count - 1] = start
