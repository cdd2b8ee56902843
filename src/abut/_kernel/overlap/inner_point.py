"""A point that a shape covers, near a given one."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, MAX_CORRECTION
from cython.cimports.abut._kernel.base.vec import Vec, aabb_center, add, mul_add, scaled, sub, unit
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.nodes import Node, find_root
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_traversal, traverse
from cython.cimports.abut._kernel.shape.piece import PiecePair, corner
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, PosedShape, has_outline, point_shape, to_world

# World units. A point that is found at a surface is taken this far in, so that it is on one side of whatever is there.
INNER_POINT_INSET = declare(cython.double, 4 * MAX_CORRECTION)


def inner_point_near(shape: pointer[PosedShape], target: Vec) -> Vec:
    """The target itself if the shape covers it or is empty. Otherwise it is just inside the nearest surface."""
    geometry, traversal = declare(Geometry), declare(Traversal)
    point, offset = point_shape(address(geometry), target), Vec(0, 0)
    start_traversal(address(traversal), address(point), shape, gap_bound, visit_nearer_piece, address(offset), INFINITY)
    traverse(address(traversal))
    return add(target, offset)


def visit_nearer_piece(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    """The inset goes toward the middle of the piece, which is inward even at the tip of a sliver."""
    apart, offset = separation(address(pair.a), address(pair.b)), cast(pointer[Vec], traversal.query)
    if apart.gap <= 0:
        offset[0] = Vec(0, 0)
    elif apart.gap < traversal.limit:
        surface, total = scaled(apart.normal, -apart.gap), Vec(0, 0)
        index: cython.int
        for index in range(pair.b.count):
            total = add(total, sub(corner(address(pair.b), index), surface))
        offset[0], traversal.limit = mul_add(surface, unit(total), INNER_POINT_INSET), apart.gap
    return apart.gap <= 0


def central_point(shape: pointer[PosedShape]) -> Vec:
    """The inner point nearest the middle of a shape's box, which for a mask is round its solid pixels."""
    root = declare(Node)
    if not find_root(shape.geometry, address(root)):
        return shape.pose.position
    middle = to_world(address(shape.pose), aabb_center(root.box))
    return middle if root.leaf and not has_outline(shape) else inner_point_near(shape, middle)
