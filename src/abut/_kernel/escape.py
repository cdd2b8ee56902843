"""The shortest shift that frees a figure from straight-sided obstacles: a best-first search of all shifts.

The shifts not yet ruled out are kept as convex regions. The one nearest (0, 0) is tried; if a pair of pieces is
sunk there, that pair's whole Minkowski outline is cut from the region. The first shift found free is the shortest.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.body import Obstacles
from cython.cimports.abut._kernel.escape import (
    ESCAPED,
    MAX_REGIONS,
    MAX_SIDES,
    TRAPPED,
    UNDECIDED,
    Region,
    Regions,
    Sides,
)
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.half_plane import HalfPlane, edge_of, narrow, nearest_on, shortfall
from cython.cimports.abut._kernel.minkowski import Outline, next_side, side_height, start_outline
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.sunk import Sunk, find_sunk
from cython.cimports.abut._kernel.tolerances import INFINITY, SKIN
from cython.cimports.abut._kernel.vec import Vec, negated, norm, same_direction


def shortest_escape(
    mover: pointer[Figure], obstacles: pointer[Obstacles], limit: float, cuts: cython.int, push: pointer[Vec]
) -> cython.int:
    """ESCAPED with the push; TRAPPED if none is within `limit`; UNDECIDED for round pieces, or too few `cuts`."""
    regions = declare(Regions)
    sides = declare(Sides)
    sunk = declare(Sunk)
    regions.count = 1
    regions.items[0].nearest = Vec(0, 0)
    regions.items[0].distance = 0
    for _ in range(cuts):
        index = nearest_region(address(regions))
        region = address(regions.items[index])
        if region.distance > limit or region.distance == INFINITY:
            return TRAPPED
        if not find_sunk(mover, region.nearest, obstacles, 0, address(sunk)):
            push[0] = region.nearest
            return ESCAPED
        if not list_sides(address(sunk.pair), address(sides)) or regions.count + sides.count > MAX_REGIONS:
            break
        region.distance = INFINITY
        for side in range(sides.count):
            add_region(address(regions), index, sides.items[side], sides.items[(side or sides.count) - 1])
    return UNDECIDED


def nearest_region(regions: pointer[Regions]) -> cython.int:
    nearest: cython.int = 0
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
    outline = declare(Outline)
    start_outline(address(outline), address(pair.a), address(pair.b))
    while next_side(address(outline)):
        if sides.count > 0 and (
            same_direction(outline.normal, sides.items[sides.count - 1].normal)
            or same_direction(outline.normal, sides.items[0].normal)
        ):
            continue
        if sides.count == MAX_SIDES:
            return False
        sides.items[sides.count] = HalfPlane(outline.normal, -side_height(address(outline)))
        sides.count += 1
    return True


def add_region(regions: pointer[Regions], parent: cython.int, clear: HalfPlane, before: HalfPlane) -> None:
    """The fence stands SKIN inside the side before, so that no shift is searched twice."""
    region = address(regions.items[regions.count])
    region.parent = parent
    region.clear = clear
    region.fence = HalfPlane(negated(before.normal), SKIN - before.offset)
    if not move_onto(regions, region, clear, clear):
        return
    if shortfall(region.fence, region.nearest) > 0 and not move_onto(regions, region, region.fence, clear):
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
        if not (narrow(address(edge), ancestor.clear) and narrow(address(edge), ancestor.fence)):
            return False
        index = ancestor.parent
    region.nearest = nearest_on(address(edge))
    return True
