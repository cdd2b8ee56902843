"""Which side of the blockers a body was on at its last move, which its next push-out needs if its shape has changed.

One point that the body covered tells the side. It is found at the first such change, so a move only clears a flag.
"""

from __future__ import annotations

from cython import NULL, address, bint, pointer
from cython.cimports.abut._kernel.base.vec import Aabb, aabb_contains, add, sub
from cython.cimports.abut._kernel.overlap.inner_point import central_point
from cython.cimports.abut._kernel.shape.body import PLACED, RESHAPED, UNCHANGED, Body
from cython.cimports.abut._kernel.shape.compound import first_enabled_part, is_part, whole_aabb
from cython.cimports.abut._kernel.store.attachment import store_of
from cython.cimports.abut._kernel.store.body_store import note_change


def remember_sides(body: pointer[Body]) -> None:
    """Of a body, and of those that it is a part of."""
    if body.since_move == UNCHANGED or body.since_move == PLACED:
        remember_side(body)
    note_part_changing(body)


def remember_side(body: pointer[Body]) -> None:
    """A small shift may go with a new frame, as when a sprite keeps its feet in place. A long one is a teleport."""
    last, position = address(body.last_move), body.shape.pose.position
    if body.since_move == UNCHANGED:
        last.position = position
    point = central_point(address(first_enabled_part(body).shape))
    earlier = add(point, sub(last.position, position))
    is_near: bint = body.since_move == UNCHANGED or aabb_contains(whole_aabb(body), Aabb(earlier, earlier))
    body.since_move = RESHAPED
    last.inner_point = earlier if is_near else point


def note_part_changing(body: pointer[Body]) -> None:
    """Comes before any change to what may be a part. A parent that another thread may be using is left alone."""
    if not is_part(body):
        return
    own, parents = store_of(body), store_of(body.link.parent)
    if own == parents or (own == NULL and not parents.busy):
        if parents != NULL:
            note_change(parents, body.link.parent)
        remember_sides(body.link.parent)
