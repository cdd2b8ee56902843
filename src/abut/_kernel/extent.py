"""How far a figure reaches in a direction, and so its tight bounds."""

from __future__ import annotations

from cython import address, declare, pointer
from cython.cimports.abut._kernel.figure import Figure, seen_from
from cython.cimports.abut._kernel.nodes import Children, Node, find_root, node_piece, split_node
from cython.cimports.abut._kernel.piece import support
from cython.cimports.abut._kernel.tolerances import INFINITY
from cython.cimports.abut._kernel.vec import Rect, Vec, norm, sub


def tight_bounds(figure: pointer[Figure]) -> Rect:
    low = Vec(-extent(figure, Vec(-1, 0)), -extent(figure, Vec(0, -1)))
    return Rect(low, Vec(extent(figure, Vec(1, 0)), extent(figure, Vec(0, 1))))


def diagonal(figure: pointer[Figure]) -> float:
    centered = seen_from(figure, figure.pose.position)
    bounds = tight_bounds(address(centered))
    return norm(sub(bounds.high, bounds.low))


def extent(figure: pointer[Figure], direction: Vec) -> float:
    """An empty mask is taken as a point at its position."""
    root = declare(Node)
    if not find_root(figure.geometry, address(root)):
        root.box = Rect(figure.pose.origin, figure.pose.origin)
        root.leaf = True
    return extent_past(figure, address(root), direction, -INFINITY)


def extent_past(figure: pointer[Figure], node: pointer[Node], direction: Vec, farthest: float) -> float:
    """The greater of `farthest` and the extent of the pieces under a node. The most promising child goes first."""
    if node.leaf:
        return max(farthest, node_extent(figure, node, direction))
    children = declare(Children)
    split_node(figure.geometry, node, False, address(children))
    while children.count > 0:
        best = address(children.nodes[0])
        best_extent = -INFINITY
        for index in range(children.count):
            if (reach := node_extent(figure, address(children.nodes[index]), direction)) > best_extent:
                best = address(children.nodes[index])
                best_extent = reach
        if best_extent <= farthest:
            break
        farthest = extent_past(figure, best, direction, farthest)
        children.count -= 1
        best[0] = children.nodes[children.count]
    return farthest


def node_extent(figure: pointer[Figure], node: pointer[Node], direction: Vec) -> float:
    piece = node_piece(figure, node)
    return support(address(piece), direction)
