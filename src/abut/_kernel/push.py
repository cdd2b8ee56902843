"""A short shift that frees a figure from obstacles, all taken as one, and leaves it Touching.

The exact search settles shallow, straight-sided cases. Otherwise the better of the axis pushes and of pushing
out of each surface in turn is shortened as far as the surfaces round it allow.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.body import Obstacles
from cython.cimports.abut._kernel.escape import ESCAPED, UNDECIDED, shortest_escape
from cython.cimports.abut._kernel.figure import PIXELS, Figure
from cython.cimports.abut._kernel.half_plane import HalfPlane, edge_of, narrow, nearest_on
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.push import MAX_PLANES, Effort, Marches, Planes
from cython.cimports.abut._kernel.separation import separation
from cython.cimports.abut._kernel.span import span_within
from cython.cimports.abut._kernel.sunk import Sunk, find_sunk
from cython.cimports.abut._kernel.sweep import Sweep, first_strike
from cython.cimports.abut._kernel.tolerances import NOISE, SKIN
from cython.cimports.abut._kernel.vec import Vec, add, along, dot, negated, norm, path_of, scaled


def push_out(mover: pointer[Figure], obstacles: pointer[Obstacles], limit: float, push: pointer[Vec]) -> bool:
    """False if no push within `limit` was found."""
    effort = effort_for(mover, obstacles)
    outcome = shortest_escape(mover, obstacles, limit, effort.cuts, push)
    if outcome != UNDECIDED:
        return outcome == ESCAPED
    # A push that is too long may still shorten to one that is not.
    push[0] = best_axis_push(mover, obstacles, 2 * limit)
    found: cython.bint = norm(push[0]) <= 2 * limit
    if push_in_turn(mover, obstacles, min(norm(push[0]), 2 * limit), effort.patience, push):
        found = True
    if not found:
        return False
    for _ in range(effort.rounds):
        if not shorten(mover, obstacles, push):
            break
    push[0] = fall_back(mover, obstacles, push[0])
    return norm(push[0]) <= limit


def effort_for(mover: pointer[Figure], obstacles: pointer[Obstacles]) -> Effort:
    """Two ragged masks have so many pairs of pieces that more effort costs far more than the little it gains."""
    if mover.geometry.form == PIXELS and obstacles.count == 1 and obstacles.bodies[0].figure.geometry.form == PIXELS:
        return Effort(10, 4, 1)
    return Effort(40, 16, 6)


def best_axis_push(mover: pointer[Figure], obstacles: pointer[Obstacles], limit: float) -> Vec:
    """Marches along all four axes, always the one least far on, leaving one sunk pair a step.

    A push longer than `limit` is not known to be free.
    """
    marches = declare(Marches)
    sunk = declare(Sunk)
    for axis in range(4):
        marches.distances[axis] = 0
    while True:
        least = 0
        for axis in range(1, 4):
            if marches.distances[axis] < marches.distances[least]:
                least = axis
        direction = axis_direction(least)
        distance = marches.distances[least]
        if distance > limit or not find_sunk(mover, scaled(direction, distance), obstacles, 0, address(sunk)):
            return scaled(direction, distance)
        sunk.pair.a.pose.position = Vec(0, 0)
        clear = span_within(address(sunk.pair.a), address(sunk.pair.b), direction, 0).leave
        # Only a pose far past the range of precision can stall a step; doubling then ends the march.
        marches.distances[least] = clear if clear > distance else 2 * distance + SKIN


def axis_direction(axis: cython.int) -> Vec:
    sign = 1.0 if axis & 1 else -1.0
    return Vec(sign, 0) if axis & 2 else Vec(0, sign)


def push_in_turn(
    mover: pointer[Figure], obstacles: pointer[Obstacles], limit: float, patience: cython.int, push: pointer[Vec]
) -> bool:
    """Clears the deepest surface, then the deepest that is left without re-entering the others, and so on."""
    planes = declare(Planes)
    sunk = declare(Sunk)
    start_planes(address(planes), Vec(0, 0))
    for _ in range(2 * MAX_PLANES):
        if not find_sunk(mover, planes.nearest, obstacles, patience, address(sunk)):
            push[0] = planes.nearest
            return True
        plane = clearing_plane(address(sunk.pair))
        if not add_plane(address(planes), plane) or norm(planes.nearest) > limit:
            # A plane stands for its surface only near where it was found: forget the old ones, and go on from here.
            start_planes(address(planes), sunk.pair.a.pose.position)
            add_plane(address(planes), plane)
            if norm(planes.nearest) > limit:
                break
    return False


def shorten(mover: pointer[Figure], obstacles: pointer[Obstacles], push: pointer[Vec]) -> bool:
    """Replaces a free push by the shortest in the convex space round it. False if that gains nothing."""
    planes = declare(Planes)
    sunk = declare(Sunk)
    start_planes(address(planes), Vec(0, 0))
    while find_sunk(mover, planes.nearest, obstacles, 0, address(sunk)):
        sunk.pair.a.pose.position = push[0]
        if not add_plane(address(planes), clearing_plane(address(sunk.pair))):
            return False
        if norm(planes.nearest) > norm(push[0]) - NOISE:
            return False
    push[0] = planes.nearest
    return True


def clearing_plane(pair: pointer[PiecePair]) -> HalfPlane:
    """Shifts that clear a pair, on the side to which its present shift is nearest."""
    apart = separation(address(pair.a), address(pair.b))
    return HalfPlane(apart.normal, dot(apart.normal, pair.a.pose.position) - apart.gap)


def start_planes(planes: pointer[Planes], anchor: Vec) -> None:
    planes.anchor = planes.nearest = anchor
    planes.count = 0


def add_plane(planes: pointer[Planes], plane: HalfPlane) -> bool:
    """The plane is one that the nearest point breaks. False if there is no room for it, or no point left."""
    if planes.count == MAX_PLANES:
        return False
    edge = edge_of(plane, planes.anchor)
    for index in range(planes.count):
        if not narrow(address(edge), planes.items[index]):
            return False
    planes.nearest = nearest_on(address(edge))
    planes.items[planes.count] = plane
    planes.count += 1
    return True


def fall_back(mover: pointer[Figure], obstacles: pointer[Obstacles], push: Vec) -> Vec:
    """A plane overstates a curve or a corner, and may leave a gap. This closes it, toward the start."""
    pushed = mover[0]
    pushed.pose.position = add(mover.pose.position, push)
    sweep = declare(Sweep)
    back = path_of(negated(push))
    if first_strike(address(pushed), obstacles, back, address(sweep)) and sweep.strike.distance > SKIN:
        return along(push, back.direction, sweep.strike.distance)
    return push
