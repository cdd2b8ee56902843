"""Convex pieces as walls of a horizon, and the test of whether a box round some is hidden."""

from __future__ import annotations

import cython
from cython import address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_center,
    aabb_grown,
    aabb_half,
    aabb_union,
    dot,
    mul_add,
    negated,
    norm,
    perpendicular,
    same_direction,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.convex.separation import piece_gap
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFaces, pair_faces
from cython.cimports.abut._kernel.shape.piece import Piece, PiecePair, corner, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, point_shape, stretched, to_world
from cython.cimports.abut._kernel.sight.horizon import (
    Arc,
    Horizon,
    Silhouette,
    add_wall,
    is_hidden,
    is_one_chord,
    middle_of_arc,
    shut_arc,
)
from cython.cimports.abut._kernel.sight.occluders import SeenShape, squared_gap_to, world_seen_from
from cython.cimports.libc.math import sqrt


def may_touch_eye(squared_gap: float) -> bool:
    return squared_gap <= 4 * TOLERANCE * TOLERANCE


def is_box_hidden(horizon: pointer[Horizon], seen: pointer[SeenShape], box: Aabb, squared_gap: float) -> bool:
    """Whether nothing in a local box could change the horizon."""
    if may_touch_eye(squared_gap):
        return False
    pose, eye = address(seen.shape.pose), seen.eye
    left: bint = eye.x < box.low.x
    right: bint = eye.x > box.high.x
    above: bint = eye.y < box.low.y
    below: bint = eye.y > box.high.y
    # The sides that face the eye run from the corner with the lowest bearing to that with the highest.
    first = Vec(
        box.high.x if above | (right & (not below)) else box.low.x,
        box.high.y if right | (below & (not left)) else box.low.y,
    )
    last = Vec(
        box.high.x if below | (right & (not above)) else box.low.x,
        box.high.y if left | (below & (not right)) else box.low.y,
    )
    if (pose.scale.x < 0) != (pose.scale.y < 0):
        first, last = last, first
    half = stretched(pose, aabb_half(box))
    silhouette = Silhouette(
        to_world(pose, first),
        to_world(pose, last),
        to_world(pose, aabb_center(box)),
        scaled(pose.rotation, half.x),
        scaled(perpendicular(pose.rotation), half.y),
        squared_gap,
    )
    return is_hidden(horizon, address(silhouette))


def occlude_by_piece(horizon: pointer[Horizon], piece: pointer[Piece], squared_gap: float) -> None:
    """The piece is no nearer to the eye than that gap."""
    if may_touch_eye(squared_gap) and shut_if_touching(horizon, piece):
        return
    if piece.radius > 0:
        occlude_by_round_piece(horizon, piece)
        return
    previous = corner(piece, piece.count - 1)
    index: cython.int
    for index in range(piece.count):
        point = corner(piece, index)
        add_wall(horizon, point, previous)
        previous = point


def shut_if_touching(horizon: pointer[Horizon], piece: pointer[Piece]) -> bool:
    """As for a ray from a surface, the directions that lead away from any face that the eye is on stay free."""
    geometry = declare(Geometry)
    eye = point_shape(address(geometry), Vec(0, 0))
    pair = PiecePair(whole_piece(address(eye)), piece[0])
    if piece_gap(address(pair.a), address(pair.b), 2 * TOLERANCE) > TOLERANCE:
        return False
    faces = declare(ContactFaces)
    pair_faces(address(pair), address(faces))
    if faces.count == 0 or (piece.count < 3 and piece.radius <= TOLERANCE):
        return True
    along = perpendicular(faces.items[0].normal)
    inward = Arc(along, negated(along))
    index: cython.int
    for index in range(1, faces.count):
        if not clip_arc(address(inward), negated(faces.items[index].normal)):
            return True
    if not same_direction(inward.first, inward.last):  # as they are between the two sides of a piece with no thickness
        shut_arc(horizon, inward)
    return True


def clip_arc(arc: pointer[Arc], direction: Vec) -> bool:
    """Of an arc of up to half a turn, keeps what is within a quarter turn of a direction. False if none is."""
    at_first, at_last = dot(arc.first, direction), dot(arc.last, direction)
    if at_first < 0:
        arc.first = negated(perpendicular(direction))
    if at_last < 0:
        arc.last = perpendicular(direction)
    return max(at_first, at_last) > 0


def occlude_by_round_piece(horizon: pointer[Horizon], piece: pointer[Piece]) -> None:
    """A disc, or a capsule: at each end, half of a circle and then one straight side."""
    index: cython.int
    for index in range(piece.count):
        center, other = corner(piece, index), corner(piece, piece.count - 1 - index)
        normals = normals_facing_eye(center, piece.radius)
        if piece.count == 2 and (center.x != other.x or center.y != other.y):
            outward = unit(sub(center, other))
            aside = perpendicular(outward)
            add_wall(horizon, mul_add(other, aside, piece.radius), mul_add(center, aside, piece.radius))
            if not clip_arc(address(normals), outward):
                continue
        occlude_by_arc(horizon, center, piece.radius, normals)


def normals_facing_eye(center: Vec, radius: float) -> Arc:
    """From one tangent of a circle to the other."""
    distance = norm(center)
    inward = scaled(center, -radius / (distance * distance))
    aside: float = sqrt(max((distance - radius) * (distance + radius), 0.0)) / (distance * distance)
    return Arc(mul_add(inward, perpendicular(center), aside), mul_add(inward, perpendicular(center), -aside))


def occlude_by_arc(horizon: pointer[Horizon], center: Vec, radius: float, normals: Arc) -> None:
    """Halves the arc until it is hidden or as good as its chord. The ends are kept, so its shadow is exact."""
    first, last = mul_add(center, normals.last, radius), mul_add(center, normals.first, radius)
    middle = middle_of_arc(normals)
    box = aabb_grown(aabb_union(Aabb(first, first), Aabb(last, last)), radius * (1 - dot(middle, normals.first)))
    axes = world_seen_from(Vec(0, 0))
    squared_gap = squared_gap_to(address(axes), box)
    if squared_gap > horizon.radius * horizon.radius or is_box_hidden(horizon, address(axes), box, squared_gap):
        return
    if is_one_chord(horizon, normals, radius):
        add_wall(horizon, first, last)
    else:
        occlude_by_arc(horizon, center, radius, Arc(middle, normals.last))
        occlude_by_arc(horizon, center, radius, Arc(normals.first, middle))
