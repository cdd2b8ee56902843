"""Going along the slope that a staircase of pixels draws.

The mover is lifted clear of the stair that it has met, goes a stride along the drawn slope, and comes down again. Every
part of that is swept. Lifting and coming down take no time, and go the one way that the slope takes nothing from: a
slide's along the normal, and a character's along `up` on a floor. So it gets as far as on a polygon.
"""

from __future__ import annotations

import cython
from cython import NULL, address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    add,
    clamped,
    dot,
    mul_add,
    negated,
    norm,
    path_of,
    same_vector,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, resolve_normal
from cython.cimports.abut._kernel.midphase.support import extent
from cython.cimports.abut._kernel.mover.glide import MAX_LIFTS, Glide
from cython.cimports.abut._kernel.mover.mover import Mover, cast_ahead, commit_hit_position, go_straight, mark_path
from cython.cimports.abut._kernel.mover.slopes import FLOOR, LEDGE, WALL, is_cornered, slope_at
from cython.cimports.abut._kernel.overlap.drawn_slope import Slope, is_smooth_to, pixel_depth

# In pixels. Over this distance, the error in a drawn slope comes to well under a pixel.
STRIDE = declare(cython.double, 16)
# Shares of a stride. A mover has left a place once it has gained this much ground, or is this far away.
LEAST_ADVANCE = declare(cython.double, 1 / 128.0)
LEAST_DEPARTURE = declare(cython.double, 0.25)
# A way of lifting must make at least this cosine with the slope's normal, or the lift would be many pixels long.
LEAST_LIFT_COSINE = declare(cython.double, 0.25)


def no_glide() -> Glide:
    return Glide(INFINITY, Vec(0, 0), Vec(0, 0), Vec(0, 0), False, False, False, 0, Vec(0, 0), Vec(0, 0))


def may_glide(
    mover: pointer[Mover], glide: pointer[Glide], hit: pointer[CastHit], slope: pointer[Slope], surface_kind: cython.int
) -> bool:
    """Whether the mover should go by the drawn slope. A character simply walks along a tread that is a floor itself."""
    gone = sub(mover.shape.pose.position, glide.start)
    if dot(gone, unit(glide.heading)) >= LEAST_ADVANCE * glide.stride or norm(gone) >= LEAST_DEPARTURE * glide.stride:
        glide.lifts = 0
    if not slope.is_drawn or glide.lifts == MAX_LIFTS:
        return False
    return surface_kind != FLOOR or dot(hit.normal, mover.settings.up) < mover.settings.cos_max_slope


def stride_after(mover: pointer[Mover], hit: pointer[CastHit], surface_kind: cython.int) -> float:
    """Even a side that seems level may be a long stair, which a slide would leave if it did not press on it again."""
    if surface_kind <= LEDGE or not is_smooth_to(hit.body, address(mover.shape)):
        return INFINITY
    return STRIDE * pixel_depth(hit.body, hit.normal)


def start_glide(
    mover: pointer[Mover],
    glide: pointer[Glide],
    hit: pointer[CastHit],
    slope: pointer[Slope],
    surface_kind: cython.int,
    rest: Vec,
    step: Vec,
) -> None:
    """Makes way for a step along the slope. `rest` is what the step was made of."""
    normal, depth = slope.normal, pixel_depth(hit.body, slope.normal)
    outward = lift_direction(mover, normal, surface_kind, rest)
    if glide.lifts == 0:
        glide.start, glide.is_walk = mover.shape.pose.position, surface_kind == FLOOR
        glide.heading = (
            rest if same_vector(outward, normal) and not glide.is_walk else mul_add(rest, outward, -dot(rest, outward))
        )
    outward = scaled(outward, 1 / dot(outward, normal))
    glide.stride, glide.press = STRIDE * depth, scaled(outward, depth if dot(rest, normal) < 0 else 0)
    glide.normal, glide.is_on_floor = normal, surface_kind == FLOOR
    glide.lifts += 1
    if dot(step, hit.normal) >= 0:
        return
    height = clamped(dot(slope.crest, normal) + extent(address(mover.shape), negated(normal)), 0, depth)
    before = mover.shape.pose.position
    if dot(outward, hit.normal) < -EPSILON:  # the pixel of a turned mask overhangs, so the lift goes round it
        go_straight(mover, scaled(normal, height))
        mark_path(mover, 0)
    go_straight(mover, sub(mul_add(before, outward, height), mover.shape.pose.position))
    mark_path(mover, 0)
    glide.lift = add(glide.lift, sub(mover.shape.pose.position, before))


def lift_direction(mover: pointer[Mover], normal: Vec, surface_kind: cython.int, rest: Vec) -> Vec:
    """The direction of which `redirected` keeps nothing."""
    settings, outward = mover.settings, normal
    if surface_kind == FLOOR:
        outward = settings.up
    elif settings != NULL and surface_kind == WALL and dot(normal, settings.up) > EPSILON:
        facing = dot(normal, settings.side)
        if dot(rest, settings.side) * facing < 0:
            outward = settings.side if facing > 0 else negated(settings.side)
    return outward if dot(outward, normal) >= LEAST_LIFT_COSINE else normal


def end_glide(mover: pointer[Mover], glide: pointer[Glide], is_stopped: cython.bint) -> bool:
    """Comes down onto the pixels; or, past the end of the slope, by as much as it was lifted.

    One that has gained no ground, and has been stopped or has come down on the other side of a corner, goes back to
    where it set out, so that it cannot shake there. This is then False.
    """
    if glide.stride == INFINITY:
        return True
    sweep = declare(ShapeCast)
    down = path_of(negated(add(glide.lift, glide.press)))
    has_landed: cython.bint = down.length > 0 and cast_ahead(mover, down, address(sweep))
    if has_landed:
        resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
        commit_hit_position(mover, address(sweep))
    else:
        go_straight(mover, negated(glide.lift))
    gained = dot(sub(mover.shape.pose.position, glide.start), unit(glide.heading))
    goes_back: cython.bint = gained <= (LEAST_ADVANCE * glide.stride if glide.ends_in_valley else TOLERANCE)
    if goes_back and not is_stopped and not (glide.is_walk and gained < -TOLERANCE):
        goes_back = has_landed and is_cornered(
            mover, glide.heading, slope_at(mover, address(sweep.hit)).normal, glide.normal
        )
    if goes_back:
        mover.shape.pose.position = glide.start
    mark_path(mover, 0)
    glide[0] = no_glide()
    return not goes_back
