"""Moving in straight legs along whatever blocks the way.

Each leg spends what is left of the original delta, never of the leg before, so no leg goes back against it
and nothing can shake in a corner.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_append
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    add,
    cross,
    dot,
    norm,
    path_of,
    perpendicular,
    same_direction,
    scaled,
    share_of,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, is_free, resolve_normal
from cython.cimports.abut._kernel.mover.mover import MoveHit, Mover, cast_ahead, commit_hit_position, commit_position
from cython.cimports.abut._kernel.mover.slide import MAX_LEGS, hit_at
from cython.cimports.abut._kernel.mover.slopes import LEDGE, WALL, redirected, surface_kind_of
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFaces, add_slot_sides, touching_faces


def slide(mover: pointer[Mover], delta: Vec, left: float, keep_sliding: bint) -> float:
    """Spends the share `left` of `delta`, from a start that is not Overlapping. Gives the share still unspent."""
    step = scaled(delta, left)
    aim = add(mover.shape.pose.position, step)
    sweep = declare(ShapeCast)
    for leg in range(MAX_LEGS):
        path = path_of(step)
        if path.length == 0:
            return 0
        if not cast_ahead(mover, path, address(sweep)):
            return 0 if commit_position(mover, aim) else left
        resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
        if not commit_hit_position(mover, address(sweep)):
            break
        left *= 1 - share_of(path, sweep.hit.distance)
        surface_kind = record_hit(mover, address(sweep.hit), 1 - left)
        if not keep_sliding:
            break
        stalled: bint = leg > 0 and sweep.hit.distance <= TOLERANCE
        step = next_step(mover, scaled(delta, left), address(sweep.hit), surface_kind, stalled)
        if norm(step) < EPSILON:
            break
        position = mover.shape.pose.position
        aim = Vec(steady(aim.x, position.x, step.x), steady(aim.y, position.y, step.y))
    return left


def steady(aim: float, position: float, step: float) -> float:
    """A coordinate that a surface did not deflect keeps its aim, free of the rounding of two legs."""
    return aim if step != 0 and abs(position + step - aim) < EPSILON else position + step


def record_hit(mover: pointer[Mover], hit: pointer[CastHit], fraction: float) -> cython.int:
    """Lists a hit, unless it is a surface just met and never left. Gives its surface kind."""
    surface_kind: cython.int = WALL
    if mover.settings != NULL:
        surface_kind = surface_kind_of(mover.settings, address(mover.shape), hit)
        if surface_kind <= LEDGE:
            mover.settings.ground_height = dot(hit.point, mover.settings.up)
    for index in range(max(mover.hits.count - 4, 0), mover.hits.count):
        earlier = hit_at(mover, index)
        if hit.distance <= TOLERANCE and same_direction(earlier.normal, hit.normal):
            return surface_kind
        fraction = max(fraction, earlier.fraction)
    move_hit = MoveHit(hit.body, fraction, hit.point, hit.normal, surface_kind)
    buffer_append(address(mover.hits), address(move_hit), sizeof(MoveHit))
    return surface_kind


def next_step(mover: pointer[Mover], rest: Vec, hit: pointer[CastHit], surface_kind: cython.int, stalled: bint) -> Vec:
    if surface_kind <= LEDGE:
        side = mover.settings.side
        sideways = dot(rest, side)
        if abs(sideways) < EPSILON or (surface_kind == LEDGE and sideways * dot(hit.normal, side) < 0):
            return Vec(0, 0)
        if surface_kind == LEDGE and not stalled:
            return scaled(side, sideways)
    if hit.normal_is_final and not stalled:
        return redirected(mover.settings, rest, hit.normal)
    return free_step(mover, rest)


def free_step(mover: pointer[Mover], rest: Vec) -> Vec:
    """The way along the surfaces touched that keeps most of `rest`, or no step if none is free."""
    faces = declare(ContactFaces)
    touching_faces(address(mover.shape), address(mover.obstacles), address(faces))
    step = best_free_step(mover, rest, address(faces), False)
    if step.x != 0 or step.y != 0:
        return step
    add_slot_sides(address(faces))
    return best_free_step(mover, rest, address(faces), True)


def best_free_step(mover: pointer[Mover], rest: Vec, faces: pointer[ContactFaces], last_resort: bint) -> Vec:
    """Tries going straight on, and along each face that opposes `rest`.

    A last resort may jam almost at once, as in a joint, or follow a face that `rest` leads away from, as through
    a gap that fits exactly.
    """
    head_start = TOLERANCE if last_resort else MAX_CORRECTION
    if is_free(address(mover.shape), address(mover.obstacles), rest, head_start):
        return rest
    best = Vec(0, 0)
    best_progress = -INFINITY
    for index in range(faces.count):
        normal = faces.items[index].normal
        if dot(rest, normal) < 0:
            step = redirected(mover.settings, rest, normal)
        else:
            step = scaled(perpendicular(normal), cross(normal, rest) if last_resort else 0)
        is_better: bint = dot(step, rest) > best_progress and norm(step) >= EPSILON
        if is_better and is_free(address(mover.shape), address(mover.obstacles), step, head_start):
            best = step
            best_progress = dot(step, rest)
    return best
