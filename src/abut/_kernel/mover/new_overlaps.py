"""Finding the overlaps that a trial's changes have made.

A shoved body is not swept against its pushers, nor a carried character against its floor, so either may end up inside
the other. A pair that overlapped before the changes does not count.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, pointer
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.broadphase.bvh_query import bodies_in, passes
from cython.cimports.abut._kernel.mover.mover import Mover, Trial, cache_candidates, floor_of, is_pushable, is_pusher
from cython.cimports.abut._kernel.mover.sightings import same_pose
from cython.cimports.abut._kernel.mover.trial import change_at, close_inner, open_inner, position_before
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb


def has_new_overlap(mover: pointer[Mover], start: Vec, first_change: cython.Py_ssize_t) -> bool:
    """Whether the mover overlaps a solid blocker or a pushable body, which it was clear of at `start`."""
    mover_before = mover.shape
    mover_before.pose.position = start
    cache_candidates(mover, frame_aabb(address(mover.shape)))
    for index in range(mover.candidates.count):
        body = bodies_in(address(mover.candidates))[index]
        is_solid: bint = not body.is_one_way and (passes(address(mover.filter), body) or is_pushable(mover, body))
        if not is_solid or is_pusher(mover.trial, body) or is_child_yet_to_carry(mover, body):
            continue
        if shapes_overlap(address(mover.shape), address(body.shape)):
            body_before = body.shape
            body_before.pose.position = position_before(mover.trial, body, first_change)
            if not shapes_overlap(address(mover_before), address(body_before)):
                return True
    return False


def is_child_yet_to_carry(mover: pointer[Mover], body: pointer[Body]) -> bool:
    """A child follows its parent with no sweep, so it may be inside its rider until that one has taken the ride."""
    character = mover.character
    if character == NULL or not body.attached or body.link.parent == NULL or floor_of(character) != body:
        return False
    return not same_pose(address(body.shape.pose), address(character.ground.pose))


def has_crushed_character(trial: pointer[Trial], first_change: cython.Py_ssize_t) -> bool:
    """Whether a character that the changes moved has a new overlap."""
    index: cython.Py_ssize_t
    for index in range(first_change, trial.changes.count):
        change = change_at(trial, index)
        if change.character == NULL or (mover := open_inner(trial, change.body)) == NULL:
            continue
        is_new = has_new_overlap(mover, position_before(trial, change.body, first_change), first_change)
        close_inner(mover)
        if is_new:
            return True
    return False
