"""The one descent of two shapes' trees that every query uses: branch and bound, nearer child first.

It recurses once for each level of either tree: at most 13 + 6 in a mask, and 22 in the largest polygon.

A sharp shape can enter the seam between two pieces and sink into neither. Against one, the descent also visits
bridges: pieces that straddle each seam, so that every inner point of a shape is inside some piece.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.blocks import is_solid
from cython.cimports.abut._kernel.descent import Descent, Rank, Ranking
from cython.cimports.abut._kernel.figure import (
    PIXELS,
    Figure,
    is_boxy,
    world_radius,
)
from cython.cimports.abut._kernel.nodes import Children, Node, find_root, node_piece, split_node
from cython.cimports.abut._kernel.piece import Piece, PiecePair
from cython.cimports.abut._kernel.shadows import aim_projector, find_axes, project, widest_gap
from cython.cimports.abut._kernel.tolerances import SLACK
from cython.cimports.abut._kernel.vec import Rect, Vec, dot, inverse_of


def descend(descent: pointer[Descent]) -> bool:
    """True if a visit ended it."""
    a = declare(Node)
    b = declare(Node)
    if not (find_root(descent.a.geometry, address(a)) and find_root(descent.b.geometry, address(b))):
        return False
    if a.leaf and b.leaf:
        return visit_leaves(descent, address(a), address(b))
    aim(descent)
    project(address(descent.of_a), a.box, address(a.shadow))
    project(address(descent.of_b), b.box, address(b.shadow))
    if descent.bound(descent, address(a), address(b)) > descent.limit:
        return False
    return descend_from(descent, address(a), address(b))


def aim(descent: pointer[Descent]) -> None:
    descent.radius = world_radius(address(descent.a)) + world_radius(address(descent.b))
    descent.boxes_decide = descent.leaf_bonus > 0 and is_boxy(address(descent.a)) and is_boxy(address(descent.b))
    find_axes(address(descent.axes), address(descent.a.pose), address(descent.b.pose))
    aim_projector(address(descent.of_a), address(descent.axes), address(descent.a.pose))
    aim_projector(address(descent.of_b), address(descent.axes), address(descent.b.pose))
    if descent.direction.x != 0 or descent.direction.y != 0:
        for axis in range(4):
            descent.slowness[axis] = inverse_of(dot(descent.axes.directions[axis], descent.direction))


def descend_from(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> bool:
    if a.leaf and b.leaf:
        return visit_leaves(descent, a, b)
    children = declare(Children)
    split_a = splits_first(a, b)
    if split_a:
        split_node(descent.a.geometry, a, descent.bridges_in_a, address(children))
    else:
        split_node(descent.b.geometry, b, descent.bridges_in_b, address(children))
    projector = address(descent.of_a) if split_a else address(descent.of_b)
    other = b if split_a else a
    ranking = declare(Ranking)
    ranking.count = 0
    for index in range(children.count):
        child = address(children.nodes[index])
        project(projector, child.box, address(child.shadow))
        if descent.boxes_decide:
            bound = widest_gap(address(child.shadow), address(other.shadow)) - SLACK
        else:
            bound = descent.bound(descent, child if split_a else a, b if split_a else child)
        if bound <= descent.limit:
            rank_child(address(ranking), Rank(bound - child.leaf * descent.leaf_bonus, bound, child))
    for place in range(ranking.count):
        if ranking.ranks[place].bound <= descent.limit:
            child = ranking.ranks[place].node
            if descend_from(descent, child if split_a else a, b if split_a else child):
                return True
    return False


def splits_first(a: pointer[Node], b: pointer[Node]) -> bool:
    """The larger node is split. Each one's shadows on its own axes are its size."""
    a_size = a.shadow.reach[0] + a.shadow.reach[1]
    b_size = b.shadow.reach[2] + b.shadow.reach[3]
    return b.leaf or (not a.leaf and a_size > b_size)


def rank_child(ranking: pointer[Ranking], rank: Rank) -> None:
    place = ranking.count
    while place > 0 and ranking.ranks[place - 1].key > rank.key:
        ranking.ranks[place] = ranking.ranks[place - 1]
        place -= 1
    ranking.ranks[place] = rank
    ranking.count += 1


def visit_leaves(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> bool:
    pair = PiecePair(node_piece(address(descent.a), a), node_piece(address(descent.b), b))
    return (
        descent.visit(descent, address(pair))
        or (descent.bridges_in_a and visit_pixel_bridges(descent, address(pair), address(descent.a), address(pair.a)))
        or (descent.bridges_in_b and visit_pixel_bridges(descent, address(pair), address(descent.b), address(pair.b)))
    )


def visit_pixel_bridges(
    descent: pointer[Descent], pair: pointer[PiecePair], mask: pointer[Figure], piece: pointer[Piece]
) -> bool:
    """Visits, in place of a block of pixels, each solid strip two pixels thick across its right or bottom side.

    The strips run one pixel past the block, so every solid 2 x 2 lies within one piece.
    """
    if mask.geometry.form != PIXELS:
        return False
    box = piece.box
    for downward in range(2):
        steps = cast(cython.int, box.high.y - box.low.y if downward else box.high.x - box.low.x) + 1
        start: cython.int = 0
        for step in range(steps + 1):
            if step < steps and seam_is_solid(mask, box, downward == 1, step):
                continue
            if step > start:
                if downward:
                    piece.box = Rect(Vec(box.high.x - 1, box.low.y + start), Vec(box.high.x + 1, box.low.y + step))
                else:
                    piece.box = Rect(Vec(box.low.x + start, box.high.y - 1), Vec(box.low.x + step, box.high.y + 1))
                if descent.visit(descent, pair):
                    return True
            start = step + 1
    piece.box = box
    return False


def seam_is_solid(mask: pointer[Figure], box: Rect, downward: bint, step: cython.int) -> bool:
    """Whether the pixels on both sides are solid, `step` pixels down a block's right side or along its bottom."""
    x = cast(cython.int, box.high.x if downward else box.low.x + step)
    y = cast(cython.int, box.low.y + step if downward else box.high.y)
    return is_solid(mask.geometry.grid, x, y) and is_solid(mask.geometry.grid, x - downward, y - 1 + downward)
