"""The whole move of a body that is not a character: it is pushed out of the blockers that it overlaps, and slides."""

from __future__ import annotations

import cython
from cython import address, bint, pointer
from cython.cimports.abut._kernel.base.tolerances import MAX_CORRECTION
from cython.cimports.abut._kernel.base.vec import Vec, aabb_grown, aabb_swept, add, norm, same_vector
from cython.cimports.abut._kernel.broadphase.bvh_query import first_stretch
from cython.cimports.abut._kernel.mover.body_move import MoveOutcome
from cython.cimports.abut._kernel.mover.mover import Mover, cache_candidates, mark_path
from cython.cimports.abut._kernel.mover.push_out import leave_blockers, may_have_left_bounds
from cython.cimports.abut._kernel.mover.slide import hit_at, slide
from cython.cimports.abut._kernel.mover.slip import allow_slip
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb
from cython.cimports.libc.stdint import int64_t


def move_body(mover: pointer[Mover], delta: Vec, keep_sliding: bint, slip: float) -> MoveOutcome:
    """Leaves the place reached in `mover.shape`, and the surfaces met in `mover.hits`. It does not write its own body.

    A short move with no blocker near its path costs one query of the index.
    """
    mark_path(mover, 0)
    bounds = frame_aabb(address(mover.shape))
    if norm(delta) <= first_stretch(bounds) and not may_have_left_bounds(mover.body, bounds):
        cache_candidates(mover, aabb_grown(aabb_swept(bounds, delta), 4 * MAX_CORRECTION))
        if mover.candidates.count == 0:
            mover.shape.pose.position = add(mover.shape.pose.position, delta)
            mark_path(mover, 1)
            return MoveOutcome(False, 0)
    if not leave_blockers(mover):
        return MoveOutcome(True, 1)
    mover.keep_sliding = keep_sliding
    allow_slip(mover, slip)
    return MoveOutcome(False, slide(mover, delta, 1))


def one_way_floor_met(mover: pointer[Mover]) -> int64_t:
    """As `Body.one_way_floor` holds it."""
    index: cython.Py_ssize_t = mover.hits.count - 1
    while index >= 0 and not hit_at(mover, index).body.is_one_way:
        index -= 1
    return hit_at(mover, index).body.id + 1 if index >= 0 else 0


def note_one_way_floor(body: pointer[Body], floor: int64_t, delta: Vec) -> None:
    """A body that lies still stays on the floor that it had."""
    if not same_vector(delta, Vec(0, 0)):
        body.one_way_floor = floor
