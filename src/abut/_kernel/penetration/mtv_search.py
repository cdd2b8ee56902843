"""The shortest shift that frees a posed shape from straight-sided obstacles: a best-first search of all shifts.

The shifts not yet ruled out are kept as convex regions. The one nearest (0, 0) is tried; if a pair of pieces is
penetrating there, that pair's Minkowski outline is cut from the region. The regions always hold every free
shift, and none in a region is shorter than its `distance`, so the first free shift is the shortest.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import ALLOWED_PENETRATION, INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, negated, norm, same_direction
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration, find_penetration
from cython.cimports.abut._kernel.penetration.half_plane import HalfPlane, edge_of, narrow, nearest_on, shortfall
from cython.cimports.abut._kernel.penetration.mtv_search import (
    BEYOND_LIMIT,
    FOUND,
    MAX_REGIONS,
    MAX_SIDES,
    UNDECIDED,
    Region,
    Regions,
    Sides,
)
from cython.cimports.abut._kernel.shape.body import Obstacles
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape


def mtv_search(
    moving: pointer[PosedShape], obstacles: pointer[Obstacles], limit: float, cuts: cython.int, push: pointer[Vec]
) -> cython.int:
    """FOUND with the push; BEYOND_LIMIT if none is within `limit`; UNDECIDED for round pieces, or too few `cuts`."""
    regions = declare(Regions)
    sides = declare(Sides)
    penetration = declare(Penetration)
    regions.count = 1
    regions.items[0].nearest = Vec(0, 0)
    regions.items[0].distance = 0
    for _ in range(cuts):
        index = nearest_region(address(regions))
        region = address(regions.items[index])
        if region.distance > limit or region.distance == INFINITY:
            return BEYOND_LIMIT
        if not find_penetration(moving, region.nearest, obstacles, 0, address(penetration)):
            push[0] = region.nearest
            return FOUND
        if not list_sides(address(penetration.pair), address(sides)) or regions.count + sides.count > MAX_REGIONS:
            break
        region.distance = INFINITY
        for side in range(sides.count):
            add_region(address(regions), index, sides.items[side], sides.items[(side or sides.count) - 1])
    return UNDECIDED


def nearest_region(regions: pointer[Regions]) -> cython.int:
    nearest: cython.int = 0
    index: cython.int
    for index in range(1, regions.count):
        if regions.items[index].distance < regions.items[nearest].distance:
            nearest = index
    return nearest


def list_sides(pair: pointer[PiecePair], sides: pointer[Sides]) -> bool:
    """For each side of the pair's outline, the shifts that clear it. False if it is round or has too many."""
    if pair.a.radius + pair.b.radius > 0:
        return False
    pair.a.pose.position = Vec(0, 0)
    sides.count = 0
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), address(pair.a), address(pair.b))
    while next_edge(address(walk)):
        if sides.count > 0 and (
            same_direction(walk.normal, sides.items[sides.count - 1].normal)
            or same_direction(walk.normal, sides.items[0].normal)
        ):
            continue
        if sides.count == MAX_SIDES:
            return False
        sides.items[sides.count] = HalfPlane(walk.normal, -edge_separation(address(walk)))
        sides.count += 1
    return True


def add_region(regions: pointer[Regions], parent: cython.int, clear: HalfPlane, before: HalfPlane) -> None:
    """The split plane stands ALLOWED_PENETRATION inside the side before, so that no shift is searched twice."""
    region = address(regions.items[regions.count])
    region.parent = parent
    region.clear = clear
    region.split_plane = HalfPlane(negated(before.normal), ALLOWED_PENETRATION - before.offset)
    if not move_onto(regions, region, clear, clear):
        return
    if shortfall(region.split_plane, region.nearest) > 0 and not move_onto(regions, region, region.split_plane, clear):
        return
    region.distance = norm(region.nearest)
    regions.count += 1


def move_onto(regions: pointer[Regions], region: pointer[Region], plane: HalfPlane, other: HalfPlane) -> bool:
    """Puts a region's nearest point on the edge of `plane`, within `other` and its ancestors. False if it is empty."""
    edge = edge_of(plane, Vec(0, 0))
    if not narrow(address(edge), other):
        return False
    index = region.parent
    while index > 0:
        ancestor = address(regions.items[index])
        if not (narrow(address(edge), ancestor.clear) and narrow(address(edge), ancestor.split_plane)):
            return False
        index = ancestor.parent
    region.nearest = nearest_on(address(edge))
    return True
