"""How far a posed shape can turn about its position before it sinks into an obstacle.

For a pair of pieces: take their separating axis, solve in closed form for the first corner to cross it, turn that
far, and repeat. Unlike a bound on speed, this takes long steps while the two are Touching.
"""

from __future__ import annotations

from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import ALLOWED_PENETRATION, EPSILON, PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.base.trig import arctangent, degrees_of, rotation_of
from cython.cimports.abut._kernel.base.vec import Vec, add, cross, dot, negated, norm
from cython.cimports.abut._kernel.cast.one_way import one_way_stops
from cython.cimports.abut._kernel.cast.rotation_cast import RotationCast
from cython.cimports.abut._kernel.convex.separation import Separation, separation
from cython.cimports.abut._kernel.convex.witness import touch_point
from cython.cimports.abut._kernel.midphase.nodes import Node, node_piece
from cython.cimports.abut._kernel.midphase.traversal import Traversal, bridge_seams, start_traversal, traverse
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.shape.body import Body, Obstacles
from cython.cimports.abut._kernel.shape.piece import Piece, PiecePair, corner, support
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape
from cython.cimports.libc.math import sqrt


def cast_rotation(moving: pointer[PosedShape], obstacles: pointer[Obstacles], start: float, degrees: float) -> float:
    """The mover, at the angle `start`, is Overlapping no solid obstacle.

    It turns in stages, so that a one-way blocker that it has passed through can stop it later.
    """
    sign = 1.0 if degrees > 0 else -1.0
    turned = 0.0
    shape = moving[0]
    query = declare(RotationCast)
    while turned < min(abs(degrees), 720.0):  # the second time round meets all that a later one would
        stage = min(abs(degrees) - turned, 30.0)
        query.start, query.sign, query.wanted, query.free = start + sign * turned, sign, stage, stage
        shape.pose.rotation = rotation_of(query.start)
        for index in range(obstacles.count):
            body = obstacles.bodies[index]
            rotate_against(address(shape), obstacles, body, address(query))
        if query.free < stage:
            return sign * (turned + query.free)
        turned += 30
    return degrees


def rotate_against(
    moving: pointer[PosedShape], obstacles: pointer[Obstacles], body: pointer[Body], query: pointer[RotationCast]
) -> None:
    if body.is_one_way and shapes_overlap(moving, address(body.shape)):
        return
    own = query[0]
    traversal = declare(Traversal)
    start_traversal(
        address(traversal), moving, address(body.shape), rotation_bound, visit_rotation, address(own), own.free
    )
    bridge_seams(address(traversal))
    traverse(address(traversal))
    if own.free >= query.free:
        return
    if body.is_one_way:
        arrived = moving[0]
        arrived.pose.rotation = own.pair.a.pose.rotation
        point = add(moving.pose.position, touch_point(address(own.pair.a), address(own.pair.b), own.normal))
        if not one_way_stops(address(arrived), obstacles, body, address(own.pair.b), point, own.normal):
            return
    query[0] = own


def rotation_bound(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node]) -> float:
    """A few safe steps of the two nodes."""
    query = cast(pointer[RotationCast], traversal.query)
    pair = PiecePair(node_piece(address(traversal.a), a), node_piece(address(traversal.b), b))
    degrees = 0.0
    for _ in range(3):
        apart = separation_after(address(pair), query, degrees)
        if apart.gap <= 2 * PRUNE_MARGIN:
            break
        degrees += safe_step(address(pair), query, apart, PRUNE_MARGIN)
        if degrees > traversal.limit:
            break
    return degrees


def visit_rotation(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    query = cast(pointer[RotationCast], traversal.query)
    apart = separation_after(pair, query, 0)
    # The pair is blocked on nearing a depth that is past its present one, and short of Overlapping.
    depth = min(max(-apart.gap, 0.0), TOLERANCE - EPSILON)
    least_gap = -(depth + TOLERANCE) / 2
    blocked_gap = least_gap + (TOLERANCE - depth) / 8
    degrees = 0.0
    for _ in range(200):  # running out stops the turn, which is the safe side
        degrees += safe_step(pair, query, apart, least_gap)
        if degrees >= query.wanted:
            return False
        apart = separation_after(pair, query, degrees)
        if apart.gap <= blocked_gap:
            break
    degrees = closing_angle(pair, query, degrees, apart)
    if degrees < query.free:
        query.free = traversal.limit = degrees
        query.pair = pair[0]
        query.normal = apart.normal
    return query.free == 0


def separation_after(pair: pointer[PiecePair], query: pointer[RotationCast], degrees: float) -> Separation:
    pair.a.pose.rotation = rotation_of(query.start + query.sign * degrees)
    return separation(address(pair.a), address(pair.b))


def closing_angle(
    pair: pointer[PiecePair], query: pointer[RotationCast], degrees: float, penetration: Separation
) -> float:
    """Backs up from a slight depth to where the gap closed, by one step of Newton's method."""
    point = touch_point(address(pair.a), address(pair.b), penetration.normal)
    rate = query.sign * cross(point, penetration.normal)
    if not (penetration.gap < 0 and rate < 0):
        return degrees
    closed = degrees - degrees_of(penetration.gap / rate)
    if closed * norm(point) < degrees_of(EPSILON):
        closed = 0
    return closed if separation_after(pair, query, closed).gap <= ALLOWED_PENETRATION else degrees


def safe_step(pair: pointer[PiecePair], query: pointer[RotationCast], apart: Separation, least_gap: float) -> float:
    """Degrees, up to 90, for which the gap stays above `least_gap`. The axis may stand still or turn with `a`."""
    allowance = max(apart.gap - least_gap, 0.0)
    still = first_crossing(address(pair.a), apart.normal, query.sign, allowance)
    turning = first_crossing(address(pair.b), negated(apart.normal), -query.sign, allowance)
    return degrees_of(2 * arctangent(max(still, turning)))


def first_crossing(piece: pointer[Piece], normal: Vec, sign: float, allowance: float) -> float:
    """tan(angle / 2), up to 1, at which a corner turning about (0, 0) first drops `allowance` below the lowest.

    With t for that tangent, a corner is above the plane while margin + 2 rise t - (height + plane) t^2 > 0.
    """
    lowest = piece.radius - support(piece, negated(normal))
    plane = lowest - allowance
    first = 1.0
    for index in range(piece.count):
        point = corner(piece, index)
        height = dot(point, normal)
        rise = sign * cross(point, normal)
        margin = max(height - lowest, 0.0) + allowance
        square = rise * rise + (height + plane) * margin
        if square > 0 and rise <= 0:
            first = min(first, margin / (sqrt(square) - rise))
        elif square > 0 and height + plane > 0:
            first = min(first, (sqrt(square) + rise) / (height + plane))
    return first
