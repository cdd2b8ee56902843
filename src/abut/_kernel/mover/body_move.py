"""The whole move of a body that is not a character: it is pushed out of the blockers that it overlaps, and slides."""

from __future__ import annotations

import cython
from cython import address, bint, pointer
from cython.cimports.abut._kernel.base.tolerances import MAX_CORRECTION
from cython.cimports.abut._kernel.base.vec import Vec, aabb_grown, aabb_swept, add, norm
from cython.cimports.abut._kernel.broadphase.bvh_query import bodies_in, first_stretch
from cython.cimports.abut._kernel.mover.body_move import MoveOutcome
from cython.cimports.abut._kernel.mover.mover import Mover, cache_candidates, mark_path
from cython.cimports.abut._kernel.mover.push_out import leave_blockers, may_have_left_bounds
from cython.cimports.abut._kernel.mover.slide import slide
from cython.cimports.abut._kernel.mover.slip import allow_slip
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb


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
            return MoveOutcome(False, 0, ignores_one_way(mover))
    if not leave_blockers(mover):
        return MoveOutcome(True, 1, mover.body.is_passing != 0)
    mover.keep_sliding = keep_sliding
    allow_slip(mover, slip)
    unspent = slide(mover, delta, 1)
    return MoveOutcome(False, unspent, ignores_one_way(mover) or is_in_one_way(mover))


def ignores_one_way(mover: pointer[Mover]) -> bool:
    index: cython.Py_ssize_t = 0
    while index < mover.filter.ignored_count and not mover.filter.ignored[index].is_one_way:
        index += 1
    return index < mover.filter.ignored_count


def is_in_one_way(mover: pointer[Mover]) -> bool:
    cache_candidates(mover, frame_aabb(address(mover.shape)))
    for index in range(mover.candidates.count):
        body = bodies_in(address(mover.candidates))[index]
        if body.is_one_way and overlaps_body(address(mover.shape), body):
            return True
    return False
