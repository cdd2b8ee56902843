"""The slope that a mask's staircase draws at a contact.

The outline is a chain of straight runs. The middles of the runs of a drawn line lie on that line, to within half a
pixel. So runs are taken on each hand of the contact for as long as one line passes near all their middles (cone
intersection). The chord between the centroids of the two hands is the slope. Two runs in a row that are both longer
than a pixel make a true corner, which ends the line.

The outline is that of all the blockers as one, so a slope may be cut into tiles, or stand on a floor of another shape.
"""

from __future__ import annotations

import cython
from cython import address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, OVERLAPPING, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_around,
    aabb_half,
    aabbs_overlap,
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
from cython.cimports.abut._kernel.midphase.support import width_along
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
    Tracer,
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
MOST_DOUBT = declare(cython.double, 0.04)


def is_smooth_to(body: pointer[Body], moving: pointer[PosedShape]) -> bool:
    if body.shape.geometry.shape_type != PIXELS or body.smooth == STEPPED:
        return False
    if body.smooth == SMOOTH:
        return True
    least = LEAST_SMOOTHED_SIZE * max(abs(body.shape.pose.scale.x), abs(body.shape.pose.scale.y)) - TOLERANCE
    half = aabb_half(frame_aabb(moving))
    if 2 * half.y >= least and width_along(moving, Vec(0, 1)) >= least:
        return True
    return 2 * half.x >= least and width_along(moving, Vec(1, 0)) >= least


def pixel_depth(body: pointer[Body], direction: Vec) -> float:
    """How thick one of a mask's pixels is along a direction. No stair of a slope that faces that way is deeper."""
    local = stretched(address(body.shape.pose), inv_rotate(direction, body.shape.pose.rotation))
    return abs(local.x) + abs(local.y)


def true_slope(normal: Vec) -> Slope:
    return Slope(normal, False, Vec(0, 0), 0, 0)


def slope_bounds(body: pointer[Body], point: Vec) -> Aabb:
    """The blockers in this box count as parts of the outline round a point of a mask."""
    reach = SLOPE_REACH * max(abs(body.shape.pose.scale.x), abs(body.shape.pose.scale.y))
    return aabb_around(point, Vec(reach, reach))


def drawn_slope(
    body: pointer[Body], point: Vec, normal: Vec, area: Aabb, nearby: Bodies, count: cython.Py_ssize_t
) -> Slope:
    """At a point of a mask's outline, which was met with that normal. The blockers `nearby` count if in the area."""
    ground = declare(PixelGround)
    gather_ground(address(ground), body, area, nearby, count)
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
    forward = Tracer(side, NO_TURN)
    backward = Tracer(PixelSide(side.x, side.y, side.out_x, side.out_y, -side.along_x, -side.along_y), NO_TURN)
    to_end = follow_run(ground, address(forward), LONGEST_RUN)
    length: cython.int = to_end + follow_run(ground, address(backward), LONGEST_RUN + 1 - to_end) - 1
    if forward.turn * backward.turn >= 0:
        return true_slope(Vec(0, 0))
    sense: float = forward.turn
    ahead, behind = declare(RunChain), declare(RunChain)
    trace_chain(ground, forward, length, address(ahead))
    trace_chain(ground, backward, length, address(behind))
    fit_line(address(ahead), address(behind), length)
    if ahead.count + behind.count == 0:
        return true_slope(Vec(0, 0))
    chord = add(chain_centroid(address(ahead)), chain_centroid(address(behind)))
    normal = world_normal(pose, mul_add(scaled(out, chord.x), along, sense * chord.y))
    side_middle = mul_add(Vec(side.x + 0.5, side.y + 0.5), out, 0.5)
    crest = to_world(pose, mul_add(side_middle, along, to_end - 0.5 - (0 if sense > 0 else length)))
    doubt: float = min(1.5 / norm(add(ahead.middles[ahead.count], behind.middles[behind.count])), MOST_DOUBT)
    return Slope(normal, True, crest, doubt, ahead.count if sense > 0 else behind.count)


def chain_centroid(chain: pointer[RunChain]) -> Vec:
    """The nearer middles weigh more. A chord between centroids keeps closer to a curve than one between ends."""
    total, weights = Vec(0, 0), 0.0
    for index in range(chain.count):
        total, weights = mul_add(total, chain.middles[index + 1], chain.count - index), weights + chain.count - index
    return scaled(total, 1 / max(weights, 1.0))


def trace_chain(ground: pointer[PixelGround], tracer: Tracer, length: cython.int, chain: pointer[RunChain]) -> None:
    """From the end of a run of that length. It stops at a bend, a true corner or the end of the staircase."""
    corner, gradients = Vec(length / 2.0, 0), gradients_with_run(length)
    chain.middles[0], chain.is_bent = Vec(0, 0), False
    count: cython.int = 0
    while tracer.turn != NO_TURN and corner.x + corner.y < SLOPE_REACH:
        last_length, last_turn = length, tracer.turn
        length = follow_run(ground, address(tracer), LONGEST_RUN if last_length == 1 else 2)
        if last_length > 1 and length > 1:
            break
        run = Vec(length, 0) if count & 1 else Vec(0, length)
        middle = mul_add(corner, run, 0.5)
        if not narrow_gradients(address(gradients), middle):
            chain.is_bent = True
            break
        count += 1
        chain.middles[count], corner = middle, add(corner, run)
        if tracer.turn == last_turn:
            break
    chain.count, chain.gradients = count, gradients
    chain.is_whole = count > 2 and corner.x + corner.y >= SLOPE_REACH


def gradients_with_run(length: cython.int) -> Gradients:
    """A line that has a run of that length rises by at most a pixel in one less."""
    return Gradients((length - 2.0) / length if length > 1 else -INFINITY, INFINITY)


def fit_line(ahead: pointer[RunChain], behind: pointer[RunChain], length: cython.int) -> None:
    """Cuts the chains back to where they are one line. A whole one that ends beside a bend decides alone.

    A run with a one-pixel stair at each end is drawing, and so is one of one pixel. Any other must be on a line with a
    whole stair, or it keeps neither chain.
    """
    least: cython.int = 1 if length == 1 or min(ahead.count, behind.count) > 0 else 0
    is_beside_bend: bint = (ahead.is_whole and behind.is_bent) or (behind.is_whole and ahead.is_bent)
    are_apart: bint = ahead.gradients.low > behind.gradients.high or behind.gradients.low > ahead.gradients.high
    if are_apart and not is_beside_bend:
        cut_at_curve(ahead, behind)
    drop_last_stair(ahead, least)
    drop_last_stair(behind, least)
    if least == 0 and max(ahead.count, behind.count) < 2:
        ahead.count = behind.count = 0


def drop_last_stair(chain: pointer[RunChain], least: cython.int) -> None:
    """The last stair before a bend may belong to the bend."""
    if chain.is_bent and chain.count > least:
        chain.count -= 2 if chain.count - 2 >= least else 1


def cut_at_curve(ahead: pointer[RunChain], behind: pointer[RunChain]) -> None:
    """Takes the middles of both chains, the nearest first. Each is bent where it leaves the line through those."""
    gradients = Gradients(-INFINITY, INFINITY)
    kept_ahead: cython.int = 0
    kept_behind: cython.int = 0
    while kept_ahead < ahead.count or kept_behind < behind.count:
        if next_distance(ahead, kept_ahead) <= next_distance(behind, kept_behind):
            kept_ahead += keep_next(ahead, kept_ahead, address(gradients))
        else:
            kept_behind += keep_next(behind, kept_behind, address(gradients))


def next_distance(chain: pointer[RunChain], kept: cython.int) -> float:
    return chain.middles[kept + 1].x + chain.middles[kept + 1].y if kept < chain.count else INFINITY


def keep_next(chain: pointer[RunChain], kept: cython.int, gradients: pointer[Gradients]) -> bool:
    if narrow_gradients(gradients, chain.middles[kept + 1]):
        return True
    chain.count, chain.is_bent = kept, True
    return False


def narrow_gradients(gradients: pointer[Gradients], middle: Vec) -> bool:
    """False, with nothing changed, if none of the lines passes near the middle."""
    offset, per_pixel = middle.x - middle.y, 1 / (middle.x + middle.y)
    low = max(gradients.low, (offset - LINE_WIDTH) * per_pixel)
    high = min(gradients.high, (offset + LINE_WIDTH) * per_pixel)
    if low <= high:
        gradients[0] = Gradients(low, high)
    return low <= high


# Following the outline.


def gather_ground(
    ground: pointer[PixelGround], body: pointer[Body], area: Aabb, nearby: Bodies, count: cython.Py_ssize_t
) -> None:
    """A one-way blocker is no part of a solid one's outline."""
    ground.mask, ground.count = address(body.shape), 0
    for index in range(count):
        other = nearby[index]
        if other == body or other.is_one_way > body.is_one_way or ground.count == MAX_ADJOINING:
            continue
        bounds = frame_aabb(address(other.shape))
        if aabbs_overlap(bounds, area):
            ground.others[ground.count] = address(other.shape)
            ground.bounds[ground.count] = pixels_under(address(body.shape.pose), bounds)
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


def follow_run(ground: pointer[PixelGround], tracer: pointer[Tracer], limit: cython.int) -> cython.int:
    """Goes to the end of a run and turns onto the next, and gives the length gone. It gives up at `limit`.

    Pixels that share only a corner are joined, since no mover can pass between them.
    """
    side = tracer.side
    x, y = side.x, side.y
    length: cython.int
    for length in range(1, limit):
        x += side.along_x
        y += side.along_y
        if is_ground(ground, x + side.out_x, y + side.out_y):
            tracer.side = PixelSide(
                x + side.out_x, y + side.out_y, -side.along_x, -side.along_y, side.out_x, side.out_y
            )
            tracer.turn = CONCAVE_TURN
            return length
        if not is_ground(ground, x, y):
            x, y = x - side.along_x, y - side.along_y
            tracer.side = PixelSide(x, y, side.along_x, side.along_y, -side.out_x, -side.out_y)
            tracer.turn = CONVEX_TURN
            return length
    tracer.turn = NO_TURN
    return limit
