"""Moving other bodies on trial.

A pile moves its bodies in place, so that the index and every later sweep see them there. Each change is noted first,
and the call undoes them all before any Python object is made. Only then, if nothing has failed, are they made for good.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.vec import Vec, same_vector
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in, sort_bodies
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
from cython.cimports.abut._kernel.mover.character_state import CharacterState
from cython.cimports.abut._kernel.mover.mover import CharacterFinder, Mover, Trial, is_listed, mover_close, mover_failed
from cython.cimports.abut._kernel.mover.trial import Change, change_at
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.compound import body_root
from cython.cimports.abut._kernel.store.body_store import is_member, mark_dirty


def trial_open(
    trial: pointer[Trial], mover: pointer[Mover], find_character: CharacterFinder, character_count: cython.Py_ssize_t
) -> None:
    trial.store, trial.mover, mover.trial = mover.store, mover, trial
    trial.find_character, trial.character_count = find_character, character_count
    trial.revision, trial.failed = 0, False
    buffer_open(address(trial.jammed))
    buffer_open(address(trial.changes))


def trial_close(trial: pointer[Trial]) -> None:
    buffer_close(address(trial.jammed))
    buffer_close(address(trial.changes))


def note_on_trial(
    trial: pointer[Trial], body: pointer[Body], character: pointer[CharacterState], follows_parent: bint
) -> bool:
    """Comes before a change to a body's position, or to its character's ground or ride. False if memory ran out."""
    if not buffer_reserve(address(trial.changes), trial.changes.count + 1, sizeof(Change)):
        trial.failed = True
        return False
    change = change_at(trial, trial.changes.count)
    change.body, change.position, change.character = body, body.shape.pose.position, character
    change.is_shove, change.follows_parent = False, follows_parent
    if character != NULL:
        change.ground, change.ride = character.ground, character.ride
    trial.changes.count += 1
    return True


def note_jammed(trial: pointer[Trial], part: pointer[Body]) -> None:
    if not is_listed(address(trial.jammed), body_root(part)):
        append_body(address(trial.jammed), body_root(part))


def write_on_trial(trial: pointer[Trial], body: pointer[Body], position: Vec) -> None:
    body.shape.pose.position = position
    if is_member(trial.store, body):
        mark_dirty(trial.store, body)


def position_before(trial: pointer[Trial], body: pointer[Body]) -> Vec:
    index: cython.Py_ssize_t
    for index in range(trial.changes.count):
        if change_at(trial, index).body == body:
            return change_at(trial, index).position
    return body.shape.pose.position


def refresh_index(trial: pointer[Trial]) -> None:
    trial.revision += 1
    if not prepare_index(trial.store, 0):
        trial.failed = True


def undo_changes(trial: pointer[Trial], kept: cython.Py_ssize_t) -> None:
    """Undoes all but the first `kept`, latest first. Each stays in the list, and holds what it took back."""
    index: cython.Py_ssize_t
    for index in range(trial.changes.count - 1, kept - 1, -1):
        change = change_at(trial, index)
        reached = change.body.shape.pose.position
        if not same_vector(reached, change.position):
            write_on_trial(trial, change.body, change.position)
            change.position = reached
        if change.character != NULL:
            change.character.ground, change.ground = change.ground, change.character.ground
            change.character.ride, change.ride = change.ride, change.character.ride


def take_back(trial: pointer[Trial], kept: cython.Py_ssize_t) -> None:
    """Undoes and forgets all but the first `kept` changes."""
    if kept < trial.changes.count:
        undo_changes(trial, kept)
        trial.changes.count = kept
        refresh_index(trial)


def list_shoved(trial: pointer[Trial], bodies: pointer[Buffer]) -> None:
    """Lists each body that `push` has moved, once, in order of id. One that it has shoved back again is left out."""
    any_is_back: bint = False
    for index in range(trial.changes.count):
        change = change_at(trial, index)
        if change.is_shove:
            append_body(bodies, change.body)
            any_is_back = any_is_back or same_vector(change.position, change.body.shape.pose.position)
    listed = bodies_in(bodies)
    sort_bodies(listed, bodies.count)
    kept: cython.Py_ssize_t = 0
    for index in range(bodies.count):
        body = listed[index]
        is_new: bint = index == 0 or listed[index - 1] != body
        if is_new and not (any_is_back and same_vector(position_before(trial, body), body.shape.pose.position)):
            listed[kept] = body
            kept += 1
    bodies.count = kept


def close_on_trial(trial: pointer[Trial], mover: pointer[Mover]) -> None:
    trial.failed = trial.failed or mover_failed(mover)
    mover_close(mover)
