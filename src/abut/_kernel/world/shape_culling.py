"""Pruning a tree walk by a shape that fills little of its box: a long slanted one, or a hollow one.

The shape's own tree is descended along with the walk. For each node that the walk is in, a frontier holds the fragments
of the shape that meet its lanes, split until they are no larger than those. A piece cannot be split, so a large one is
tested by a strip along it. Each frontier is refined from its parent's, so the cost follows the outline, not the box.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import lowest_bit
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_around,
    aabb_center,
    aabb_half,
    dot,
    negated,
    perpendicular,
    sub,
    turned_half,
    unit,
)
from cython.cimports.abut._kernel.midphase.nodes import Children, Node, find_root, node_piece, split_node
from cython.cimports.abut._kernel.shape.piece import Piece, corner, is_rect, support
from cython.cimports.abut._kernel.shape.posed_shape import (
    frame_aabb,
    half_size,
    is_convex,
    to_world,
    world_radius,
)
from cython.cimports.abut._kernel.store.body_store import MAX_BODIES
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox, WideNode, overlapping_lanes
from cython.cimports.abut._kernel.tree.wide_node import MAX_HEIGHT, Bvh, lane_aabb, node_box
from cython.cimports.abut._kernel.world.shape_culling import (
    MAX_FRAGMENTS,
    ChildFragments,
    Culler,
    Fragment,
    Frontier,
    Strip,
)
from cython.cimports.libc.float import DBL_EPSILON

# Of a node's size, what its fragments are split to: about a lane's. In a leaf it is less, to spare exact tests.
SHARE_OF_NODE = declare(cython.double, 0.4)
SHARE_OF_LEAF = declare(cython.double, 0.1)


def lanes_near(culler: pointer[Culler], tree: pointer[Bvh], level: cython.int, node: cython.int) -> cython.uint:
    """A bit for each lane of a node, unless all that is under it is Separated from the shape."""
    if not culler.has_begun and not begin_culling(culler):
        culler.lanes_left = MAX_BODIES
        return 0xFF
    frontier, parent = address(culler.frontiers[level]), address(culler.frontiers[level + 1])
    if frontier.node == address(tree.levels[level][node]):
        return frontier.lanes
    frontier.node, frontier.lanes, frontier.count = address(tree.levels[level][node]), 0, 0
    share = SHARE_OF_LEAF if level == 0 else SHARE_OF_NODE
    frontier.most_size = cast(cython.float, share) * half_perimeter(node_box(frontier.node))
    has_parent: cython.bint = level + 1 < tree.height and parent.node == address(tree.levels[level + 1][node >> 3])
    if not has_parent or parent.count > MAX_FRAGMENTS:
        add_fragment(culler, frontier, address(culler.whole))
        return frontier.lanes
    for index in range(parent.count):
        if parent.fragments[index].lanes >> (node & 7) & 1:
            add_fragment(culler, frontier, address(parent.fragments[index]))
    return frontier.lanes


def begin_culling(culler: pointer[Culler]) -> bool:
    """False if there is little to gain: for an empty mask, or a convex shape that fills half of its box."""
    shape, whole = culler.shape, address(culler.whole)
    if not find_root(shape.geometry, address(whole.node)):
        return False
    frame, position = frame_aabb(shape), shape.pose.position
    span: float = max(-frame.low.x, frame.high.x) + max(-frame.low.y, frame.high.y) + abs(position.x) + abs(position.y)
    culler.margin = world_radius(shape) + 2 * TOLERANCE + 32 * DBL_EPSILON * span
    place_fragment(culler, whole, whole.node.box)
    if is_convex(shape):
        find_strip(culler, whole)
        half, strip = aabb_half(frame), whole.strip
        if strip.high - strip.low >= abs(strip.normal.x) * half.x + abs(strip.normal.y) * half.y:
            return False
    level: cython.int
    for level in range(MAX_HEIGHT + 1):
        frontier = address(culler.frontiers[level])
        frontier.node, frontier.level, frontier.lanes, frontier.count = NULL, level, 0, 0
    culler.has_begun = True
    return True


def add_fragment(culler: pointer[Culler], frontier: pointer[Frontier], fragment: pointer[Fragment]) -> None:
    """It recurses once for each level of the shape's tree."""
    lanes: cython.uint = overlapping_lanes(frontier.node, address(fragment.box))
    if frontier.level == 0:
        lanes &= ~frontier.lanes
    if lanes == 0:
        return
    if half_perimeter(fragment.box) > frontier.most_size:
        if not fragment.node.leaf:
            add_children(culler, frontier, address(fragment.node))
            return
        if not fragment.has_strip:
            find_strip(culler, fragment)
        lanes = lanes_in_strip(frontier.node, lanes, fragment.strip)
    frontier.lanes |= lanes
    if frontier.level > 0 and lanes != 0:
        if frontier.count < MAX_FRAGMENTS:
            frontier.fragments[frontier.count] = fragment[0]
            frontier.fragments[frontier.count].lanes = lanes
        frontier.count += 1


def add_children(culler: pointer[Culler], frontier: pointer[Frontier], node: pointer[Node]) -> None:
    children = declare(Children)
    split_node(culler.shape.geometry, node, False, address(children))
    placed = declare(ChildFragments)
    for index in range(children.count):  # apart from the loop that branches, so that the processor overlaps them
        placed.items[index].node = children.nodes[index]
        place_fragment(culler, address(placed.items[index]), children.nodes[index].box)
    for index in range(children.count):
        add_fragment(culler, frontier, address(placed.items[index]))


def half_perimeter(box: FloatBox) -> cython.float:
    return (box.max_x - box.min_x) + (box.max_y - box.min_y)


def place_fragment(culler: pointer[Culler], fragment: pointer[Fragment], local: Aabb) -> None:
    pose = address(culler.shape.pose)
    center, half = to_world(pose, aabb_center(local)), turned_half(half_size(pose, local), pose.rotation)
    box = aabb_around(center, Vec(half.x + culler.margin, half.y + culler.margin))
    fragment.box = FloatBox(
        cast(cython.float, box.low.x),
        cast(cython.float, box.low.y),
        cast(cython.float, box.high.x),
        cast(cython.float, box.high.y),
    )
    fragment.has_strip = False


def find_strip(culler: pointer[Culler], fragment: pointer[Fragment]) -> None:
    piece = node_piece(culler.shape, address(fragment.node))
    piece.radius = culler.margin
    normal = perpendicular(long_direction(address(piece)))
    fragment.strip = Strip(normal, -support(address(piece), negated(normal)), support(address(piece), normal))
    fragment.has_strip = True


def lanes_in_strip(node: pointer[WideNode], lanes: cython.uint, strip: Strip) -> cython.uint:
    across = Vec(abs(strip.normal.x), abs(strip.normal.y))
    inside: cython.uint = 0
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        box = lane_aabb(node, lane)
        height, reach = dot(aabb_center(box), strip.normal), dot(aabb_half(box), across)
        inside |= cast(cython.uint, (height + reach >= strip.low) & (height - reach <= strip.high)) << lane
    return inside


def long_direction(piece: pointer[Piece]) -> Vec:
    """A rectangle's longer side. Else a chord of half the diameter or more, across which the piece is thin."""
    if is_rect(piece):
        half = half_size(address(piece.pose), piece.box)
        return piece.pose.rotation if half.x >= half.y else perpendicular(piece.pose.rotation)
    end = farthest_corner(piece, corner(piece, 0))
    return unit(sub(farthest_corner(piece, end), end))


def farthest_corner(piece: pointer[Piece], point: Vec) -> Vec:
    farthest = point
    for index in range(piece.count):
        candidate = corner(piece, index)
        if dot(sub(candidate, point), sub(candidate, point)) > dot(sub(farthest, point), sub(farthest, point)):
            farthest = candidate
    return farthest
