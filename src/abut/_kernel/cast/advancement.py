"""Conservative advancement for two convex pieces, of which `a` is in motion: how long it can safely go on.

A bound on speed alone crawls while the two are Touching, and near a graze. These steps follow each corner's height
over the separating axis instead, with its true rate and a bound on its acceleration. They converge on a hit as
Newton's method does, and grow geometrically away from a graze. Each takes the pair as posed at the present time.
"""

from __future__ import annotations

from cython import NULL, address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, cross, dot, mul_add, negated, norm, sub, unit
from cython.cimports.abut._kernel.cast.motion import (
    Motion,
    moment_at,
    pose_at,
    radian_time,
    still_axis_acceleration,
    time_to_cover,
    time_to_fall,
    turning_axis_acceleration,
    velocity_at,
)
from cython.cimports.abut._kernel.convex.convex_cast import half_chord
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.convex.separation import Separation, separation
from cython.cimports.abut._kernel.convex.witness import touch_point
from cython.cimports.abut._kernel.shape.piece import Piece, PiecePair, corner, support
from cython.cimports.abut._kernel.shape.posed_shape import Pose


def separation_at(pair: pointer[PiecePair], motion: pointer[Motion], time: float) -> Separation:
    """Leaves the pair posed at that time."""
    pose_at(address(pair.a.pose), moment_at(motion, time))
    return separation(address(pair.a), address(pair.b))


def axis_step(pair: pointer[PiecePair], motion: pointer[Motion], apart: Separation, least_gap: float) -> float:
    """A time for which the gap stays at `least_gap` or more.

    The axis may stand still, which suits a side of `b`, or turn with `a`, which suits a side of `a`.
    """
    top_of_b = support(address(pair.b), apart.normal)
    bottom_of_a = -support(address(pair.a), negated(apart.normal))
    step = time_to_cover(apart.gap - least_gap, motion.top_speed)
    if bottom_of_a - top_of_b < least_gap:  # the normal between two corners a hair apart is inexact
        return step
    step = max(step, still_axis_step(pair, motion, apart.normal, top_of_b + least_gap + pair.a.radius))
    if step < radian_time(motion):
        step = max(step, turning_axis_step(pair, motion, apart.normal, bottom_of_a - least_gap - pair.b.radius))
    return step


def still_axis_step(pair: pointer[PiecePair], motion: pointer[Motion], normal: Vec, floor: float) -> float:
    """A time for which no corner of `a` sinks below a height along the normal."""
    step = INFINITY
    for index in range(pair.a.count):
        point = corner(address(pair.a), index)
        arm = sub(point, pair.a.pose.position)
        height = max(dot(point, normal) - floor, 0.0)
        rate = dot(velocity_at(motion, arm), normal)
        step = min(step, time_to_fall(height, rate, still_axis_acceleration(motion, norm(arm))))
    return step


def turning_axis_step(pair: pointer[PiecePair], motion: pointer[Motion], normal: Vec, ceiling: float) -> float:
    """A time for which no corner of `b` rises above a plane that moves with `a`."""
    step = radian_time(motion)
    for index in range(pair.b.count):
        point = corner(address(pair.b), index)
        arm = sub(point, pair.a.pose.position)
        height = max(ceiling - dot(point, normal), 0.0)
        rate = dot(velocity_at(motion, arm), normal)
        step = min(step, time_to_fall(height, rate, turning_axis_acceleration(motion, norm(arm))))
    return step


def piece_ring_step(pair: pointer[PiecePair], motion: pointer[Motion], least_gap: float) -> float:
    """As `axis_step`, for the ring that `a` sweeps in a whole turn. It passes over any number of turns at once."""
    center = pair.a.pose.position
    from_center = separation_from(address(pair.b), center)
    room = from_center.gap - farthest_reach(address(pair.a), center) - least_gap
    if room >= 0:  # `b` is outside the ring
        return time_to_cover(room, -dot(motion.delta, from_center.normal))
    hole = nearest_reach(address(pair.a), center) - pair.b.radius - least_gap
    direction = unit(motion.delta)
    step = INFINITY
    for index in range(pair.b.count):
        arm = sub(corner(address(pair.b), index), center)
        if norm(arm) > hole:
            return 0
        step = min(step, time_to_cover(dot(arm, direction) + half_chord(arm, hole, direction), motion.shift_speed))
    return step


def nearest_reach(piece: pointer[Piece], center: Vec) -> float:
    """The distance from a point to a piece, which is negative inside it."""
    return separation_from(piece, center).gap


def farthest_reach(piece: pointer[Piece], center: Vec) -> float:
    farthest = 0.0
    for index in range(piece.count):
        farthest = max(farthest, norm(sub(corner(piece, index), center)))
    return farthest + piece.radius


def separation_from(piece: pointer[Piece], point: Vec) -> Separation:
    zero = Vec(0, 0)
    probe = Piece(Pose(point, Vec(1, 0), Vec(1, 1), zero), NULL, Aabb(zero, zero), 1, False, 0)
    return separation(address(probe), piece)


def overlap_step(pair: pointer[PiecePair], motion: pointer[Motion], apart: Separation) -> float:
    """A time for which two penetrating pieces do not part, in a turn about (0, 0) with no shift."""
    step = time_to_cover(-apart.gap, motion.top_speed)
    radius = pair.a.radius + pair.b.radius
    core_gap = apart.gap + radius
    if core_gap < 0:
        step = max(step, crossed_cores_step(pair, motion))
    # The pieces meet while their cores' nearest points stay within the radius. The step bounds the squared distance.
    on_b = mul_add(touch_point(address(pair.a), address(pair.b), apart.normal), apart.normal, -pair.b.radius)
    on_a = mul_add(on_b, apart.normal, core_gap)
    if 0 <= core_gap < radius:
        height = (radius - core_gap) * (radius + core_gap) / 2
        acceleration = still_axis_acceleration(motion, norm(on_a)) * norm(on_b)
        step = max(step, time_to_fall(height, motion.spin * cross(on_a, on_b), acceleration))
    return step


def crossed_cores_step(pair: pointer[PiecePair], motion: pointer[Motion]) -> float:
    """A time for which no side of either core becomes a separating axis: the corner deepest behind it stays there."""
    step = INFINITY
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), address(pair.a), address(pair.b))
    sides_of_a_left = walk.on_a.edges_left
    while next_edge(address(walk)):
        deepest = walk.on_a.corner if walk.on_a.edges_left == sides_of_a_left else walk.on_b.corner
        sides_of_a_left = walk.on_a.edges_left
        depth = max(-edge_separation(address(walk)), 0.0)
        rate = -dot(velocity_at(motion, deepest), walk.normal)
        step = min(step, time_to_fall(depth, rate, still_axis_acceleration(motion, norm(deepest))))
    return step
