"""How far a figure can turn about its position before it sinks into an obstacle.

For a pair of pieces: take their separating axis, solve in closed form for the first corner to cross it, turn that
far, and repeat. Unlike a bound on speed, this takes long steps while the two are Touching.
"""

from __future__ import annotations

from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.body import Body, Obstacles
from cython.cimports.abut._kernel.descent import Descent, bridge_seams, descend, start_descent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.kind import figures_overlap
from cython.cimports.abut._kernel.nodes import Node, node_piece
from cython.cimports.abut._kernel.one_way import one_way_stops
from cython.cimports.abut._kernel.piece import Piece, PiecePair, corner, support
from cython.cimports.abut._kernel.separation import Separation, separation
from cython.cimports.abut._kernel.tolerances import NOISE, SKIN, SLACK, TOLERANCE
from cython.cimports.abut._kernel.trig import arctangent, degrees_of, turn_of
from cython.cimports.abut._kernel.turn import Turn
from cython.cimports.abut._kernel.vec import Vec, add, cross, dot, negated, norm
from cython.cimports.abut._kernel.witness import touch_point
from cython.cimports.libc.math import sqrt


def free_turn(mover: pointer[Figure], obstacles: pointer[Obstacles], start: float, degrees: float) -> float:
    """The mover, at the angle `start`, is Overlapping no solid obstacle.

    It turns in stages, so that a one-way blocker that it has passed through can stop it later.
    """
    sign = 1.0 if degrees > 0 else -1.0
    turned = 0.0
    figure = mover[0]
    turn = declare(Turn)
    while turned < min(abs(degrees), 720.0):  # the second time round meets all that a later one would
        stage = min(abs(degrees) - turned, 30.0)
        turn.start, turn.sign, turn.wanted, turn.free = start + sign * turned, sign, stage, stage
        figure.pose.turn = turn_of(turn.start)
        for index in range(obstacles.count):
            body = obstacles.bodies[index]
            turn_against(address(figure), obstacles, body, address(turn))
        if turn.free < stage:
            return sign * (turned + turn.free)
        turned += 30
    return degrees


def turn_against(
    mover: pointer[Figure], obstacles: pointer[Obstacles], body: pointer[Body], turn: pointer[Turn]
) -> None:
    if body.is_one_way and figures_overlap(mover, address(body.figure)):
        return
    own = turn[0]
    descent = declare(Descent)
    start_descent(address(descent), mover, address(body.figure), turn_bound, note_turn, address(own), own.free)
    bridge_seams(address(descent))
    descend(address(descent))
    if own.free >= turn.free:
        return
    if body.is_one_way:
        arrived = mover[0]
        arrived.pose.turn = own.pair.a.pose.turn
        point = add(mover.pose.position, touch_point(address(own.pair.a), address(own.pair.b), own.normal))
        if not one_way_stops(address(arrived), obstacles, body, address(own.pair.b), point, own.normal):
            return
    turn[0] = own


def turn_bound(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> float:
    """A few safe steps of the two nodes."""
    turn = cast(pointer[Turn], descent.query)
    pair = PiecePair(node_piece(address(descent.a), a), node_piece(address(descent.b), b))
    degrees = 0.0
    for _ in range(3):
        apart = separation_after(address(pair), turn, degrees)
        if apart.gap <= 2 * SLACK:
            break
        degrees += safe_step(address(pair), turn, apart, SLACK)
        if degrees > descent.limit:
            break
    return degrees


def note_turn(descent: pointer[Descent], pair: pointer[PiecePair]) -> bool:
    turn = cast(pointer[Turn], descent.query)
    apart = separation_after(pair, turn, 0)
    # The pair is blocked on nearing a depth that is past its present one, and short of Overlapping.
    depth = min(max(-apart.gap, 0.0), TOLERANCE - NOISE)
    least_gap = -(depth + TOLERANCE) / 2
    blocked_gap = least_gap + (TOLERANCE - depth) / 8
    degrees = 0.0
    for _ in range(200):  # running out stops the turn, which is the safe side
        degrees += safe_step(pair, turn, apart, least_gap)
        if degrees >= turn.wanted:
            return False
        apart = separation_after(pair, turn, degrees)
        if apart.gap <= blocked_gap:
            break
    degrees = closing_angle(pair, turn, degrees, apart)
    if degrees < turn.free:
        turn.free = descent.limit = degrees
        turn.pair = pair[0]
        turn.normal = apart.normal
    return turn.free == 0


def separation_after(pair: pointer[PiecePair], turn: pointer[Turn], degrees: float) -> Separation:
    pair.a.pose.turn = turn_of(turn.start + turn.sign * degrees)
    return separation(address(pair.a), address(pair.b))


def closing_angle(pair: pointer[PiecePair], turn: pointer[Turn], degrees: float, sunk: Separation) -> float:
    """Backs up from a slight depth to where the gap closed, by one step of Newton's method."""
    point = touch_point(address(pair.a), address(pair.b), sunk.normal)
    rate = turn.sign * cross(point, sunk.normal)
    if not (sunk.gap < 0 and rate < 0):
        return degrees
    closed = degrees - degrees_of(sunk.gap / rate)
    if closed * norm(point) < degrees_of(NOISE):
        closed = 0
    return closed if separation_after(pair, turn, closed).gap <= SKIN else degrees


def safe_step(pair: pointer[PiecePair], turn: pointer[Turn], apart: Separation, least_gap: float) -> float:
    """Degrees, up to 90, for which the gap stays above `least_gap`. The axis may stand still or turn with `a`."""
    allowance = max(apart.gap - least_gap, 0.0)
    still = first_crossing(address(pair.a), apart.normal, turn.sign, allowance)
    turning = first_crossing(address(pair.b), negated(apart.normal), -turn.sign, allowance)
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
