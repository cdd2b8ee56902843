"""A point that moves among segments, which it can cross without ever Overlapping them.

It stops a hair short of one, where it is still Touching it, so that its next move can tell which side it is on.
"""

from __future__ import annotations

from cython import NULL, address, bint, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, POINT_CLEARANCE, PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Path, Vec, cross, dot, path_of, perpendicular, scaled, sub
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, on_solid_side
from cython.cimports.abut._kernel.shape.piece import PiecePair, corner, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    CONVEX,
    PosedShape,
    half_size,
    is_convex,
    relative_to,
    world_radius,
)


def is_point(shape: pointer[PosedShape]) -> bool:
    if not is_convex(shape):
        return False
    half = half_size(address(shape.pose), shape.geometry.local_aabb)
    return max(half.x, half.y) + world_radius(shape) <= TOLERANCE


def is_segment(shape: pointer[PosedShape]) -> bool:
    if shape.geometry.shape_type == CONVEX:
        return shape.geometry.point_count == 2 and world_radius(shape) <= TOLERANCE
    half = half_size(address(shape.pose), shape.geometry.local_aabb)
    return shape.geometry.shape_type == BOX and min(half.x, half.y) <= TOLERANCE


def is_point_on_segment(moving: pointer[PosedShape], body: pointer[Body]) -> bool:
    return is_point(moving) and is_segment(address(body.shape))


def sweep_segment(
    moving: pointer[PosedShape], obstacles: pointer[Obstacles], body: pointer[Body], sweep: pointer[ShapeCast]
) -> None:
    """Puts a segment in place of the sweep's hit, if it comes earlier. Its ends count, so a chain has no leak."""
    point, segment = relative_to(moving, moving.pose.position), relative_to(address(body.shape), moving.pose.position)
    pair = PiecePair(whole_piece(address(point)), whole_piece(address(segment)))
    hit = cross_segment(address(pair), sweep.path, POINT_CLEARANCE if obstacles.stop_points else 0)
    is_solid: bint = not body.is_one_way or on_solid_side(body, hit.normal)
    if is_solid and hit.distance < min(sweep.path.length, sweep.hit.distance):
        hit.body = body
        sweep.hit, sweep.pair = hit, pair


def cross_segment(pair: pointer[PiecePair], path: Path, clearance: float) -> CastHit:
    """It hits if it would come within half the clearance, beside the segment. One that starts on it has no side."""
    point = corner(address(pair.a), 0)
    start, end = sub(corner(address(pair.b), 0), point), sub(corner(address(pair.b), pair.b.count // 2), point)
    side = path_of(sub(end, start))
    normal = scaled(perpendicular(side.direction), 1 if cross(side.direction, start) < 0 else -1)
    height, rate = -dot(start, normal), -dot(path.direction, normal)
    if height <= PRUNE_MARGIN or rate <= EPSILON:
        return no_hit()
    sunk: float = max((height - clearance / 2) / rate, 0.0)
    crossing, along, first = height / rate, dot(path.direction, side.direction), dot(start, side.direction)
    low, high = min(sunk * along, crossing * along) - first, max(sunk * along, crossing * along) - first
    if high < -PRUNE_MARGIN or low > side.length + PRUNE_MARGIN:
        return no_hit()
    return CastHit(NULL, max((height - clearance) / rate, 0.0), crossing, Vec(0, 0), normal, True)
