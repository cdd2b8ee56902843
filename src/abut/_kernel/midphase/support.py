"""How far a posed shape reaches in a direction, and so its tight bounds."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, dot, inv_rotate, negated, norm, sub
from cython.cimports.abut._kernel.midphase.nodes import Children, Node, find_root, node_piece, split_node
from cython.cimports.abut._kernel.midphase.support import ChildReaches, Farthest
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.compound import advance_part, parts_meeting
from cython.cimports.abut._kernel.shape.piece import support
from cython.cimports.abut._kernel.shape.posed_shape import (
    PIXELS,
    PosedShape,
    is_compound,
    relative_to,
    stretched,
    to_world,
)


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
        return extent_of_parts(shape, cast(pointer[Body], NULL), direction)
    root = declare(Node)
    if not find_root(shape.geometry, address(root)):
        root.box = Aabb(shape.pose.origin, shape.pose.origin)
        root.leaf = True
    return extent_past(shape, address(root), direction, -INFINITY)


def width_along(shape: pointer[PosedShape], direction: Vec) -> float:
    return extent(shape, direction) + extent(shape, negated(direction))


def extent_against(shape: pointer[PosedShape], body: pointer[Body], direction: Vec) -> float:
    """Of a compound, only the parts count whose layers meet the body's."""
    return extent_of_parts(shape, body, direction) if is_compound(shape) else extent(shape, direction)


def extent_of_parts(whole: pointer[PosedShape], body: pointer[Body], direction: Vec) -> float:
    farthest = -INFINITY
    walk, root = parts_meeting(whole, body), declare(Node)
    while advance_part(address(walk)):
        if find_root(walk.shape.geometry, address(root)):
            farthest = extent_past(address(walk.shape), address(root), direction, farthest)
    return farthest if farthest > -INFINITY else dot(whole.pose.position, direction)


def extent_past(shape: pointer[PosedShape], node: pointer[Node], direction: Vec, farthest: float) -> float:
    """The greater of `farthest` and the extent of the pieces under a shape's root."""
    if not node.leaf:
        local = stretched(address(shape.pose), inv_rotate(direction, shape.pose.rotation))
        search = Farthest(shape.geometry, local, box_corner_toward(node.box, local), -INFINITY)
        if local.x != 0 and local.y != 0:  # along an axis, the root's box is tight
            find_farthest(address(search), node)
        return max(farthest, dot(to_world(address(shape.pose), search.point), direction))
    piece = node_piece(shape, node)
    return max(farthest, support(address(piece), direction))


def box_corner_toward(box: Aabb, direction: Vec) -> Vec:
    return Vec(box.high.x if direction.x > 0 else box.low.x, box.high.y if direction.y > 0 else box.low.y)


def find_farthest(search: pointer[Farthest], node: pointer[Node]) -> None:
    """Under an inner node, the most promising child first."""
    children = declare(Children)
    split_node(search.geometry, node, False, address(children))
    reaches = declare(ChildReaches)
    for index in range(children.count):
        reaches.values[index] = dot(box_corner_toward(children.nodes[index].box, search.direction), search.direction)
    for _ in range(children.count):
        best: cython.int = 0
        for index in range(children.count):
            best = index if reaches.values[index] > reaches.values[best] else best
        if reaches.values[best] <= search.reach:
            return
        reaches.values[best] = -INFINITY
        if children.nodes[best].leaf:
            take_leaf(search, address(children.nodes[best]))
        else:
            find_farthest(search, address(children.nodes[best]))


def take_leaf(search: pointer[Farthest], leaf: pointer[Node]) -> None:
    if search.geometry.shape_type == PIXELS:
        take_point(search, box_corner_toward(leaf.box, search.direction))
        return
    part = address(search.geometry.part_nodes[leaf.column])
    for index in range(part.first_point, part.first_point + part.point_count):
        take_point(search, search.geometry.points[index])


def take_point(search: pointer[Farthest], point: Vec) -> None:
    if (reach := dot(point, search.direction)) > search.reach:
        search.point, search.reach = point, reach
