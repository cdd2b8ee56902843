"""Where two convex pieces meet."""

from __future__ import annotations

from cython import NULL, address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    clamped,
    cross,
    dot,
    mul_add,
    negated,
    perpendicular,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, next_edge, start_walk
from cython.cimports.abut._kernel.convex.separation import piece_gap, separation
from cython.cimports.abut._kernel.convex.witness import Feature, widen_feature
from cython.cimports.abut._kernel.shape.piece import Piece, corner, farthest_box_corner, is_rect
from cython.cimports.abut._kernel.shape.posed_shape import Pose, to_world


def feature_of(piece: pointer[Piece], normal: Vec, across: Vec) -> Feature:
    feature = Feature(-INFINITY, INFINITY, -INFINITY)
    if is_rect(piece):
        pose, low, high = address(piece.pose), piece.box.low, piece.box.high
        feature.height = dot(farthest_box_corner(piece, normal), normal)
        widen_feature(address(feature), to_world(pose, low), normal, across)
        widen_feature(address(feature), to_world(pose, Vec(high.x, low.y)), normal, across)
        widen_feature(address(feature), to_world(pose, high), normal, across)
        widen_feature(address(feature), to_world(pose, Vec(low.x, high.y)), normal, across)
        return feature
    for index in range(piece.count):
        feature.height = max(feature.height, dot(corner(piece, index), normal))
    for index in range(piece.count):
        widen_feature(address(feature), corner(piece, index), normal, across)
    return feature


def touch_point(a: pointer[Piece], b: pointer[Piece], normal: Vec) -> Vec:
    """The point of b's surface that faces `a` along `normal`: the middle of the stretch, where sides lie flush."""
    across = perpendicular(normal)
    of_a = feature_of(a, negated(normal), across)
    of_b = feature_of(b, normal, across)
    middle = (max(of_a.low, of_b.low) + min(of_a.high, of_b.high)) / 2
    place = clamped(middle, of_b.low, of_b.high)
    if b.radius > 0 and abs(middle - place) > TOLERANCE:
        # A graze takes the normal of the side that it would sink into, though that side's corner meets the curve first.
        outward = unit(mul_add(scaled(normal, a.radius + b.radius), across, 2 * (middle - place)))
        return mul_add(mul_add(scaled(across, place), normal, of_b.height), outward, b.radius)
    return mul_add(scaled(across, place), normal, of_b.height + b.radius)


def common_point(a: pointer[Piece], b: pointer[Piece]) -> Vec:
    """A point in both pieces, or midway between two that barely miss."""
    apart = separation(a, b)
    core_gap = apart.gap + a.radius + b.radius
    point = between_cores(a, b, apart.normal, core_gap)
    if core_gap >= 0 or (holds_point(a, point) and holds_point(b, point)):
        return point
    # Flat cores have no inside, and a depth only by rounding.
    return inside_cores(a, b, between_cores(a, b, apart.normal, 0))


def between_cores(a: pointer[Piece], b: pointer[Piece], normal: Vec, core_gap: float) -> Vec:
    """The middle of the stretch that both cover on the line through their nearest points."""
    if core_gap < 0:
        height = (core_gap - a.radius + b.radius) / 2
    else:
        height = (max(core_gap - a.radius, -b.radius) + min(core_gap + a.radius, b.radius)) / 2
    return mul_add(touch_point(a, b, normal), normal, height - b.radius)


def inside_cores(a: pointer[Piece], b: pointer[Piece], fallback: Vec) -> Vec:
    """Finds (0, 0) in a fan over the Minkowski outline: the same mix of a's corners is a mix of b's too."""
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), a, b)
    hub = walk.end
    hub_corner = walk.on_a.corner
    last_corner = hub_corner
    best_share = -INFINITY
    point = fallback
    while next_edge(address(walk)):
        area = cross(sub(walk.start, hub), sub(walk.end, hub))
        if area > 0:
            start_share = cross(walk.end, hub) / area
            end_share = cross(hub, walk.start) / area
            least_share = min(start_share, end_share, 1 - start_share - end_share)
            if least_share > best_share:
                best_share = least_share
                point = mul_add(hub_corner, sub(last_corner, hub_corner), start_share)
                point = mul_add(point, sub(walk.on_a.corner, hub_corner), end_share)
        last_corner = walk.on_a.corner
    return point


def holds_point(piece: pointer[Piece], point: Vec) -> bool:
    zero = Vec(0, 0)
    probe = Piece(Pose(point, Vec(1, 0), Vec(1, 1), zero), NULL, Aabb(zero, zero), 1, False, 0)
    return piece_gap(address(probe), piece, EPSILON) <= EPSILON
