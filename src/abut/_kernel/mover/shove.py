"""Pushing a body out of a mover's way.

The body slides by a move of its own, far enough for the rest of the mover's leg, and shoves others in turn. There is
no friction, so it goes along the normal of the hit. If it gets only part of the way, the mover meets it again, and
shoves again. Every shove that counts gains ground, and a call makes at most MAX_SHOVES.

A wall that is nearly square to the shove lets the body gain only a tiny share each time. So once a call has made
PLAIN_SHOVES, such a body follows through, unless it is a character.

A jammed pile would be searched along every chain through it, so the search ends after MAX_SHORT_SHOVES that gain the
first pusher no ground. The pile then gets a straight shove, which needs no search.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    aabb_half,
    add,
    cross,
    dot,
    mul_add,
    negated,
    norm,
    path_of,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.midphase.support import diagonal
from cython.cimports.abut._kernel.mover.body_move import move_body
from cython.cimports.abut._kernel.mover.mover import SHOVES_LAYERS, Mover, Trial, is_blocked
from cython.cimports.abut._kernel.mover.new_overlaps import has_crushed_character, has_new_overlap
from cython.cimports.abut._kernel.mover.riding import carry_riders, catch_up, get_clear
from cython.cimports.abut._kernel.mover.shove import FIRST_SHORT_SHOVES, MAX_SHORT_SHOVES, PLAIN_SHOVES
from cython.cimports.abut._kernel.mover.slide import hit_at
from cython.cimports.abut._kernel.mover.slopes import CEILING, FLOOR, surface_kind_of
from cython.cimports.abut._kernel.mover.steps import displace
from cython.cimports.abut._kernel.mover.trial import (
    MAX_SHOVES,
    close_inner,
    note_change_to,
    open_inner,
    take_back,
    write_position,
)
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb

# A mover that slides past a body shoves it anew each time that it has gone this share of their widths and heights.
GLANCING_SHARE = declare(cython.double, 1.0 / 64)
# A body that draws back by less than this share of the way that it goes gains little from each shove.
CREEPING_RATE = declare(cython.double, 0.5)
# The sine of an angle. A wall that is this nearly square to a shove offers no way along it to follow.
LEAST_DEFLECTION = declare(cython.double, 1e-4)
# A pusher has gained ground once it has gone this share of the widths and heights of itself and the body that it meets.
GAINING_SHARE = declare(cython.double, 1.0 / 256)


def shove(mover: pointer[Mover], hit: pointer[CastHit], rest: Vec) -> bool:
    """Shoves the body hit. If it does not give way, or a body ends up in the mover, all is as it was and this is False.

    In a pile, a wall or a chain of shoves can drive a body back at one of its pushers. The shove is then made again,
    and the pushers are blockers for the rest of the call. One that ran out of its allowance is made again too.
    """
    trial, change_count = mover.trial, mover.trial.changes.count
    path = shove_for(mover, hit, rest)
    may_retry: bint = mover.shoves == SHOVES_LAYERS and not trial.pushers_block
    gave_way = try_shove(mover, hit, path)
    if gave_way and is_clear_after_shove(mover, hit, change_count):
        return True
    take_back(trial, change_count)
    if gave_way and may_retry:
        trial.pushers_block = True
        return shove(mover, hit, rest)
    if trial.pusher != NULL or not trial.pushers_block:
        return False
    if has_given_up(trial) and trial.short_shoves < MAX_SHORT_SHOVES:
        return shove(mover, hit, rest)
    return shove_straight(mover, hit, path)


def shove_straight(mover: pointer[Mover], hit: pointer[CastHit], path: Path) -> bool:
    """Shoves every body in the chain the same way, with no sliding, so that none is driven back at its pusher.

    It is kept only if the first body goes the whole way.
    """
    trial, change_count, start = mover.trial, mover.trial.changes.count, hit.body.shape.pose.position
    trial.shoves_straight = True
    gave_way = try_shove(mover, hit, path)
    trial.shoves_straight = False
    gone = dot(sub(hit.body.shape.pose.position, start), path.direction)
    if gave_way and gone > path.length - TOLERANCE and is_clear_after_shove(mover, hit, change_count):
        return True
    take_back(trial, change_count)
    return False


def is_clear_after_shove(mover: pointer[Mover], hit: pointer[CastHit], first_change: cython.Py_ssize_t) -> bool:
    """Whether nothing has ended up in the mover. The first pusher also answers for the characters that were moved."""
    trial = mover.trial
    if shapes_overlap(address(mover.shape), address(hit.body.shape)) or is_blocked(mover):
        return False
    if mover.shoves != SHOVES_LAYERS:
        return True
    if has_new_overlap(mover, mover.shape.pose.position, first_change):
        return False
    if trial.pusher != NULL or not trial.has_stacks:
        return True
    trial.pusher = mover  # Its body is not where it has got to, and must not count.
    has_crushed = has_crushed_character(trial, first_change)
    trial.pusher = NULL
    return not has_crushed


def try_shove(mover: pointer[Mover], hit: pointer[CastHit], path: Path) -> bool:
    """Whether the body gave way. The caller takes back what it does not keep."""
    trial, start = mover.trial, hit.body.shape.pose.position
    if trial.pusher == NULL:
        allow_short_shoves(mover, hit)
    if path.length <= EPSILON or trial.shoves_left == 0 or has_given_up(trial):
        return False
    trial.shoves_left -= 1
    curbs_creep: bint = MAX_SHOVES - trial.shoves_left > PLAIN_SHOVES and not trial.shoves_straight
    mover.stand_in = mover.body[0]
    mover.stand_in.shape, mover.stand_in.is_static, mover.stand_in.is_one_way = mover.shape, 1, 0
    mover.outer_pusher, trial.pusher = trial.pusher, mover
    shove_body(mover, hit, path, curbs_creep)
    trial.pusher = mover.outer_pusher
    # A character shoves sideways, so a body can go that way and only slide along the character. A few such shoves may
    # work it free, but in a long series it must draw back.
    away = negated(hit.normal) if curbs_creep else path.direction
    gone = dot(sub(hit.body.shape.pose.position, start), away)
    if gone < max(path.length * dot(path.direction, away) - TOLERANCE, MAX_CORRECTION):
        trial.short_shoves += 1
    return gone > min(TOLERANCE, path.length / 2)


def allow_short_shoves(mover: pointer[Mover], hit: pointer[CastHit]) -> None:
    """Before each shove by the first pusher. The allowance starts small, or one body could leave none for the next."""
    trial, position = mover.trial, mover.shape.pose.position
    if norm(sub(position, trial.gained_at)) > GAINING_SHARE * girth_of(mover, hit):
        trial.gained_at, trial.short_shoves = position, 0
    if trial.shoves_straight:
        trial.short_shove_limit = trial.short_shoves + FIRST_SHORT_SHOVES
    else:
        trial.short_shove_limit = cast(cython.int, min(3 * trial.short_shoves + FIRST_SHORT_SHOVES, MAX_SHORT_SHOVES))


def has_given_up(trial: pointer[Trial]) -> bool:
    """Straight rows need many short shoves but soon end, so the allowance counts only once the pushers block."""
    return trial.pushers_block and trial.short_shoves >= trial.short_shove_limit


def shove_for(mover: pointer[Mover], hit: pointer[CastHit], rest: Vec) -> Path:
    """How far the body must go, and which way. A character shoves a wall sideways, and never shoves a floor.

    It shoves a steep side of the body that it stands on only to get out of an intruder's way.
    """
    direction = unit(rest) if mover.trial.shoves_straight else negated(hit.normal)
    if mover.settings != NULL:
        settings = mover.settings
        surface_kind = surface_kind_of(mover, address(mover.shape), hit)
        if surface_kind == FLOOR or (hit.body == mover.footing.floor and mover.shoves == SHOVES_LAYERS):
            return Path(direction, 0)
        if surface_kind == CEILING and not mover.shoves_upward:
            return Path(direction, 0)
        if surface_kind == CEILING and dot(rest, settings.up) > EPSILON:
            direction = settings.up
        else:
            direction = scaled(settings.side, 1 if dot(direction, settings.side) > 0 else -1)
    length, past, stride = dot(rest, direction), abs(cross(rest, direction)), GLANCING_SHARE * girth_of(mover, hit)
    return Path(direction, length * stride / past if past > stride > 0 else length)


def girth_of(mover: pointer[Mover], hit: pointer[CastHit]) -> float:
    """The widths and heights of the two that met, in all."""
    half = add(aabb_half(frame_aabb(address(mover.shape))), aabb_half(frame_aabb(address(hit.body.shape))))
    return 2 * (half.x + half.y)


def shove_body(pusher: pointer[Mover], hit: pointer[CastHit], path: Path, curbs_creep: bint) -> None:
    trial, start = pusher.trial, hit.body.shape.pose.position
    catch_up(trial, hit.body)
    shoved = open_inner(trial, hit.body)
    if shoved == NULL:
        return
    path.length -= dot(sub(shoved.shape.pose.position, start), path.direction)
    if path.length > EPSILON and note_change_to(shoved, pusher.shoves == SHOVES_LAYERS):
        if shoved.character != NULL:
            shove_character(shoved, path, pusher.shoves)
        else:
            shoved.shoves = pusher.shoves
            move_body(shoved, scaled(path.direction, path.length), not trial.shoves_straight, 0)
            if curbs_creep and shoved.hits.count > 0:
                follow_through(shoved, hit, path, start)
            write_position(shoved)
    close_inner(shoved)


def follow_through(shoved: pointer[Mover], hit: pointer[CastHit], path: Path, start: Vec) -> None:
    """Slides a body farther along the wall that deflected it, which saves many tiny shoves.

    It goes only a small share of its own size, since the wall may bend or end.
    """
    wall = hit_at(shoved, shoved.hits.count - 1).normal
    along = path_of(mul_add(path.direction, wall, -dot(path.direction, wall)))
    rate = -dot(along.direction, hit.normal)
    left = dot(sub(shoved.shape.pose.position, mul_add(start, path.direction, path.length)), hit.normal)
    if along.length > LEAST_DEFLECTION and LEAST_DEFLECTION < rate < CREEPING_RATE and left > EPSILON:
        length = min(left / rate, GLANCING_SHARE * diagonal(address(shoved.shape)))
        move_body(shoved, scaled(along.direction, length), True, 0)


def shove_character(shoved: pointer[Mover], path: Path, shoves: cython.int) -> None:
    """It keeps to its floor, and takes its riders along."""
    ground = address(shoved.character.ground)
    if get_clear(shoved, shoved.shape.pose.position):
        start, shoved.shoves = shoved.shape.pose.position, shoves
        displace(shoved, scaled(path.direction, path.length))
        carry_riders(shoved, start)
        ground.shoved = add(ground.shoved, sub(shoved.shape.pose.position, start))
