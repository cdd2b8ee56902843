"""How the blockers round a character have moved since it last saw them."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_center, aabbs_overlap, add, norm, sub
from cython.cimports.abut._kernel.mover.character_state import CharacterState, Sighting
from cython.cimports.abut._kernel.mover.sightings import same_but_for_position, same_pose, same_vector, surroundings
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.places import NO_PLACE
from cython.cimports.abut._kernel.shape.posed_shape import Pose, frame_aabb, offset_to, to_local
from cython.cimports.libc.math import isfinite


def sighting_of(character: pointer[CharacterState], body: pointer[Body]) -> pointer[Sighting]:
    """NULL if the body was not nearby."""
    low: cython.Py_ssize_t = 0
    high = character.sighting_count
    while low < high:
        middle: cython.Py_ssize_t = (low + high) >> 1
        if character.sightings[middle].id < body.id:
            low = middle + 1
        else:
            high = middle
    if low < character.sighting_count and character.sightings[low].id == body.id:
        return address(character.sightings[low])
    return cast(pointer[Sighting], NULL)


def earlier_pose(character: pointer[CharacterState], body: pointer[Body]) -> pointer[Pose]:
    """Where a body was seen. NULL unless it was nearby, and has changed its pose since."""
    sighting = sighting_of(character, body)
    if sighting == NULL or sighting.pose.scale.x == 0 or same_pose(address(sighting.pose), address(body.shape.pose)):
        return cast(pointer[Pose], NULL)
    return address(sighting.pose)


def motion_at(body: pointer[Body], before: pointer[Pose], point: Vec) -> Vec:
    """How far a body has taken a point of the world along with it since it had an earlier pose.

    Mirroring is no motion, and nor is the jump that a child makes when its parent is mirrored. The shift of an
    origin to its place on a new shape, or to the centre, is none either.
    """
    now = body.shape.pose
    shift = sub(now.position, before.position)
    if (now.scale.x < 0) != (before.scale.x < 0) or (now.scale.y < 0) != (before.scale.y < 0):
        return Vec(0, 0) if body.attached and body.link.parent != NULL else shift
    if body.origin_place != NO_PLACE or same_vector(now.origin, aabb_center(body.shape.geometry.local_aabb)):
        now.origin = before.origin
    if same_but_for_position(address(now), before):
        return shift
    local = to_local(before, point)
    swing = sub(offset_to(address(now), local), offset_to(before, local))
    return add(shift, swing) if isfinite(norm(swing)) else shift  # a scale may be too small to divide by


def moved_by(character: pointer[CharacterState], seen_at: Aabb, body: pointer[Body], motion: Vec) -> bool:
    """Whether a body has moved by `motion`, as judged from the box where the character was.

    Bodies that have moved alike are one ground to it, as the tiles of a lift are. A body that it did not see is taken
    to have moved so if that explains how it came into the surroundings.
    """
    before = earlier_pose(character, body)
    if before != NULL:
        return norm(sub(motion_at(body, before, aabb_center(seen_at)), motion)) <= TOLERANCE
    if sighting_of(character, body) != NULL:
        return False
    area, now = surroundings(seen_at), frame_aabb(address(body.shape))
    return aabbs_overlap(area, now) and not aabbs_overlap(area, Aabb(sub(now.low, motion), sub(now.high, motion)))
