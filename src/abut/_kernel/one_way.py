"""Whether meeting a one-way blocker stops a mover."""

from __future__ import annotations

from cython import address, pointer
from cython.cimports.abut._kernel.body import Body, Obstacles, on_solid_side
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.kind import figures_overlap, point_kind
from cython.cimports.abut._kernel.piece import Piece
from cython.cimports.abut._kernel.tolerances import SEPARATED, TOLERANCE
from cython.cimports.abut._kernel.vec import Vec, perpendicular
from cython.cimports.abut._kernel.witness import feature_of


def one_way_stops(
    mover: pointer[Figure],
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
    return piece.radius > 0 or feature.high - feature.low > TOLERANCE or not is_passing_at(mover, obstacles, point)


def is_passing_at(mover: pointer[Figure], obstacles: pointer[Obstacles], point: Vec) -> bool:
    for index in range(obstacles.dropped_count):
        if obstacles.dropped[index].is_one_way and point_kind(address(obstacles.dropped[index].figure), point):
            return True
    for index in range(obstacles.count):
        other = address(obstacles.bodies[index].figure)
        if (
            obstacles.bodies[index].is_one_way
            and point_kind(other, point) != SEPARATED
            and figures_overlap(mover, other)
        ):
            return True
    return False
