"""The slope that a mask's staircase draws at a contact.

The outline is a chain of straight runs. The middles of the runs of a drawn line lie on that line, to within half a
pixel. So runs are taken from both hands of the contact, the nearest first, for as long as one line passes near all
their middles (cone intersection). The chord between the last two is the slope. Two runs in a row that are both longer
than a pixel make a true corner, which ends the line.

The outline is that of all the blockers as one, so a slope may be cut into tiles, or stand on a floor of another shape.
"""

from __future__ import annotations

import cython
from cython import address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, OVERLAPPING, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    aabb_half,
    add,
    cross,
    dot,
    inv_rotate,
    mul_add,
    norm,
    rotate,
    scaled,
    unit,
)
from cython.cimports.abut._kernel.bitmap.layout import is_solid
from cython.cimports.abut._kernel.midphase.support import extent
from cython.cimports.abut._kernel.overlap.classify import point_kind
from cython.cimports.abut._kernel.overlap.drawn_slope import (
    CONCAVE_TURN,
    CONVEX_TURN,
    LONGEST_RUN,
    MAX_ADJOINING,
    NO_TURN,
    SLOPE_REACH,
    Gradients,
    PixelGround,
    PixelSide,
    RunChain,
    Slope,
)
from cython.cimports.abut._kernel.overlap.near_pixels import pixel_index, pixels_under
from cython.cimports.abut._kernel.shape.body import SMOOTH, STEPPED, Bodies, Body
from cython.cimports.abut._kernel.shape.posed_shape import (
    PIXELS,
    Pose,
    PosedShape,
    frame_aabb,
    stretched,
    to_local,
    to_world,
)

# A mover that is at least this many of a mask's pixels long takes the mask as smooth, unless it is told otherwise.
LEAST_SMOOTHED_SIZE = declare(cython.double, 8)
# In pixels. The middles of a drawn line's runs are within 1 of it in x - y. The rest allows for a painter's hand.
LINE_WIDTH = declare(cython.double, 1.25)
# In pixels. A contact within this of a pixel's side is on it.
ON_SIDE = declare(cython.double, 1e-3)
# Radians. However short a slope is, its normal is trusted to within this.
MOST_DOUBT = declare(cython.double, 0.07)


def is_smooth_to(body: pointer[Body], moving: pointer[PosedShape]) -> bool:
    if body.shape.geometry.shape_type != PIXELS or body.smooth == STEPPED:
        return False
    if body.smooth == SMOOTH:
        return True
    least = LEAST_SMOOTHED_SIZE * max(abs(body.shape.pose.scale.x), abs(body.shape.pose.scale.y)) - TOLERANCE
    half = aabb_half(frame_aabb(moving))
    if 2 * half.y >= least and extent(moving, Vec(0, 1)) + extent(moving, Vec(0, -1)) >= least:
        return True
    return 2 * half.x >= least and extent(moving, Vec(1, 0)) + extent(moving, Vec(-1, 0)) >= least


def pixel_depth(body: pointer[Body], direction: Vec) -> float:
    """How thick one of a mask's pixels is along a direction. No stair of a slope that faces that way is deeper."""
    local = stretched(address(body.shape.pose), inv_rotate(direction, body.shape.pose.rotation))
    return abs(local.x) + abs(local.y)


def true_slope(normal: Vec) -> Slope:
    return Slope(normal, False, Vec(0, 0), 0, 0)


def drawn_slope(body: pointer[Body], point: Vec, normal: Vec, nearby: Bodies, count: cython.Py_ssize_t) -> Slope:
    """At a point of a mask's outline, which was met with that normal. `nearby` are the blockers round it."""
    ground = declare(PixelGround)
    gather_ground(address(ground), body, nearby, count)
    pose = address(body.shape.pose)
    place, facing = to_local(pose, point), stretched(pose, inv_rotate(normal, pose.rotation))
    upright, level = declare(PixelSide), declare(PixelSide)
    on_upright: bint = abs(facing.x) > EPSILON * abs(facing.y) and find_pixel_side(
        address(ground), place, 1 if facing.x > 0 else -1, 0, address(upright)
    )
    on_level: bint = abs(facing.y) > EPSILON * abs(facing.x) and find_pixel_side(
        address(ground), place, 0, 1 if facing.y > 0 else -1, address(level)
    )
    if on_upright and on_level:
        return corner_slope(address(ground), upright, level, normal)
    if on_upright or on_level:
        slope = run_slope(address(ground), upright if on_upright else level)
        if slope.is_drawn:
            return slope
    return true_slope(normal)


def corner_slope(ground: pointer[PixelGround], first: PixelSide, second: PixelSide, normal: Vec) -> Slope:
    """At an outer corner of a pixel. A corner of the drawing keeps any normal between those of its two sides."""
    before = run_slope(ground, first)
    if before.beyond_crest >= 3:
        return before
    after = run_slope(ground, second)
    pose = address(ground.mask.pose)
    sense = cross(
        world_normal(pose, Vec(first.out_x, first.out_y)), world_normal(pose, Vec(second.out_x, second.out_y))
    )
    is_before: bint = before.is_drawn and cross(before.normal, normal) * sense < 0
    is_after: bint = after.is_drawn and cross(normal, after.normal) * sense < 0
    if is_before and is_after:
        before.normal = unit(add(before.normal, after.normal))
    return before if is_before else after if is_after else true_slope(normal)


def world_normal(pose: pointer[Pose], local: Vec) -> Vec:
    return rotate(unit(Vec(local.x / pose.scale.x, local.y / pose.scale.y)), pose.rotation)


# Fitting a line.


def run_slope(ground: pointer[PixelGround], side: PixelSide) -> Slope:
    """Of the run that holds a pixel's side. A run that the outline leaves the same way at both ends is no stair."""
    pose, out, along = address(ground.mask.pose), Vec(side.out_x, side.out_y), Vec(side.along_x, side.along_y)
    ahead, behind = declare(RunChain), declare(RunChain)
    ahead.side = behind.side = side
    behind.side.along_x, behind.side.along_y = -side.along_x, -side.along_y
    to_end = follow_run(ground, address(ahead), LONGEST_RUN)
    length: cython.int = to_end + follow_run(ground, address(behind), LONGEST_RUN + 1 - to_end) - 1
    if ahead.turn * behind.turn >= 0:
        return true_slope(Vec(0, 0))
    sense: float = ahead.turn
    fit_line(ground, address(ahead), address(behind), length)
    if length > 1 and max(ahead.fitted, behind.fitted) < 2:
        return true_slope(Vec(0, 0))
    chord = add(ahead.middles[0], behind.middles[0])
    normal = world_normal(pose, mul_add(scaled(out, chord.x), along, sense * chord.y))
    side_middle = mul_add(Vec(side.x + 0.5, side.y + 0.5), out, 0.5)
    crest = to_world(pose, mul_add(side_middle, along, to_end - 0.5 - (0 if sense > 0 else length)))
    doubt: float = min(1 / norm(chord), MOST_DOUBT)
    return Slope(normal, True, crest, doubt, ahead.fitted if sense > 0 else behind.fitted)


def fit_line(
    ground: pointer[PixelGround], ahead: pointer[RunChain], behind: pointer[RunChain], length: cython.int
) -> None:
    """Leaves in each chain the last middle on the line. A run of one pixel is drawing, so it keeps a neighbour."""
    gradients = Gradients(-INFINITY, INFINITY)
    start_chain(ground, ahead, length)
    start_chain(ground, behind, length)
    while ahead.has_middle or behind.has_middle:
        is_nearer: bint = ahead.middle.x + ahead.middle.y <= behind.middle.x + behind.middle.y
        chain = ahead if ahead.has_middle and (is_nearer or not behind.has_middle) else behind
        if narrow_gradients(address(gradients), chain.middle):
            chain.middles[2], chain.middles[1], chain.middles[0] = chain.middles[1], chain.middles[0], chain.middle
            chain.fitted += 1
            take_next_run(ground, chain)
        else:
            # The outline has bent, and the last stair may belong to the bend.
            dropped: cython.int = max(min(chain.fitted - (length == 1), 2), 0)
            chain.middles[0], chain.has_middle = chain.middles[dropped], False
            chain.fitted -= dropped


def start_chain(ground: pointer[PixelGround], chain: pointer[RunChain], length: cython.int) -> None:
    chain.length, chain.corner, chain.fitted = length, Vec(length / 2.0, 0), 0
    chain.middle = chain.middles[0] = chain.middles[1] = Vec(0, 0)
    take_next_run(ground, chain)


def take_next_run(ground: pointer[PixelGround], chain: pointer[RunChain]) -> None:
    """Finds the next middle, unless the line has reached far enough, or a true corner, or the end of the staircase."""
    last_length, last_turn = chain.length, chain.turn
    chain.has_middle = last_turn != NO_TURN and chain.corner.x + chain.corner.y < SLOPE_REACH
    if not chain.has_middle:
        return
    chain.length = follow_run(ground, chain, LONGEST_RUN if last_length == 1 else 2)
    chain.has_middle = last_length == 1 or chain.length == 1
    run = Vec(chain.length, 0) if chain.fitted & 1 else Vec(0, chain.length)
    chain.middle, chain.corner = mul_add(chain.corner, run, 0.5), add(chain.corner, run)
    if chain.turn == last_turn:
        chain.turn = NO_TURN


def narrow_gradients(gradients: pointer[Gradients], middle: Vec) -> bool:
    """False, with nothing changed, if none of the lines passes near the middle."""
    offset, per_pixel = middle.x - middle.y, 1 / (middle.x + middle.y)
    low = max(gradients.low, (offset - LINE_WIDTH) * per_pixel)
    high = min(gradients.high, (offset + LINE_WIDTH) * per_pixel)
    if low <= high:
        gradients[0] = Gradients(low, high)
    return low <= high


# Following the outline.


def gather_ground(ground: pointer[PixelGround], body: pointer[Body], nearby: Bodies, count: cython.Py_ssize_t) -> None:
    """A one-way blocker is no part of a solid one's outline."""
    ground.mask, ground.count = address(body.shape), 0
    for index in range(count):
        other = nearby[index]
        if other != body and other.is_one_way <= body.is_one_way and ground.count < MAX_ADJOINING:
            ground.others[ground.count] = address(other.shape)
            ground.bounds[ground.count] = pixels_under(address(body.shape.pose), frame_aabb(address(other.shape)))
            ground.count += 1


def is_ground(ground: pointer[PixelGround], x: cython.int, y: cython.int) -> bool:
    return is_solid(ground.mask.geometry.bitmap, x, y) or (ground.count > 0 and is_in_other(ground, x, y))


def is_in_other(ground: pointer[PixelGround], x: cython.int, y: cython.int) -> bool:
    """Whether the centre of one of the mask's pixels is inside another blocker."""
    for index in range(ground.count):
        bounds = address(ground.bounds[index])
        if bounds.left <= x < bounds.right and bounds.top <= y < bounds.bottom:
            other, center = ground.others[index], to_world(address(ground.mask.pose), Vec(x + 0.5, y + 0.5))
            if other.geometry.shape_type == PIXELS:
                local = to_local(address(other.pose), center)
                if is_solid(other.geometry.bitmap, pixel_index(local.x), pixel_index(local.y)):
                    return True
            elif point_kind(other, center) == OVERLAPPING:
                return True
    return False


def find_pixel_side(
    ground: pointer[PixelGround], place: Vec, out_x: cython.int, out_y: cython.int, side: pointer[PixelSide]
) -> bool:
    """Whether a place is on a side of the outline that faces that way. At a pixel's corner, it tries both hands."""
    out, along = Vec(out_x, out_y), Vec(abs(out_y), abs(out_x))
    height = dot(place, out)
    if abs(height - pixel_index(height + 0.5)) > ON_SIDE:
        return False
    hand: cython.int
    for hand in range(-1, 2, 2):
        inside = mul_add(mul_add(place, out, -0.5), along, hand * ON_SIDE)
        side[0] = PixelSide(pixel_index(inside.x), pixel_index(inside.y), out_x, out_y, -out_y, out_x)
        if is_ground(ground, side.x, side.y) and not is_ground(ground, side.x + out_x, side.y + out_y):
            return True
    return False


def follow_run(ground: pointer[PixelGround], chain: pointer[RunChain], limit: cython.int) -> cython.int:
    """Goes to the end of a run and turns onto the next, and gives the length gone. It gives up at `limit`.

    Pixels that share only a corner are joined, since no mover can pass between them.
    """
    side = chain.side
    x, y = side.x, side.y
    length: cython.int
    for length in range(1, limit):
        x += side.along_x
        y += side.along_y
        if is_ground(ground, x + side.out_x, y + side.out_y):
            chain.side = PixelSide(x + side.out_x, y + side.out_y, -side.along_x, -side.along_y, side.out_x, side.out_y)
            chain.turn = CONCAVE_TURN
            return length
        if not is_ground(ground, x, y):
            x, y = x - side.along_x, y - side.along_y
            chain.side = PixelSide(x, y, side.along_x, side.along_y, -side.out_x, -side.out_y)
            chain.turn = CONVEX_TURN
            return length
    chain.turn = NO_TURN
    return limit
