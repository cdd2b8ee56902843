"""How far a posed shape reaches in a direction, and so its tight bounds."""

from __future__ import annotations

from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, dot, norm, sub
from cython.cimports.abut._kernel.midphase.nodes import Children, Node, find_root, node_piece, split_node
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.compound import advance_part, parts_meeting
from cython.cimports.abut._kernel.shape.piece import support
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, is_compound, relative_to


def tight_aabb(shape: pointer[PosedShape]) -> Aabb:
    low = Vec(-extent(shape, Vec(-1, 0)), -extent(shape, Vec(0, -1)))
    return Aabb(low, Vec(extent(shape, Vec(1, 0)), extent(shape, Vec(0, 1))))


def diagonal(shape: pointer[PosedShape]) -> float:
    centered = relative_to(shape, shape.pose.position)
    bounds = tight_aabb(address(centered))
    return norm(sub(bounds.high, bounds.low))


def extent(shape: pointer[PosedShape], direction: Vec) -> float:
    """An empty mask is taken as a point at its position."""
    if is_compound(shape):
        return extent_of_parts(shape, direction)
    root = declare(Node)
    if not find_root(shape.geometry, address(root)):
        root.box = Aabb(shape.pose.origin, shape.pose.origin)
        root.leaf = True
    return extent_past(shape, address(root), direction, -INFINITY)


def extent_of_parts(whole: pointer[PosedShape], direction: Vec) -> float:
    farthest = -INFINITY
    walk, root = parts_meeting(whole, cast(pointer[Body], NULL)), declare(Node)
    while advance_part(address(walk)):
        if find_root(walk.shape.geometry, address(root)):
            farthest = extent_past(address(walk.shape), address(root), direction, farthest)
    return farthest if farthest > -INFINITY else dot(whole.pose.position, direction)


def extent_past(shape: pointer[PosedShape], node: pointer[Node], direction: Vec, farthest: float) -> float:
    """The greater of `farthest` and the extent of the pieces under a node. The most promising child goes first."""
    if node.leaf:
        return max(farthest, node_extent(shape, node, direction))
    children = declare(Children)
    split_node(shape.geometry, node, False, address(children))
    while children.count > 0:
        best = address(children.nodes[0])
        best_extent = -INFINITY
        for index in range(children.count):
            if (reach := node_extent(shape, address(children.nodes[index]), direction)) > best_extent:
                best = address(children.nodes[index])
                best_extent = reach
        if best_extent <= farthest:
            break
        farthest = extent_past(shape, best, direction, farthest)
        children.count -= 1
        best[0] = children.nodes[children.count]
    return farthest


def node_extent(shape: pointer[PosedShape], node: pointer[Node], direction: Vec) -> float:
    piece = node_piece(shape, node)
    return support(address(piece), direction)
