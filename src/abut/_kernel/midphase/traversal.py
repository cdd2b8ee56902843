"""The one traversal of two shapes' trees that every query uses: branch and bound, nearer child first.

It recurses once for each level of either tree: at most 13 + 6 in a mask, and 22 in the largest polygon.

A sharp shape can enter the seam between two pieces and sink into neither. Against one, the traversal also visits
bridges: pieces that straddle each seam, so that every inner point of a shape is inside some piece.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import PRUNE_MARGIN
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, dot, inverse_of
from cython.cimports.abut._kernel.bitmap.layout import is_solid
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.nodes import Children, Node, find_root, node_piece, split_node
from cython.cimports.abut._kernel.midphase.projection import find_axes, prepare_projector, project, widest_gap
from cython.cimports.abut._kernel.midphase.traversal import Rank, Ranking, Traversal, goes_before
from cython.cimports.abut._kernel.shape.piece import Piece, PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import (
    PIXELS,
    PosedShape,
    is_boxy,
    world_radius,
)


def traverse(traversal: pointer[Traversal]) -> bool:
    """True if a visit ended it."""
    a = declare(Node)
    b = declare(Node)
    if not (find_root(traversal.a.geometry, address(a)) and find_root(traversal.b.geometry, address(b))):
        return False
    if a.leaf and b.leaf:
        return visit_leaves(traversal, address(a), address(b))
    prepare_axes(traversal)
    project(address(traversal.of_a), a.box, address(a.projection))
    project(address(traversal.of_b), b.box, address(b.projection))
    if traversal.bound(traversal, address(a), address(b)) > traversal.limit:
        return False
    return traverse_from(traversal, address(a), address(b))


def prepare_axes(traversal: pointer[Traversal]) -> None:
    traversal.radius = world_radius(address(traversal.a)) + world_radius(address(traversal.b))
    traversal.boxes_decide = (
        traversal.any_hit
        and traversal.bound == gap_bound
        and is_boxy(address(traversal.a))
        and is_boxy(address(traversal.b))
    )
    find_axes(address(traversal.axes), address(traversal.a.pose), address(traversal.b.pose))
    prepare_projector(address(traversal.of_a), address(traversal.axes), address(traversal.a.pose))
    prepare_projector(address(traversal.of_b), address(traversal.axes), address(traversal.b.pose))
    axis: cython.int
    if traversal.direction.x != 0 or traversal.direction.y != 0:
        for axis in range(4):
            traversal.inv_speed[axis] = inverse_of(dot(traversal.axes.directions[axis], traversal.direction))


def traverse_from(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node]) -> bool:
    if a.leaf and b.leaf:
        return visit_leaves(traversal, a, b)
    children = declare(Children)
    split_a = splits_first(a, b)
    if split_a:
        split_node(traversal.a.geometry, a, traversal.bridges_in_a, address(children))
    else:
        split_node(traversal.b.geometry, b, traversal.bridges_in_b, address(children))
    projector = address(traversal.of_a) if split_a else address(traversal.of_b)
    other = b if split_a else a
    ranking = declare(Ranking)
    ranking.count = 0
    for index in range(children.count):
        child = address(children.nodes[index])
        project(projector, child.box, address(child.projection))
        if traversal.boxes_decide:
            bound = widest_gap(address(child.projection), address(other.projection)) - PRUNE_MARGIN
        else:
            bound = traversal.bound(traversal, child if split_a else a, b if split_a else child)
        if bound <= traversal.limit:
            rank_child(address(ranking), Rank(traversal.any_hit & child.leaf, bound, child))
    for place in range(ranking.count):
        if ranking.ranks[place].bound <= traversal.limit:
            child = ranking.ranks[place].node
            if traverse_from(traversal, child if split_a else a, b if split_a else child):
                return True
    return False


def splits_first(a: pointer[Node], b: pointer[Node]) -> bool:
    """The larger node is split. Each one's projections on its own axes are its size."""
    a_size = a.projection.half_extent[0] + a.projection.half_extent[1]
    b_size = b.projection.half_extent[2] + b.projection.half_extent[3]
    return b.leaf or (not a.leaf and a_size > b_size)


def rank_child(ranking: pointer[Ranking], rank: Rank) -> None:
    place: cython.int = ranking.count
    while place > 0 and goes_before(rank, ranking.ranks[place - 1]):
        ranking.ranks[place] = ranking.ranks[place - 1]
        place -= 1
    ranking.ranks[place] = rank
    ranking.count += 1


def visit_leaves(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node]) -> bool:
    pair = PiecePair(node_piece(address(traversal.a), a), node_piece(address(traversal.b), b))
    return (
        traversal.visit(traversal, address(pair))
        or (
            traversal.bridges_in_a
            and visit_pixel_bridges(traversal, address(pair), address(traversal.a), address(pair.a))
        )
        or (
            traversal.bridges_in_b
            and visit_pixel_bridges(traversal, address(pair), address(traversal.b), address(pair.b))
        )
    )


def visit_pixel_bridges(
    traversal: pointer[Traversal], pair: pointer[PiecePair], mask: pointer[PosedShape], piece: pointer[Piece]
) -> bool:
    """Visits, in place of a block of pixels, each solid strip two pixels thick across its right or bottom side.

    The strips run one pixel past the block, so every solid 2 x 2 lies within one piece.
    """
    if mask.geometry.shape_type != PIXELS:
        return False
    box = piece.box
    downward: cython.int
    step: cython.int
    for downward in range(2):
        steps: cython.int = cast(cython.int, box.high.y - box.low.y if downward else box.high.x - box.low.x) + 1
        start: cython.int = 0
        for step in range(steps + 1):
            if step < steps and seam_is_solid(mask, box, downward == 1, step):
                continue
            if step > start:
                if downward:
                    piece.box = Aabb(Vec(box.high.x - 1, box.low.y + start), Vec(box.high.x + 1, box.low.y + step))
                else:
                    piece.box = Aabb(Vec(box.low.x + start, box.high.y - 1), Vec(box.low.x + step, box.high.y + 1))
                if traversal.visit(traversal, pair):
                    return True
            start = step + 1
    piece.box = box
    return False


def seam_is_solid(mask: pointer[PosedShape], box: Aabb, downward: bint, step: cython.int) -> bool:
    """Whether the pixels on both sides are solid, `step` pixels down a block's right side or along its bottom."""
    x = cast(cython.int, box.high.x if downward else box.low.x + step)
    y = cast(cython.int, box.low.y + step if downward else box.high.y)
    return is_solid(mask.geometry.bitmap, x, y) and is_solid(mask.geometry.bitmap, x - downward, y - 1 + downward)
