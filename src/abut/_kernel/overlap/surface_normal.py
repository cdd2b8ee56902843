"""The outward direction of a surface, averaged over a disc.

Each bit of outline counts its normal by radius^2 - distance^2. The weight fades to nothing at the rim, so the
steps of a pixel staircase do not show; and the two sides of a seam cancel, so pieces can simply be summed.
"""

from __future__ import annotations

from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, clamped, dot, mul_add, norm, unit
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_overlap_traversal, traverse
from cython.cimports.abut._kernel.overlap.surface_normal import Average
from cython.cimports.abut._kernel.shape.piece import PiecePair, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import CONVEX, DISC, Geometry, PosedShape, point_shape
from cython.cimports.libc.math import sqrt


def average_normal(shape: pointer[PosedShape], point: Vec, radius: float, normal: pointer[Vec]) -> bool:
    """False if no surface is within the radius, or its directions cancel."""
    geometry = declare(Geometry)
    center = point_shape(address(geometry), point)
    average = Average(max(radius, 2 * TOLERANCE), Vec(0, 0), 0)
    traversal = declare(Traversal)
    start_overlap_traversal(
        address(traversal), address(center), shape, gap_bound, visit_edges, address(average), average.radius
    )
    if shape.geometry.shape_type == DISC or (shape.geometry.shape_type == CONVEX and shape.geometry.point_count == 2):
        # Circles and capsules are smooth already: the nearest normal stands for the rest.
        pair = PiecePair(whole_piece(address(traversal.a)), whole_piece(address(traversal.b)))
        nearest = separation(address(pair.a), address(pair.b))
        normal[0] = nearest.normal
        return abs(nearest.gap) <= average.radius and (pair.b.radius == 0 or nearest.gap + pair.b.radius > 0)
    traverse(address(traversal))
    normal[0] = unit(average.total)
    return norm(average.total) > EPSILON * average.weight * (1 + 0.01 / average.radius)  # seams cancel only to rounding


def visit_edges(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    average = cast(pointer[Average], traversal.query)
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), address(pair.a), address(pair.b))
    while next_edge(address(walk)):
        start = dot(walk.start, walk.direction)
        end = dot(walk.end, walk.direction)
        weight = edge_weight(average.radius, edge_separation(address(walk)), start, end)
        average.total = mul_add(average.total, walk.normal, weight)
        average.weight += weight
    return False


def edge_weight(radius: float, height: float, start: float, end: float) -> float:
    """The integral of the weight along a side that passes `height` from the centre."""
    peak = (radius - height) * (radius + height)
    if not peak > 0:
        return 0
    half = sqrt(peak)
    start = clamped(start, -half, half)
    end = clamped(end, -half, half)
    return (end - start) * (peak - (start * start + start * end + end * end) / 3)
