"""From the pair of pieces that a turning cast found sinking, back to where the gap closed, and the surface there.

The shapes are not Overlapping at any time before that pair sinks, so every time that is tried on the way back is safe.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Path, Vec, add, dot, norm, sub, unit
from cython.cimports.abut._kernel.cast.advancement import nearest_reach, separation_at
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.motion import Motion, moment_at, pose_at, shape_at, velocity_at
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, resolve_normal
from cython.cimports.abut._kernel.cast.turning_cast import TurningCast
from cython.cimports.abut._kernel.cast.turning_hit import MAX_EARLIER_PAIRS, MAX_ROOT_STEPS, DeepPair, GapSample
from cython.cimports.abut._kernel.convex.separation import Separation, piece_gap, separation
from cython.cimports.abut._kernel.convex.witness import touch_point
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import (
    Traversal,
    bridge_seams,
    is_bridged,
    start_traversal,
    traverse,
)
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFaces, pair_faces
from cython.cimports.abut._kernel.shape.body import Body, Obstacles
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, is_convex

# A contact that sinks at less than this share of its speed may have slid in over other pieces.
SHALLOW_SLOPE = declare(cython.double, 0.05)
# World units. A gap this small is closed.
ROOT_PRECISION = declare(cython.double, 1e-12)
# Newton's method only nears a start at which the pair was Touching. This share of the way counts as there.
START_SHARE = declare(cython.double, 1.0 / 256)


def closing_time(obstacle: pointer[PosedShape], query: pointer[TurningCast], pair: pointer[PiecePair]) -> float:
    """When the gap closed. `pair` is given the pieces that closed it, posed then."""
    moving, motion = address(query.part), address(query.part_motion)
    pair[0] = query.pair
    normal = query.apart.normal
    is_steep: cython.bint = dot(unit(contact_velocity(pair, motion, normal)), normal) < -SHALLOW_SLOPE
    time = pair_closing_time(pair, motion, query.time, query.apart, True)
    if is_steep or (is_convex(moving) and is_convex(obstacle)):
        return time
    earlier_pair = declare(PiecePair)
    _: cython.int
    for _ in range(MAX_EARLIER_PAIRS):
        if time == 0 or not find_deep_pair(moving, obstacle, motion, time, EPSILON, address(earlier_pair)):
            break
        apart = separation(address(earlier_pair.a), address(earlier_pair.b))
        earlier = pair_closing_time(address(earlier_pair), motion, time, apart, False)
        if earlier == time:
            break
        time, pair[0] = earlier, earlier_pair
    return time


def contact_velocity(pair: pointer[PiecePair], motion: pointer[Motion], normal: Vec) -> Vec:
    """Of the point of `a` that faces `b` along the normal."""
    return velocity_at(motion, sub(touch_point(address(pair.a), address(pair.b), normal), pair.a.pose.position))


def pair_closing_time(
    pair: pointer[PiecePair], motion: pointer[Motion], sunk_time: float, apart: Separation, is_hit: cython.bint
) -> float:
    """Newton's method, from a time at which the pair is posed, and sinking. It leaves it posed at the time given.

    It goes back only while its strides shrink, and so stops where a pair that had long been resting began to sink.
    `is_hit` says that this pair sank deep enough to stop the sweep. Any other may only be resting.
    """
    time = sunk_time
    last_stride = INFINITY
    _: cython.int
    for _ in range(MAX_ROOT_STEPS):
        if time == 0 or apart.gap >= -ROOT_PRECISION:
            break
        rate = dot(contact_velocity(pair, motion, apart.normal), apart.normal)
        if is_hit and time == sunk_time:  # a graze may be hit at its deepest, where it has stopped sinking
            rate = min(rate, -EPSILON)
        if rate > -EPSILON or apart.gap / rate >= last_stride:
            break
        last_stride = apart.gap / rate
        late = GapSample(time, apart.gap)
        time = max(time - last_stride, 0.0)
        apart = separation_at(pair, motion, time)
        if apart.gap > ROOT_PRECISION:
            time = root_between(pair, motion, GapSample(time, apart.gap), late)
            break
    if 0 < time < sunk_time * START_SHARE:
        time = 0 if separation_at(pair, motion, 0).gap <= EPSILON else time
        separation_at(pair, motion, time)
    return time


def root_between(pair: pointer[PiecePair], motion: pointer[Motion], early: GapSample, late: GapSample) -> float:
    """The Illinois method, between an open gap and a closed one. It leaves the pair posed at the time that it gives."""
    last_gap = 0.0
    _: cython.int
    for _ in range(MAX_ROOT_STEPS):
        time = early.time + (late.time - early.time) * (early.gap / (early.gap - late.gap))
        gap = separation_at(pair, motion, time).gap
        if abs(gap) <= ROOT_PRECISION or not early.time < time < late.time:
            return time
        # An end that stays put twice running has its gap halved, which draws the next guess toward it.
        weight = 0.5 if gap * last_gap > 0 else 1.0
        if gap > 0:
            early, late.gap = GapSample(time, gap), late.gap * weight
        else:
            late, early.gap = GapSample(time, gap), early.gap * weight
        last_gap = gap
    separation_at(pair, motion, late.time)
    return late.time


def find_deep_pair(
    moving: pointer[PosedShape],
    obstacle: pointer[PosedShape],
    motion: pointer[Motion],
    time: float,
    depth: float,
    pair: pointer[PiecePair],
) -> bool:
    """Whether any pieces are more than `depth` into each other at a time. If so, `pair` is given the deepest."""
    deepest = declare(DeepPair)
    deepest.gap = -depth
    traversal = declare(Traversal)
    start_traversal(address(traversal), moving, obstacle, gap_bound, visit_deep_pair, address(deepest), -depth)
    pose_at(address(traversal.a.pose), moment_at(motion, time))
    if bridge_seams(address(traversal)):
        traversal.limit = TOLERANCE
    traverse(address(traversal))
    if deepest.gap < -depth:
        pair[0] = deepest.pair
    return deepest.gap < -depth


def visit_deep_pair(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    deepest = cast(pointer[DeepPair], traversal.query)
    gap = piece_gap(address(pair.a), address(pair.b), 0)
    if gap < deepest.gap:
        deepest.gap = gap
        deepest.pair = pair[0]
        if not is_bridged(traversal):
            traversal.limit = gap
    return False


def resolve_turning_hit(
    moving: pointer[PosedShape], body: pointer[Body], neighbours: pointer[Obstacles], query: pointer[TurningCast]
) -> CastHit:
    """The hit, whose distances are times multiplied by the top speed.

    For an instant the pressing point goes straight, so the normal is that of a straight sweep along its velocity.
    """
    motion = address(query.motion)
    sunk = address(query.pair)
    sunk_normal = query.apart.normal
    pressed = touch_point(address(sunk.a), address(sunk.b), sunk_normal)
    straight = declare(ShapeCast)
    pair = address(straight.pair)
    time = closing_time(address(body.shape), query, pair)
    closed_piece = pair.a
    arrived = shape_at(moving, moment_at(motion, time))
    pair.b.pose.position = sub(pair.b.pose.position, pair.a.pose.position)
    straight.path = Path(unit(velocity_at(motion, sub(pressed, sunk.a.pose.position))), 0)
    straight.hit = CastHit(body, 0, 0, Vec(0, 0), sunk_normal, False)
    resolve_normal(address(arrived), neighbours, address(straight))
    hit = straight.hit
    faces = declare(ContactFaces)
    pair_faces(pair, address(faces))
    hit.normal_is_final = faces.count < 2
    hit.distance, hit.overlap_distance = time * motion.top_speed, query.time * motion.top_speed
    # Where sides lie flush, the point is the end that presses, and not their middle.
    is_elsewhere: cython.bint = norm(sub(add(moving.pose.position, pressed), hit.point)) > MAX_CORRECTION
    if is_elsewhere and nearest_reach(address(closed_piece), pressed) <= EPSILON:
        hit.point = add(moving.pose.position, pressed)
    return hit
