"""Whether meeting a one-way blocker stops a mover."""

from __future__ import annotations

from cython import NULL, address, bint, cast, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, MAX_CORRECTION, SEPARATED, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    aabb_grown,
    dot,
    mul_add,
    negated,
    perpendicular,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.cast.one_way import Footing
from cython.cimports.abut._kernel.convex.witness import feature_of
from cython.cimports.abut._kernel.midphase.support import extent
from cython.cimports.abut._kernel.overlap.classify import overlaps_body, point_kind
from cython.cimports.abut._kernel.overlap.drawn_slope import drawn_slope, is_smooth_to
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, on_solid_side
from cython.cimports.abut._kernel.shape.piece import Piece, support
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, frame_aabb, is_convex


def one_way_stops(
    moving: pointer[PosedShape],
    obstacles: pointer[Obstacles],
    body: pointer[Body],
    piece: pointer[Piece],
    point: Vec,
    normal: Vec,
) -> bool:
    """The mover has met `piece` of `body`, which it was not passing through.

    The solid side stops it, except at a corner that is shared with a platform that the mover is passing through:
    that corner is a seam. To a character, every side of the ledge that it stands on is solid.
    """
    footing = cast(pointer[Footing], obstacles.footing)
    if footing != NULL and body == footing.floor and rises_from_ground(moving, footing, body, piece):
        return True
    if is_smooth_to(body, moving):
        # Only the blockers at the mover's own box count, so the answer is the same however far it has come.
        area = aabb_grown(frame_aabb(moving), MAX_CORRECTION)
        slope = drawn_slope(body, point, normal, area, obstacles.bodies, obstacles.count)
        # A single stair over another blocker is only the end of a platform that barely stands out of it.
        if slope.is_drawn and (slope.beyond_crest > 1 or drawn_slope(body, point, normal, area, NULL, 0).is_drawn):
            return on_solid_side(body, slope.normal)
    if not on_solid_side(body, normal):
        return False
    feature = feature_of(piece, normal, perpendicular(normal))
    if feature.high - feature.low > TOLERANCE:
        return True
    if footing != NULL and walks_through(footing, body, piece, point, normal):
        return False
    return piece.radius > 0 or not is_passing_at(moving, obstacles, body, point)


def rises_from_ground(
    moving: pointer[PosedShape], footing: pointer[Footing], floor: pointer[Body], piece: pointer[Piece]
) -> bool:
    """Whether a piece of a character's floor reaches down to its feet. One that does not is another ledge."""
    if is_convex(address(floor.shape)):
        return True
    down = negated(footing.up)
    lowest = dot(sub(floor.shape.pose.position, piece.pose.position), footing.up) - support(piece, down)
    return lowest <= max(footing.ground_height, -extent(moving, down)) + 2 * TOLERANCE


def walks_through(
    footing: pointer[Footing], body: pointer[Body], piece: pointer[Piece], point: Vec, normal: Vec
) -> bool:
    """Whether a character comes at the corner or the round end of a one-way floor from the side.

    A square foot meets such a floor on its side, which is not solid. A round foot meets it with a normal that leans
    up, and must pass as well. A corner at the top of a face that rises from the character's side is a bump in the
    ground, and stops it.
    """
    if dot(normal, footing.heading) > -EPSILON or not on_solid_side(body, footing.up):
        return False
    if dot(point, footing.up) <= footing.ground_height + 2 * TOLERANCE:
        return False
    is_steep: bint = dot(normal, footing.up) < footing.cos_max_slope
    if piece.radius > 0:
        return is_steep
    across, back = perpendicular(normal), negated(unit(footing.heading))
    feature = feature_of(piece, normal, across)
    corner = mul_add(scaled(normal, feature.height), across, feature.low)
    return (is_steep or footing.floor is not NULL) and support(piece, back) <= dot(corner, back) + TOLERANCE


def is_passing_at(moving: pointer[PosedShape], obstacles: pointer[Obstacles], body: pointer[Body], point: Vec) -> bool:
    """Whether a point of a body lies on another one-way blocker that the mover overlaps or has let go of."""
    for index in range(obstacles.dropped_count):
        if obstacles.dropped[index].is_one_way and point_kind(address(obstacles.dropped[index].shape), point):
            return True
    for index in range(obstacles.count):
        other = address(obstacles.bodies[index].shape)
        if (
            obstacles.bodies[index].is_one_way
            and obstacles.bodies[index] != body
            and point_kind(other, point) != SEPARATED
            and overlaps_body(moving, obstacles.bodies[index])
        ):
            return True
    return False
