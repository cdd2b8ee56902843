"""A short push for where the search for the shortest gives up, as it does deep in noise.

The better of the axis pushes and of pushing out of each surface in turn is shortened as far as the surfaces round it
allow. So it is never longer than the best push along an axis.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import ALLOWED_PENETRATION, EPSILON
from cython.cimports.abut._kernel.base.vec import Vec, add, dot, mul_add, negated, norm, path_of, scaled
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit
from cython.cimports.abut._kernel.convex.convex_cast import cast_interval
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration, find_penetration
from cython.cimports.abut._kernel.penetration.half_plane import HalfPlane, edge_of, narrow, nearest_on
from cython.cimports.abut._kernel.penetration.short_push import MAX_PLANES, AxisDistances, Budget, HalfPlanes
from cython.cimports.abut._kernel.shape.body import Obstacles
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import PIXELS, PosedShape


def short_push(moving: pointer[PosedShape], obstacles: pointer[Obstacles], limit: float, push: pointer[Vec]) -> bool:
    """False if no push within `limit` was found."""
    budget = budget_for(moving, obstacles)
    # A push that is too long may still shorten to one that is not.
    push[0] = best_axis_push(moving, obstacles, 2 * limit)
    found: cython.bint = norm(push[0]) <= 2 * limit
    if push_sequentially(moving, obstacles, min(norm(push[0]), 2 * limit), budget.max_extra_pairs, push):
        found = True
    if not found:
        return False
    for _ in range(budget.rounds):
        if not shorten(moving, obstacles, push):
            break
    push[0] = close_gap(moving, obstacles, push[0])
    return norm(push[0]) <= limit


def budget_for(moving: pointer[PosedShape], obstacles: pointer[Obstacles]) -> Budget:
    """Two ragged masks have so many pairs of pieces that more effort costs far more than the little it gains."""
    if (
        moving.geometry.shape_type == PIXELS
        and obstacles.count == 1
        and obstacles.bodies[0].shape.geometry.shape_type == PIXELS
    ):
        return Budget(4, 1)
    return Budget(16, 6)


def best_axis_push(moving: pointer[PosedShape], obstacles: pointer[Obstacles], limit: float) -> Vec:
    """Marches along all four axes, always the one least far on, leaving one penetrating pair a step.

    Each step passes the end of one pair's overlap on that axis, which it never meets again, and the pairs are finite.
    A push longer than `limit` is not known to be free.
    """
    progress = declare(AxisDistances)
    penetration = declare(Penetration)
    axis: cython.int
    for axis in range(4):
        progress.distances[axis] = 0
    while True:
        least: cython.int = 0
        for axis in range(1, 4):
            if progress.distances[axis] < progress.distances[least]:
                least = axis
        direction = axis_direction(least)
        distance = progress.distances[least]
        if distance > limit or not find_penetration(
            moving, scaled(direction, distance), obstacles, 0, address(penetration)
        ):
            return scaled(direction, distance)
        penetration.pair.a.pose.position = Vec(0, 0)
        clear = cast_interval(address(penetration.pair.a), address(penetration.pair.b), direction, 0).leave
        # Only a pose far past the range of precision can stall a step; doubling then ends the march.
        progress.distances[least] = clear if clear > distance else 2 * distance + ALLOWED_PENETRATION


def axis_direction(axis: cython.int) -> Vec:
    sign = 1.0 if axis & 1 else -1.0
    return Vec(sign, 0) if axis & 2 else Vec(0, sign)


def push_sequentially(
    moving: pointer[PosedShape],
    obstacles: pointer[Obstacles],
    limit: float,
    max_extra_pairs: cython.int,
    push: pointer[Vec],
) -> bool:
    """Clears the deepest surface, then the deepest that is left without re-entering the others, and so on."""
    planes = declare(HalfPlanes)
    penetration = declare(Penetration)
    start_planes(address(planes), Vec(0, 0))
    _: cython.int
    for _ in range(2 * MAX_PLANES):
        if not find_penetration(moving, planes.nearest, obstacles, max_extra_pairs, address(penetration)):
            push[0] = planes.nearest
            return True
        plane = clearing_plane(address(penetration.pair))
        if not add_plane(address(planes), plane) or norm(planes.nearest) > limit:
            # A plane stands for its surface only near where it was found: forget the old ones, and go on from here.
            start_planes(address(planes), penetration.pair.a.pose.position)
            add_plane(address(planes), plane)
            if norm(planes.nearest) > limit:
                break
    return False


def shorten(moving: pointer[PosedShape], obstacles: pointer[Obstacles], push: pointer[Vec]) -> bool:
    """Replaces a free push by the shortest in the convex space round it. False if that gains nothing."""
    planes = declare(HalfPlanes)
    penetration = declare(Penetration)
    start_planes(address(planes), Vec(0, 0))
    while find_penetration(moving, planes.nearest, obstacles, 0, address(penetration)):
        penetration.pair.a.pose.position = push[0]
        if not add_plane(address(planes), clearing_plane(address(penetration.pair))):
            return False
        if norm(planes.nearest) > norm(push[0]) - EPSILON:
            return False
    push[0] = planes.nearest
    return True


def clearing_plane(pair: pointer[PiecePair]) -> HalfPlane:
    """Shifts that clear a pair, on the side to which its present shift is nearest."""
    apart = separation(address(pair.a), address(pair.b))
    return HalfPlane(apart.normal, dot(apart.normal, pair.a.pose.position) - apart.gap)


def start_planes(planes: pointer[HalfPlanes], anchor: Vec) -> None:
    planes.anchor = planes.nearest = anchor
    planes.count = 0


def add_plane(planes: pointer[HalfPlanes], plane: HalfPlane) -> bool:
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


def close_gap(moving: pointer[PosedShape], obstacles: pointer[Obstacles], push: Vec) -> Vec:
    """A plane overstates a curve or a corner, and may leave a gap. This closes it, starting from a free push."""
    pushed = moving[0]
    pushed.pose.position = add(moving.pose.position, push)
    sweep = declare(ShapeCast)
    back = path_of(negated(push))
    if first_hit(address(pushed), obstacles, back, address(sweep)) and sweep.hit.distance > ALLOWED_PENETRATION:
        return mul_add(push, back.direction, sweep.hit.distance)
    return push
