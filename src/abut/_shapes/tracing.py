# cython: annotation_typing=False
"""Plainer shapes that stand for a mask: polygons, its convex hull, and a circle."""

from __future__ import annotations

from cython import address, cast, declare
from cython.cimports.abut._base.arguments import point_tuple
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open
from cython.cimports.abut._kernel.base.vec import Vec, norm, sub
from cython.cimports.abut._kernel.region.contours import Contours, trace_contours
from cython.cimports.abut._kernel.region.hull import find_hull, smallest_circle_center
from cython.cimports.abut._kernel.region.simplify import simplify_contours
from cython.cimports.abut._kernel.shape.posed_shape import Pose
from cython.cimports.abut._shapes.boundary import rings_by_island

from abut._shapes.polygon import Polygon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import Point
    from abut._shapes.mask import Mask

CENTER_DIGITS = 9  # a centre that is a round number reads as one


def polygons_of(mask: Mask, tolerance: float) -> list[Polygon]:
    """One for each island, in reading order. Every ring starts at its top left corner."""
    bitmap = address(cast(Mask, mask)._bitmap)
    arena = declare(Arena)
    contours = declare(Contours)
    arena_open(address(arena))
    try:
        if not trace_contours(bitmap, address(arena), address(contours)):
            raise MemoryError
        if tolerance and contours.count and not simplify_contours(address(contours), tolerance, address(arena)):
            raise MemoryError
        unmoved = Pose(Vec(0, 0), Vec(1, 0), Vec(1, 1), Vec(0, 0))
        islands = rings_by_island(address(contours), address(unmoved))
    finally:
        arena_close(address(arena))
    return [Polygon(rings[0], rings[1:]) for rings in islands]


def hull_of(mask: Mask) -> Polygon:
    """Of a mask that has pixels."""
    arena = declare(Arena)
    arena_open(address(arena))
    try:
        hull = find_hull(address(cast(Mask, mask)._bitmap), address(arena))
        if arena.failed:
            raise MemoryError
        return Polygon([point_tuple(hull.corners[index].point) for index in range(hull.count)])
    finally:
        arena_close(address(arena))


def bounding_circle_of(mask: Mask) -> tuple[Point, float]:
    """Of a mask that has pixels. The radius is measured from the rounded centre, so the circle holds them all."""
    arena = declare(Arena)
    arena_open(address(arena))
    try:
        hull = find_hull(address(cast(Mask, mask)._bitmap), address(arena))
        if arena.failed:
            raise MemoryError
        x, y = point_tuple(smallest_circle_center(hull))
        center = Vec(round(x, CENTER_DIGITS), round(y, CENTER_DIGITS))
        radius = 0.0
        for index in range(hull.count):
            radius = max(radius, norm(sub(hull.corners[index].point, center)))
        return point_tuple(center), radius
    finally:
        arena_close(address(arena))
