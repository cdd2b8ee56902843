"""Pruning a tree walk by a shape that fills little of its box: a long slanted one, or a hollow one.

A box is tested against a slab along the shape. That is nearly all there is to gain for a convex shape. For any other,
a box that holds many bodies is also given the exact test, which costs what one of those bodies would.
"""

from __future__ import annotations

from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_around,
    aabb_center,
    aabb_grown,
    aabb_half,
    dot,
    negated,
    perpendicular,
    sub,
    unit,
)
from cython.cimports.abut._kernel.overlap.classify import shapes_intersect
from cython.cimports.abut._kernel.shape.piece import Piece, corner, is_rect, rect_piece, support, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    Geometry,
    frame_aabb,
    half_size,
    is_convex,
    plain_shape,
)
from cython.cimports.abut._kernel.store.body_store import MAX_BODIES
from cython.cimports.abut._kernel.world.shape_culling import Culler
from cython.cimports.libc.float import DBL_EPSILON


def misses_exactly(culler: pointer[Culler], box: Aabb) -> bool:
    center, half = aabb_center(box), aabb_half(box)
    geometry = declare(Geometry)
    probe = plain_shape(address(geometry), BOX, aabb_grown(aabb_around(Vec(0, 0), half), culler.margin), center)
    return not shapes_intersect(culler.shape, address(probe))


def find_slab(culler: pointer[Culler]) -> None:
    shape = culler.shape
    piece = whole_piece(shape) if is_convex(shape) else rect_piece(address(shape.pose), shape.geometry.local_aabb)
    culler.normal = perpendicular(long_direction(address(piece)))
    culler.low, culler.high = -support(address(piece), negated(culler.normal)), support(address(piece), culler.normal)
    frame, position = frame_aabb(shape), shape.pose.position
    span: float = max(-frame.low.x, frame.high.x) + max(-frame.low.y, frame.high.y) + abs(position.x) + abs(position.y)
    culler.margin = 2 * TOLERANCE + 32 * DBL_EPSILON * span
    culler.has_slab = True
    half = aabb_half(frame)
    if is_convex(shape) and culler.high - culler.low >= abs(culler.normal.x) * half.x + abs(culler.normal.y) * half.y:
        culler.lanes_left = MAX_BODIES  # the slab is half as wide as the box or more, so there is little to gain


def long_direction(piece: pointer[Piece]) -> Vec:
    """A rectangle's longer side. Else a chord of half the diameter or more, across which the piece is thin."""
    if is_rect(piece):
        half = half_size(address(piece.pose), piece.box)
        return piece.pose.rotation if half.x >= half.y else perpendicular(piece.pose.rotation)
    end = farthest_corner(piece, corner(piece, 0))
    return unit(sub(farthest_corner(piece, end), end))


def farthest_corner(piece: pointer[Piece], point: Vec) -> Vec:
    farthest = point
    for index in range(piece.count):
        candidate = corner(piece, index)
        if dot(sub(candidate, point), sub(candidate, point)) > dot(sub(farthest, point), sub(farthest, point)):
            farthest = candidate
    return farthest
