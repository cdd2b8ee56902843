"""The one descent of two shapes' trees that every query uses: branch and bound, nearer child first.

It recurses once for each level of either tree: at most 13 + 6 in a mask, and 22 in the largest polygon.

A sharp shape can enter the seam between two pieces and sink into neither. Against one, the descent also visits
bridges: pieces that straddle each seam, so that every inner point of a shape is inside some piece.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.blocks import is_solid
from cython.cimports.abut._kernel.closed_forms import corner_gap, rect_axes
from cython.cimports.abut._kernel.descent import Bound, Descent, Ranking, Visit
from cython.cimports.abut._kernel.figure import (
    CONCAVE,
    CONVEX,
    PIXELS,
    Figure,
    half_size,
    is_convex,
    is_sharp,
    seen_from,
    world_radius,
)
from cython.cimports.abut._kernel.nodes import Children, Node, find_root, node_piece, split_node
from cython.cimports.abut._kernel.piece import Piece, PiecePair, rect_piece
from cython.cimports.abut._kernel.separation import piece_gap
from cython.cimports.abut._kernel.span import rect_span, span_within
from cython.cimports.abut._kernel.tolerances import INFINITY, SLACK
from cython.cimports.abut._kernel.vec import Rect, Vec, dot


def descent_of(
    a: pointer[Figure], b: pointer[Figure], bound: Bound, visit: Visit, query: cython.p_void, limit: float
) -> Descent:
    """Its pieces are placed as seen from a's position."""
    viewpoint = a.pose.position
    return Descent(seen_from(a, viewpoint), seen_from(b, viewpoint), bound, visit, query, limit, False, False)


def bridge_seams(descent: pointer[Descent]) -> bool:
    """Turns bridges on where they are needed, and says if they are.

    A mask's bridges stick out of its nodes: with them, a node may be skipped only if it is not even touched.
    """
    descent.bridges_in_a = not is_convex(address(descent.a)) and is_sharp(address(descent.b))
    descent.bridges_in_b = not is_convex(address(descent.b)) and is_sharp(address(descent.a))
    return descent.bridges_in_a or descent.bridges_in_b


def descend(descent: pointer[Descent]) -> bool:
    """True if a visit ended it."""
    a = declare(Node)
    b = declare(Node)
    if not (find_root(descent.a.geometry, address(a)) and find_root(descent.b.geometry, address(b))):
        return False
    if not (a.leaf and b.leaf) and descent.bound(descent, address(a), address(b)) > descent.limit:
        return False
    return descend_from(descent, address(a), address(b))


def descend_from(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> bool:
    if a.leaf and b.leaf:
        return visit_leaves(descent, a, b)
    children = declare(Children)
    split_a = splits_first(descent, a, b)
    if split_a:
        split_node(descent.a.geometry, a, descent.bridges_in_a, address(children))
    else:
        split_node(descent.b.geometry, b, descent.bridges_in_b, address(children))
    ranking = declare(Ranking)
    for index in range(children.count):
        child = address(children.nodes[index])
        insert_rank(address(ranking), index, descent.bound(descent, child if split_a else a, b if split_a else child))
    for rank in range(children.count):
        if ranking.bounds[rank] > descent.limit:
            break
        child = address(children.nodes[ranking.order[rank]])
        if descend_from(descent, child if split_a else a, b if split_a else child):
            return True
    return False


def splits_first(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> bool:
    """The larger node is split."""
    if a.leaf or b.leaf:
        return b.leaf
    a_half = half_size(address(descent.a.pose), a.box)
    b_half = half_size(address(descent.b.pose), b.box)
    return a_half.x + a_half.y > b_half.x + b_half.y


def insert_rank(ranking: pointer[Ranking], child: cython.int, bound: float) -> None:
    rank = child
    while rank > 0 and ranking.bounds[rank - 1] > bound:
        ranking.bounds[rank] = ranking.bounds[rank - 1]
        ranking.order[rank] = ranking.order[rank - 1]
        rank -= 1
    ranking.bounds[rank] = bound
    ranking.order[rank] = child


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


# The two common bounds.


def has_shaped_leaf(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> bool:
    """Whether an inner node faces a leaf that its box fits badly, so that the exact test of the two pays."""
    form = descent.a.geometry.form if a.leaf else descent.b.geometry.form
    return a.leaf != b.leaf and CONVEX <= form <= CONCAVE


def gap_bound(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> float:
    axes = rect_axes(address(descent.a.pose), a.box, address(descent.b.pose), b.box)
    in_a = corner_gap(abs(axes.offset_in_a.x) - axes.reach_in_a.x, abs(axes.offset_in_a.y) - axes.reach_in_a.y)
    in_b = corner_gap(abs(axes.offset_in_b.x) - axes.reach_in_b.x, abs(axes.offset_in_b.y) - axes.reach_in_b.y)
    gap = max(in_a, in_b) - world_radius(address(descent.a)) - world_radius(address(descent.b))
    if gap - SLACK <= descent.limit and has_shaped_leaf(descent, a, b):
        pair = PiecePair(node_piece(address(descent.a), a), node_piece(address(descent.b), b))
        gap = piece_gap(address(pair.a), address(pair.b), descent.limit + SLACK)
    return gap - SLACK


def travel_bound(
    descent: pointer[Descent], a: pointer[Node], b: pointer[Node], direction: Vec, gap: float, reach: float
) -> float:
    """How far `a` goes before the nodes touch; infinity unless their gap falls below `gap` within `reach`."""
    radius = world_radius(address(descent.a)) + world_radius(address(descent.b))
    pair = PiecePair(rect_piece(address(descent.a.pose), a.box), rect_piece(address(descent.b.pose), b.box))
    span = rect_span(address(pair.a), address(pair.b), direction, radius + gap + SLACK)
    if span.enter <= span.leave and a.leaf != b.leaf and (radius > 0 or has_shaped_leaf(descent, a, b)):
        pair = PiecePair(node_piece(address(descent.a), a), node_piece(address(descent.b), b))
        span = span_within(address(pair.a), address(pair.b), direction, gap + SLACK)
    if span.enter > span.leave or span.leave < 0 or span.enter > reach:
        return INFINITY
    if gap >= 0:
        return max(span.enter, 0.0)
    if radius == 0:
        # They touch no sooner than they cross the plane of the side that they go on to sink through.
        return max(span.enter - (gap - SLACK) / dot(span.normal, direction), 0.0) if span.enter > 0 else 0
    return travel_bound(descent, a, b, direction, 0, reach)
