"""Collide and slide: moving in straight legs along whatever blocks the way.

Each leg spends what is left of the original delta, never of the leg before, so no leg goes back against it and
nothing can shake in a corner. The mover starts clear of its obstacles, and is clear after every leg. The slide ends
when the delta is spent, when no surface that it touches offers a free way, or after MAX_LEGS.

A bounce turns the delta itself. On a smooth mask, the legs follow the drawn slope (`glide`).
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_append
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    add,
    dot,
    mul_add,
    negated,
    norm,
    path_of,
    same_direction,
    scaled,
    share_of,
    sub,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, is_exposed, is_free, resolve_normal
from cython.cimports.abut._kernel.mover.bounce import rebounds
from cython.cimports.abut._kernel.mover.glide import end_glide, may_glide, no_glide, start_glide, stride_after
from cython.cimports.abut._kernel.mover.mover import (
    NOTHING_GIVES,
    MoveHit,
    Mover,
    cast_ahead,
    commit_hit_position,
    commit_position,
    mark_path,
)
from cython.cimports.abut._kernel.mover.slide import MAX_LEGS, RECENT_HITS, Slide, hit_at
from cython.cimports.abut._kernel.mover.slopes import (
    CEILING,
    FLOOR,
    LEDGE,
    SLIPPED,
    WALL,
    is_cornered,
    redirected,
    slope_at,
    slope_kind,
)
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFaces, add_slot_sides, touching_faces
from cython.cimports.abut._kernel.overlap.drawn_slope import Slope, is_smooth_to
from cython.cimports.abut._kernel.shape.body import lone_obstacle


def slide(mover: pointer[Mover], delta: Vec, left: float) -> float:
    """Spends the share `left` of `delta`. Gives the share still unspent."""
    state, position = declare(Slide), mover.shape.pose.position
    state.left, state.first_here, state.is_stopped, state.glide = left, mover.hits.count, False, no_glide()
    turn_slide(address(state), delta, position)
    state.aim = add(position, state.step)
    legs: cython.int = 0
    while legs < MAX_LEGS and take_leg(mover, address(state)):
        legs += 1
    end_glide(mover, address(state.glide), state.is_stopped)
    return state.left


def turn_slide(state: pointer[Slide], delta: Vec, position: Vec) -> None:
    state.delta, state.slipped_at = delta, sub(position, delta)
    head_on(state)


def head_on(state: pointer[Slide]) -> None:
    """The next leg goes along the delta, as if no surface had been met."""
    state.step, state.stalls, state.last_normal = scaled(state.delta, state.left), -1, Vec(0, 0)
    state.longest_leg = INFINITY


def spend(mover: pointer[Mover], state: pointer[Slide], share: float) -> None:
    state.left *= 1 - share
    mark_path(mover, 1 - state.left)


def take_leg(mover: pointer[Mover], state: pointer[Slide]) -> bool:
    """False when the slide is over."""
    path = path_of(state.step)
    if path.length == 0:
        state.left = 0
        return False
    stride: float = min(state.glide.stride, state.longest_leg)
    share: float = min(stride / path.length, 1.0)  # of what is left, that this leg would spend
    end = state.aim
    if share < 1:
        path.length, end = stride, mul_add(mover.shape.pose.position, state.step, share)
    sweep = declare(ShapeCast)
    if not cast_ahead(mover, path, address(sweep)):
        return commit_position(mover, end) and end_free_leg(mover, state, share)
    if mover.push != NULL and not mover.is_looking and (gone := mover.push(mover, address(sweep))) != NOTHING_GIVES:
        spend(mover, state, share * gone)
        state.step = scaled(state.step, 1 - share * gone)
        state.aim = add(mover.shape.pose.position, state.step)
        if gone * path.length > TOLERANCE:
            state.stalls, state.last_normal, state.glide.lifts = -1, Vec(0, 0), 0
        return True
    resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
    if not commit_hit_position(mover, address(sweep)):
        return False
    spend(mover, state, share * share_of(path, sweep.hit.distance))
    state.stalls = 0 if sweep.hit.distance > TOLERANCE else state.stalls + 1
    if state.stalls == 0:
        state.first_here = mover.hits.count
    if not meet_surface(mover, state, address(sweep)):
        return False
    take_aim(state, mover.shape.pose.position)
    return True


def take_aim(state: pointer[Slide], position: Vec) -> None:
    state.aim = Vec(steady(state.aim.x, position.x, state.step.x), steady(state.aim.y, position.y, state.step.y))


def end_free_leg(mover: pointer[Mover], state: pointer[Slide], share: float) -> bool:
    """Only a stride leaves some of the delta. False if the slide is over."""
    spend(mover, state, share)
    if share == 1 and mover.settings != NULL and mover.footing.floor != NULL and state.glide.is_on_floor:
        state.glide = no_glide()  # the walk ends by coming down onto the floor
    elif not end_glide(mover, address(state.glide), False):
        mover.bounce.is_cornered = True
        return False
    head_on(state)
    take_aim(state, mover.shape.pose.position)
    return state.left > 0


def meet_surface(mover: pointer[Mover], state: pointer[Slide], sweep: pointer[ShapeCast]) -> bool:
    """Lists the hit, and chooses the next leg: round the surface, off it, or along it. False if there is none."""
    hit, rest = address(sweep.hit), scaled(state.delta, state.left)
    slope = slope_at(mover, hit)
    surface_kind: cython.int = WALL if mover.settings == NULL else judge_surface(mover, state, hit, address(slope))
    glides: bint = may_glide(mover, address(state.glide), hit, address(slope), surface_kind)
    if glides and dot(rest, slope.normal) > 0 and (surface_kind != FLOOR or mover.footing.rising):
        surface_kind = SLIPPED  # the stair is in the way, but the slope is not
    normal, is_sure = slope.normal if glides else hit.normal, glides or hit.normal_is_final
    follows_last: bint = is_sure and (state.stalls > 0 or state.glide.stride < INFINITY)
    state.step, state.longest_leg = Vec(0, 0), stride_after(mover, hit, surface_kind)
    if (
        mover.keep_sliding
        and not is_at_foot(mover, address(slope), surface_kind)
        and not (follows_last and is_cornered(mover, rest, normal, state.last_normal))
    ):
        if glides:
            state.step = redirected(mover.settings, rest, normal)
        else:
            state.step = next_step(mover, rest, hit, surface_kind, state.stalls)
    state.last_normal = normal if is_sure else Vec(0, 0)
    if mover.slip > 0 and slips_round(mover, state, sweep, slope.normal):
        return norm(state.step) >= EPSILON
    record_hit(mover, hit, slope.normal, 1 - state.left, surface_kind)
    if mover.bounce.share > 0 and rebounds(address(mover.bounce), normal, hit.distance, 1 - state.left):
        turn_slide(state, mover.bounce.velocity, mover.shape.pose.position)
        rest = state.step
    elif surface_kind == CEILING and mover.stops_at_ceilings and dot(state.delta, mover.footing.up) > EPSILON:
        turn_slide(state, scaled(mover.settings.side, dot(state.delta, mover.settings.side)), mover.shape.pose.position)
        glides = False
    elif norm(state.step) < EPSILON:
        state.is_stopped, mover.bounce.is_cornered = True, norm(rest) >= EPSILON
        state.glide.ends_in_valley = slope.is_drawn and not state.glide.is_walk
    if norm(state.step) < EPSILON:
        return False
    if glides:
        start_glide(mover, address(state.glide), hit, address(slope), surface_kind, rest, state.step)
    return True


def is_at_foot(mover: pointer[Mover], slope: pointer[Slope], surface_kind: cython.int) -> bool:
    """Whether a character has walked from a floor into a drawn wall. Its stairs leave room to slide down, and shake."""
    if not (slope.is_drawn and surface_kind == WALL and mover.settings != NULL and mover.footing.floor != NULL):
        return False
    return dot(slope.normal, mover.footing.up) > 0 and dot(slope.normal, mover.footing.heading) < 0


def judge_surface(
    mover: pointer[Mover], state: pointer[Slide], hit: pointer[CastHit], slope: pointer[Slope]
) -> cython.int:
    """Gives the kind of surface that a walking mover has hit, and settles what a corner has left in doubt."""
    surface_kind = slope_kind(mover, address(mover.shape), hit, slope)
    if surface_kind >= WALL and not hit.normal_is_final:
        name_owner(mover, hit)
    if surface_kind == FLOOR and state.stalls > 0:
        forget_tied_walls(mover, state.first_here, state.delta)
    return surface_kind


def slips_round(mover: pointer[Mover], state: pointer[Slide], sweep: pointer[ShapeCast], slope_normal: Vec) -> bool:
    """Takes a side-step if there is one. Each begins farther on than the last, so they cannot go round in a circle."""
    position, speed = mover.shape.pose.position, norm(state.delta)
    if dot(sub(position, state.slipped_at), state.delta) <= TOLERANCE * speed:
        return False
    length = mover.side_step(mover, sweep, scaled(state.delta, state.left), norm(state.step) < EPSILON)
    if length == 0:
        return False
    record_hit(mover, address(sweep.hit), slope_normal, 1 - state.left, SLIPPED)
    state.left, state.slipped_at = max(state.left - length / speed, 0.0), position
    mark_path(mover, 1 - state.left)
    head_on(state)
    return True


def steady(aim: float, position: float, step: float) -> float:
    """A coordinate that a surface did not deflect keeps its aim, free of the rounding of two legs."""
    return aim if step != 0 and abs(position + step - aim) < EPSILON else position + step


def record_hit(
    mover: pointer[Mover], hit: pointer[CastHit], slope_normal: Vec, fraction: float, surface_kind: cython.int
) -> None:
    """Lists a hit, unless it is a surface just met and never left."""
    if surface_kind <= LEDGE:
        stand_on(mover, hit)
    if not is_repeat(mover, hit, slope_normal):
        if mover.hits.count > 0:
            fraction = max(fraction, hit_at(mover, mover.hits.count - 1).fraction)
        here, there = mover.shape.pose.position, hit.body.shape.pose.position
        move_hit = MoveHit(hit.body, fraction, hit.point, hit.normal, surface_kind, slope_normal, here, there)
        buffer_append(address(mover.hits), address(move_hit), sizeof(MoveHit))


def forget_tied_walls(mover: pointer[Mover], first: cython.Py_ssize_t, delta: Vec) -> None:
    """A floor takes up the fall, so a steep side that was met at the same moment counts only if it is walked toward."""
    side = mover.settings.side
    kept: cython.Py_ssize_t = first
    for index in range(first, mover.hits.count):
        hit = hit_at(mover, index)
        is_ahead: bint = dot(delta, side) * dot(hit.slope_normal, side) < -EPSILON
        if hit.surface_kind != WALL or is_ahead or dot(hit.slope_normal, mover.settings.up) <= 0:
            hit_at(mover, kept)[0] = hit[0]
            kept += 1
    mover.hits.count = kept


def name_owner(mover: pointer[Mover], hit: pointer[CastHit]) -> None:
    """In a corner, a hit may take its normal from a neighbour of the body hit. This makes it that neighbour's hit."""
    owner, point = hit.body, hit.point
    faces = declare(ContactFaces)
    place: cython.int
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        alone = lone_obstacle(address(body))
        touching_faces(address(mover.shape), address(alone), address(faces))
        for place in range(faces.count):
            face = address(faces.items[place])
            if not same_direction(face.normal, hit.normal):
                continue
            if is_exposed(address(mover.shape), address(mover.obstacles), face):
                if body == hit.body:
                    return
                if owner == hit.body and not body.is_one_way:
                    owner, point = body, add(mover.shape.pose.position, face.point)
    hit.body, hit.point = owner, point


def is_repeat(mover: pointer[Mover], hit: pointer[CastHit], slope_normal: Vec) -> bool:
    if hit.distance > TOLERANCE:
        return False
    index: cython.Py_ssize_t
    for index in range(max(mover.hits.count - RECENT_HITS, 0), mover.hits.count):
        earlier = hit_at(mover, index)
        is_same: bint = same_direction(earlier.normal, hit.normal) and same_direction(
            earlier.slope_normal, slope_normal
        )
        if is_same and earlier.surface_kind != SLIPPED:
            return True
    return False


def stand_on(mover: pointer[Mover], hit: pointer[CastHit]) -> None:
    if not mover.footing.rising:
        mover.footing.floor, mover.footing.ground_height = hit.body, dot(hit.point, mover.footing.up)


def next_step(
    mover: pointer[Mover], rest: Vec, hit: pointer[CastHit], surface_kind: cython.int, stalls: cython.int
) -> Vec:
    """The leg that follows a hit, or no step if the slide is over.

    A character tries the way along each new surface even where it is known to be shut. The hit that ends that leg
    tells what shut it, whichever of the surfaces in a corner was met first. So does any mover at a smooth mask, since
    what shuts the way may be a stair.
    """
    if surface_kind <= LEDGE:
        side = mover.settings.side
        sideways = dot(rest, side)
        if abs(sideways) < EPSILON or (surface_kind == LEDGE and sideways * dot(hit.normal, side) < 0):
            return Vec(0, 0)
        if surface_kind == LEDGE and stalls == 0:
            return scaled(side, sideways)
    along = redirected(mover.settings, rest, hit.normal)
    is_walking: bint = mover.settings != NULL
    if stalls == 0 and (hit.normal_is_final or (is_walking and norm(along) >= EPSILON)):
        return along
    step = free_step(mover, rest, hit.normal)
    is_first_try: bint = step.x == 0 and step.y == 0 and stalls < RECENT_HITS and not is_repeat(mover, hit, hit.normal)
    return along if is_first_try and (is_walking or is_near_smooth(mover)) else step


def is_near_smooth(mover: pointer[Mover]) -> bool:
    index: cython.Py_ssize_t = 0
    while index < mover.obstacles.count and not is_smooth_to(mover.obstacles.bodies[index], address(mover.shape)):
        index += 1
    return index < mover.obstacles.count


def free_step(mover: pointer[Mover], rest: Vec, met: Vec) -> Vec:
    """The way along the surfaces touched that keeps most of `rest`, or no step. The normal `met` wins a tie."""
    faces = declare(ContactFaces)
    touching_faces(address(mover.shape), address(mover.obstacles), address(faces))
    step = best_free_step(mover, rest, met, address(faces), False)
    if step.x != 0 or step.y != 0:
        return step
    add_slot_sides(address(faces))
    return best_free_step(mover, rest, met, address(faces), True)


def best_free_step(mover: pointer[Mover], rest: Vec, met: Vec, faces: pointer[ContactFaces], last_resort: bint) -> Vec:
    """Tries going straight on, and along each face that opposes `rest`.

    A step must be free for more than MAX_CORRECTION. As a last resort it need only start, as into a narrow joint, and
    it may follow a face that `rest` leads away from, as through a gap that fits exactly. It is then the gap's other
    side that turns the mover, so the step is the same whichever side was met last.
    """
    head_start = TOLERANCE if last_resort else MAX_CORRECTION
    if is_free(address(mover.shape), address(mover.obstacles), rest, head_start):
        return rest
    best = Vec(0, 0)
    best_progress = -INFINITY
    index: cython.int
    for index in range(faces.count):
        normal = faces.items[index].normal
        if dot(rest, normal) >= 0:
            if not last_resort:
                continue
            normal = negated(normal)
        step = redirected(mover.settings, rest, normal)
        progress: float = dot(step, rest) + (TOLERANCE * dot(rest, rest) if same_direction(normal, met) else 0)
        is_better: bint = progress > best_progress and norm(step) >= EPSILON
        if is_better and mover.settings != NULL and not last_resort:
            # A character's step along a steep side loses ground, so one along a seam could seem the better way.
            is_better = is_exposed(address(mover.shape), address(mover.obstacles), address(faces.items[index]))
        if is_better and is_free(address(mover.shape), address(mover.obstacles), step, head_start):
            best, best_progress = step, progress
    return best
