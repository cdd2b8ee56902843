"""Moving other bodies on trial.

A shove or a carry moves a body in place, so that the index and every later sweep see it there. Each change is noted
first. A shove that fails undoes its own changes, and the call undoes them all before any Python object is made. Only
then, if nothing has failed, are they made for good.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_open
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, add, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import bodies_in, sort_bodies
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
from cython.cimports.abut._kernel.cast.one_way import Footing
from cython.cimports.abut._kernel.mover.character_state import CharacterState, is_settled, no_ground
from cython.cimports.abut._kernel.mover.mover import (
    CharacterFinder,
    Mover,
    Shover,
    Trial,
    append_body,
    character_of,
    mover_close,
    mover_failed,
    mover_open,
)
from cython.cimports.abut._kernel.mover.sightings import same_vector
from cython.cimports.abut._kernel.mover.trial import MAX_CHAIN, MAX_SHOVES, Change, change_at, is_member
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.store.body_store import BodyStore, mark_dirty, store_find
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc


def trial_open(
    trial: pointer[Trial], store: pointer[BodyStore], find_character: CharacterFinder, shove: Shover
) -> None:
    """The caller closes `trial.changes`."""
    trial.store, trial.find_character, trial.shove, trial.pusher = store, find_character, shove, NULL
    trial.has_stacks = trial.has_shoved_child = trial.pushers_block = trial.shoves_straight = trial.failed = False
    trial.revision, trial.depth, trial.shoves_left = 0, 0, MAX_SHOVES
    trial.gained_at, trial.short_shoves, trial.short_shove_limit = Vec(INFINITY, INFINITY), 0, 0
    buffer_open(address(trial.changes))


def note_change_to(mover: pointer[Mover], is_shove: bint) -> bool:
    """Comes before any change to the mover's body or its character's ground. False if memory ran out."""
    ground = mover.character.ground if mover.character != NULL else no_ground()
    if is_shove and mover.body.attached and mover.body.link.parent != NULL:
        mover.trial.has_shoved_child = True
    change = Change(mover.body, mover.body.shape.pose.position, mover.character, ground, is_shove, False)
    return note_trial_change(mover.trial, change)


def note_trial_change(trial: pointer[Trial], change: Change) -> bool:
    buffer_append(address(trial.changes), address(change), sizeof(Change))
    trial.failed = trial.failed or trial.changes.failed
    return not trial.failed


def write_position(mover: pointer[Mover]) -> None:
    """Puts the body where its mover is, if it is in the world for others to meet."""
    pose = address(mover.body.shape.pose)
    if same_vector(pose.position, mover.shape.pose.position) or not is_member(mover.store, mover.body):
        return
    if note_change_to(mover, False):
        shift_children(mover.trial, mover.body, sub(mover.shape.pose.position, pose.position))
        pose.position = mover.shape.pose.position
        mark_dirty(mover.store, mover.body)
        refresh_index(mover.trial)


def shift_children(trial: pointer[Trial], parent: pointer[Body], shift: Vec) -> None:
    """Takes along the descendants that are in the world, or the rest of the call would meet them where they were.

    One that has been shoved has got out of the way already. Its change keeps it where it is.
    """
    child = parent.link.first_child if parent.attached else NULL
    while child != NULL:
        follows: bint = not was_shoved(trial, child)
        change = Change(child, child.shape.pose.position, NULL, no_ground(), False, follows)
        if is_member(trial.store, child) and note_trial_change(trial, change) and follows:
            child.shape.pose.position = add(change.position, shift)
            mark_dirty(trial.store, child)
        shift_children(trial, child, shift if follows else Vec(0, 0))
        child = child.link.next_sibling


def was_shoved(trial: pointer[Trial], body: pointer[Body]) -> bool:
    index: cython.Py_ssize_t
    for index in range(trial.changes.count if trial.has_shoved_child else 0):
        if change_at(trial, index).body == body and change_at(trial, index).is_shove:
            return True
    return False


def position_before(trial: pointer[Trial], body: pointer[Body], first_change: cython.Py_ssize_t) -> Vec:
    """Where a body was before the changes from `first_change` on."""
    index: cython.Py_ssize_t
    for index in range(first_change, trial.changes.count):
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
        pose = address(change.body.shape.pose)
        if not same_vector(pose.position, change.position):
            pose.position, change.position = change.position, pose.position
            mark_dirty(trial.store, change.body)
        if change.character != NULL:
            change.character.ground, change.ground = change.ground, change.character.ground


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
        if is_new and not (any_is_back and same_vector(position_before(trial, body, 0), body.shape.pose.position)):
            listed[kept] = body
            kept += 1
    bodies.count = kept


def open_inner(trial: pointer[Trial], body: pointer[Body]) -> pointer[Mover]:
    """A mover for another body of the world, or NULL if that body cannot be moved now.

    It is on the heap, so that a long chain of movers fits on any thread's stack.
    """
    character = character_of(trial, body)
    if trial.failed or trial.depth >= MAX_CHAIN or (character != NULL and character.in_motion):
        return cast(pointer[Mover], NULL)
    mover = cast(pointer[Mover], PyMem_RawMalloc(sizeof(Mover)))
    if mover == NULL:
        trial.failed = True
        return mover
    trial.depth += 1
    mover_open(mover, trial.store, body)
    mover.trial = trial
    if character != NULL:
        take_character(mover, character)
        character.in_motion = True
    return mover


def close_inner(mover: pointer[Mover]) -> None:
    if mover.character != NULL:
        mover.character.in_motion = False
    mover.trial.depth -= 1
    mover.trial.failed = mover.trial.failed or mover_failed(mover)
    mover_close(mover)
    PyMem_RawFree(mover)


def take_character(mover: pointer[Mover], character: pointer[CharacterState]) -> None:
    """Makes a mover that character's. It passes the floors that the character has let go of, and its riders."""
    settings = address(character.settings)
    mover.character = character
    mover.footing = Footing(settings.up, settings.cos_max_slope, Vec(0, 0), False, NULL, -INFINITY)
    mover.passes_riders = mover.trial.has_stacks and mover.body.blocks != 0 and is_member(mover.store, mover.body)
    mover.seen_from = mover.shape.pose.position
    if is_settled(character):
        mover.seen_from = character.seen_from
        for index in range(character.dropped_count):
            body = store_find(mover.store, character.dropped[index])
            if body != NULL and body.is_one_way:
                append_body(address(mover.passed), body)
