"""Whether meeting a one-way blocker stops a mover."""

from __future__ import annotations

from cython import address, pointer
from cython.cimports.abut._kernel.base.tolerances import SEPARATED, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, perpendicular
from cython.cimports.abut._kernel.convex.witness import feature_of
from cython.cimports.abut._kernel.overlap.classify import point_kind, shapes_overlap
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, on_solid_side
from cython.cimports.abut._kernel.shape.piece import Piece
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape


def one_way_stops(
    moving: pointer[PosedShape],
    obstacles: pointer[Obstacles],
    body: pointer[Body],
    piece: pointer[Piece],
    point: Vec,
    normal: Vec,
) -> bool:
    """The mover has met `piece` of `body`. A corner shared with a platform that it is passing through is a seam."""
    if not on_solid_side(body, normal):
        return False
    feature = feature_of(piece, normal, perpendicular(normal))
    return piece.radius > 0 or feature.high - feature.low > TOLERANCE or not is_passing_at(moving, obstacles, point)


def is_passing_at(moving: pointer[PosedShape], obstacles: pointer[Obstacles], point: Vec) -> bool:
    for index in range(obstacles.dropped_count):
        if obstacles.dropped[index].is_one_way and point_kind(address(obstacles.dropped[index].shape), point):
            return True
    for index in range(obstacles.count):
        other = address(obstacles.bodies[index].shape)
        if (
            obstacles.bodies[index].is_one_way
            and point_kind(other, point) != SEPARATED
            and shapes_overlap(moving, other)
        ):
            return True
    return False
