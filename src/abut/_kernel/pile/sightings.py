"""How the blockers round a character have moved since it last saw them."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    aabb_center,
    aabb_grown,
    aabb_half,
    add,
    inv_rotate,
    norm,
    same_vector,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in, gather_aabb, sort_bodies
from cython.cimports.abut._kernel.mover.character_state import CharacterState, Sighting, is_settled
from cython.cimports.abut._kernel.mover.mover import Mover, use_selected
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.places import NO_PLACE
from cython.cimports.abut._kernel.shape.posed_shape import (
    Pose,
    PosedShape,
    frame_aabb,
    offset_to,
    same_but_for_position,
    same_pose,
    to_local,
)
from cython.cimports.abut._kernel.store.body_store import store_find
from cython.cimports.libc.math import isfinite


def sighting_of(character: pointer[CharacterState], body: pointer[Body]) -> pointer[Sighting]:
    """NULL if the body was not nearby."""
    for index in range(character.sighting_count):
        if character.sightings[index].id == body.id:
            return address(character.sightings[index])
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


def moved_body(character: pointer[CharacterState], sighting: pointer[Sighting]) -> pointer[Body]:
    """The body that was sighted, if it is still in the world and has changed its pose since; or NULL."""
    body = store_find(character.store, sighting.id)
    if body == NULL or same_pose(address(sighting.pose), address(body.shape.pose)):
        return cast(pointer[Body], NULL)
    return body if body.enabled and sighting.pose.scale.x != 0 else cast(pointer[Body], NULL)


def list_moved(character: pointer[CharacterState], bodies: pointer[Buffer]) -> None:
    """In order of id."""
    bodies.count = 0
    for index in range(character.sighting_count):
        if (body := moved_body(character, address(character.sightings[index]))) != NULL:
            append_body(bodies, body)
    sort_bodies(bodies_in(bodies), bodies.count)


def seen_from(character: pointer[CharacterState]) -> Vec:
    """One that has been placed since is taken to have seen its blockers from where it is."""
    return character.seen_from if is_settled(character) else character.body.shape.pose.position


def approach_of(
    character: pointer[CharacterState], shape: pointer[PosedShape], body: pointer[Body], before: pointer[Pose]
) -> Vec:
    """How a body has moved as the character sees it, which has gone from where it saw the body to `shape`."""
    gone = sub(shape.pose.position, seen_from(character))
    return sub(motion_at(body, before, sub(aabb_center(frame_aabb(shape)), gone)), gone)


def step_limit(character: pointer[CharacterState], shape: pointer[PosedShape]) -> float:
    """Twice its width plus height. A blocker's step that is longer is a teleport, so none farther off is sighted."""
    upright = shape[0]
    upright.pose.rotation = inv_rotate(shape.pose.rotation, character.settings.side)
    half = aabb_half(frame_aabb(address(upright)))
    return 4 * (half.x + half.y) + TOLERANCE


def select_surroundings(mover: pointer[Mover]) -> cython.Py_ssize_t:
    """Selects the blockers that the character should remember, and counts them."""
    area = aabb_grown(frame_aabb(address(mover.shape)), step_limit(mover.character, address(mover.shape)))
    gather_aabb(mover.store, area, address(mover.filter), address(mover.selected))
    mover.push = NULL
    use_selected(mover)
    return mover.obstacles.count


def write_sightings(mover: pointer[Mover], keeps_earlier: bint, sightings: pointer[Sighting]) -> None:
    """Writes one for each selected blocker. Earlier ones are kept until the character has yielded to them."""
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        earlier = sighting_of(mover.character, body) if keeps_earlier else NULL
        if earlier != NULL:
            sightings[index] = earlier[0]
        else:
            was_clear: bint = body.is_one_way != 0 and not overlaps_body(address(mover.shape), body)
            sightings[index] = Sighting(body.id, body.shape.pose, was_clear)
