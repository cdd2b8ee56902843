"""The traversal of a mask's cover against any shape: branch and bound on 8 x 8 pairs of children at once, best first.

Scores in single precision only rule pairs out. The pairs of pieces that are left go to the same visitors as in
`traversal`, which decide in doubles. A cover has no seams, so there are no bridges; but its pieces overlap, so a query
that adds up over pieces cannot use it. Each step goes down a level in one tree or both, and no pair is taken twice.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Uint64s
from cython.cimports.abut._kernel.base.simd import EACH_BYTE, count_bits, lowest_bit
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    aabb_center,
    add,
    dot,
    perpendicular,
    rotate,
    sub,
    unit,
)
from cython.cimports.abut._kernel.bitmap.cover import is_stored
from cython.cimports.abut._kernel.bitmap.cover_layout import all_tiles, is_one_tile
from cython.cimports.abut._kernel.bitmap.layout import row_flags, solid_rows
from cython.cimports.abut._kernel.midphase.cover_side import (
    AXES,
    FIFTH_AXIS,
    aim_side,
    float_error,
    open_side,
)
from cython.cimports.abut._kernel.midphase.cover_traversal import CoverTraversal
from cython.cimports.abut._kernel.midphase.fans import (
    Fan,
    is_piece,
    lane_span,
    open_fan,
    open_whole,
    project_fan,
    set_piece,
    skip_to_tiles,
    tiles_near,
)
from cython.cimports.abut._kernel.midphase.lanes import (
    BY_GAP,
    BY_OVERLAP,
    BY_TRAVEL,
    LaneAxes,
    PairScores,
    best_pair,
    score_pairs,
)
from cython.cimports.abut._kernel.midphase.traversal import Traversal
from cython.cimports.abut._kernel.shape.piece import rect_piece, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import (
    CONVEX,
    DISC,
    PIXELS,
    PosedShape,
    is_boxy,
    is_convex,
    stretched,
    to_world,
    world_radius,
)
from cython.cimports.libc.math import copysign, sqrt
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

# A lane waits, unopened, while the one that it faces is this many times its size.
WAITING_RATIO = declare(cython.double, 1.9)
# A slower speed along an axis counts as this. On the longest path it would move a shape by less than PRUNE_MARGIN.
LEAST_SPEED = declare(cython.double, 1e-17)
LARGEST_SCORE = declare(cython.double, 1e38)
DIAGONAL = declare(uint64_t, 0x8040201008040201)  # bit i of byte i


def walk_covers(traversal: pointer[Traversal], scoring: cython.int) -> bool:
    """In place of `traverse`, for shapes that `covers_serve`, and with a scoring in place of the traversal's bound."""
    covers = declare(CoverTraversal)
    open_covers(address(covers), traversal, scoring)
    return run_covers(address(covers))


def open_covers(covers: pointer[CoverTraversal], traversal: pointer[Traversal], scoring: cython.int) -> None:
    """Does the work that stays the same if the traversal is run again with shape `a` somewhere else."""
    a, b = address(traversal.a), address(traversal.b)
    if scoring == BY_OVERLAP and not (is_boxy(a) and is_boxy(b)):
        scoring = BY_GAP
    covers.traversal, covers.scoring = traversal, scoring
    covers.radius = world_radius(a) + world_radius(b)
    covers.pair.a = whole_piece(a) if is_convex(a) else rect_piece(address(a.pose), a.geometry.local_aabb)
    covers.pair.b = whole_piece(b) if is_convex(b) else rect_piece(address(b.pose), b.geometry.local_aabb)
    open_side(address(covers.a), a, b, -1)
    open_side(address(covers.b), b, a, 1)
    covers.a.piece, covers.b.piece = address(covers.pair.a), address(covers.pair.b)
    covers.a.axis_count = covers.b.axis_count = FIFTH_AXIS if scoring == BY_OVERLAP else AXES
    covers.viewpoint = add(a.pose.position, covers.a.corner_offset)
    covers.fifth_axis, covers.fifth_axis_turns = traversal.direction, 0
    if scoring == BY_TRAVEL:
        covers.a.slack += covers.radius + float_error(covers.radius)
        covers.radius = 0
    choose_axes(covers)
    aim_side(address(covers.b), address(covers.axes), covers.viewpoint)


def choose_axes(covers: pointer[CoverTraversal]) -> None:
    a, b = covers.a.shape, covers.b.shape
    memset(address(covers.axes), 0, sizeof(LaneAxes))
    a_axis, b_axis = own_axis(a, b), own_axis(b, a)
    set_axis(covers, 0, a_axis)
    set_axis(covers, 1, perpendicular(a_axis))
    set_axis(covers, 2, b_axis)
    set_axis(covers, 3, perpendicular(b_axis))
    if covers.scoring == BY_TRAVEL:
        set_axis(covers, FIFTH_AXIS, covers.traversal.direction)
    elif covers.scoring == BY_GAP:
        a_center = to_world(address(a.pose), aabb_center(a.geometry.local_aabb))
        b_center = to_world(address(b.pose), aabb_center(b.geometry.local_aabb))
        set_axis(covers, FIFTH_AXIS, unit(sub(b_center, a_center)))


def own_axis(shape: pointer[PosedShape], other: pointer[PosedShape]) -> Vec:
    """A direction that, with its perpendicular, boxes the shape well. A disc takes the other's diagonals."""
    if shape.geometry.shape_type == DISC:
        return rotate(other.pose.rotation, Vec(sqrt(0.5), sqrt(0.5)))
    if shape.geometry.shape_type != CONVEX:
        return shape.pose.rotation
    points, count = shape.geometry.points, shape.geometry.point_count
    longest = stretched(address(shape.pose), sub(points[0], points[count - 1]))
    index: cython.int
    for index in range(1, count):
        edge = stretched(address(shape.pose), sub(points[index], points[index - 1]))
        if dot(edge, edge) > dot(longest, longest):
            longest = edge
    return rotate(unit(longest), shape.pose.rotation)


def set_axis(covers: pointer[CoverTraversal], index: cython.int, direction: Vec) -> None:
    """For a score by travel, it is stretched so that the mover advances along it by 1 for each unit of its path."""
    stretch = 1.0
    if covers.scoring == BY_TRAVEL:
        speed = dot(direction, covers.traversal.direction)
        stretch = 1 / copysign(abs(speed) + LEAST_SPEED, speed)
    covers.axes.x[index] = cast(cython.float, direction.x * stretch)
    covers.axes.y[index] = cast(cython.float, direction.y * stretch)
    covers.axes.length[index] = cast(cython.float, abs(stretch))


def run_covers(covers: pointer[CoverTraversal]) -> bool:
    """With shape `a` where the traversal now has it. True if a visit ended it."""
    covers.pair.a.pose.position = covers.traversal.a.pose.position
    aim_side(address(covers.a), address(covers.axes), covers.viewpoint)
    a = declare(Fan)
    b = declare(Fan)
    open_whole(address(a), address(covers.a))
    open_whole(address(b), address(covers.b))
    if waits_for(address(a), 0, address(b), 0):
        return open_larger(covers, address(a), address(b))
    if waits_for(address(b), 0, address(a), 0):
        return open_larger(covers, address(b), address(a))
    return open_both(covers, address(a), 0, address(b), 0)


def open_larger(covers: pointer[CoverTraversal], waiting: pointer[Fan], larger: pointer[Fan]) -> bool:
    """Both are whole shapes. A stored cover is entered at the lowest group that has all its tiles within reach.

    That skips only scores that would have left one lane each, so the visits are the same either way.
    """
    project_fan(waiting, 0)
    mask = larger.side.shape
    lane: cython.int = 0
    if mask.geometry.shape_type == PIXELS and is_stored(mask.geometry.bitmap):
        tiles = all_tiles(mask.geometry.bitmap)
        if not is_one_tile(tiles):
            near = tiles_near(mask, waiting.side, max(covers.traversal.limit, 0.0))
            lane = skip_to_tiles(larger, near, 0 if waiting.pieces else WAITING_RATIO * waiting.span)
    return lane >= 0 and open_one(covers, waiting, 1, larger, lane)


def waits_for(fan: pointer[Fan], lane: cython.int, other: pointer[Fan], other_lane: cython.int) -> bool:
    """Whether the other lane is opened alone, since this one is a piece or much smaller."""
    is_smaller: bint = lane_span(other, other_lane) > WAITING_RATIO * lane_span(fan, lane)
    return (not is_piece(other, other_lane)) & (is_piece(fan, lane) | is_smaller)


def open_one(
    covers: pointer[CoverTraversal], waiting: pointer[Fan], lanes: cython.int, parent: pointer[Fan], lane: cython.int
) -> bool:
    children = declare(Fan)
    open_fan(address(children), parent, lane)
    project_fan(address(children), 0)
    if count_bits(lanes) > count_bits(children.used):  # each row costs as much as all the columns
        return visit_best_first(covers, address(children), waiting, pairs_of(children.used, lanes))
    return visit_best_first(covers, waiting, address(children), pairs_of(lanes, children.used))


def open_both(
    covers: pointer[CoverTraversal],
    first: pointer[Fan],
    first_lane: cython.int,
    second: pointer[Fan],
    second_lane: cython.int,
) -> bool:
    children = declare(Fan)
    open_fan(address(children), first, first_lane)
    project_fan(address(children), 0)
    return open_one(covers, address(children), children.used, second, second_lane)


def visit_best_first(
    covers: pointer[CoverTraversal], rows: pointer[Fan], columns: pointer[Fan], pairs: uint64_t
) -> bool:
    """Takes some pairs of lanes of two fans, of which either may be shape a's."""
    scores = declare(PairScores)
    while True:
        turns = covers.fifth_axis_turns
        limit = score_limit(covers)
        pairs = score_pairs(covers.scoring, address(rows.spans), address(columns.spans), pairs, limit, address(scores))
        while turns == covers.fifth_axis_turns:
            place = next_pair(address(scores), pairs, score_limit(covers))
            if place < 0:
                return False
            if take_pair(covers, rows, columns, place, address(pairs)):
                return True
        project_fan(rows, FIFTH_AXIS)
        project_fan(columns, FIFTH_AXIS)


def next_pair(scores: pointer[PairScores], pairs: uint64_t, limit: cython.float) -> cython.int:
    """`best_pair`, but quicker for none or one."""
    if pairs & (pairs - 1):
        return best_pair(scores, pairs, limit)
    return lowest_bit(pairs) if pairs and scores.values[lowest_bit(pairs)] <= limit else -1


def take_pair(
    covers: pointer[CoverTraversal], rows: pointer[Fan], columns: pointer[Fan], place: cython.int, pairs: Uint64s
) -> bool:
    """Removes it from `pairs`. A lane that is opened alone takes all its pairs with it, so that it is opened once."""
    row: cython.int = place >> 3
    column: cython.int = place & 7
    if waits_for(rows, row, columns, column):
        in_column: uint64_t = pairs[0] & (EACH_BYTE << column)
        pairs[0] ^= in_column
        return open_one(covers, rows, solid_rows(in_column), columns, column)
    if waits_for(columns, column, rows, row):
        in_row: uint64_t = (pairs[0] >> (8 * row)) & 255
        pairs[0] ^= in_row << (8 * row)
        return open_one(covers, columns, cast(cython.int, in_row), rows, row)
    pairs[0] ^= cast(uint64_t, 1) << place
    if not is_piece(rows, row):
        return open_both(covers, rows, row, columns, column)
    set_piece(rows, row)
    set_piece(columns, column)
    return visit_pieces(covers)


def pairs_of(rows: cython.int, columns: cython.int) -> uint64_t:
    """Bit 8 * row + column, for each row and each column whose bits are set."""
    return row_flags((rows * EACH_BYTE) & DIAGONAL) * columns


def score_limit(covers: pointer[CoverTraversal]) -> cython.float:
    limit = covers.traversal.limit + covers.radius
    return cast(cython.float, min(limit + float_error(abs(limit)), LARGEST_SCORE))


def visit_pieces(covers: pointer[CoverTraversal]) -> bool:
    """A visitor that finds a nearer pair may point the traversal's direction across its gap, for the fifth axis."""
    traversal = covers.traversal
    if traversal.visit(traversal, address(covers.pair)):
        return True
    if traversal.direction.x != covers.fifth_axis.x or traversal.direction.y != covers.fifth_axis.y:
        covers.fifth_axis = traversal.direction
        covers.fifth_axis_turns += 1
        set_axis(covers, FIFTH_AXIS, traversal.direction)
        aim_side(address(covers.a), address(covers.axes), covers.viewpoint)
        aim_side(address(covers.b), address(covers.axes), covers.viewpoint)
    return False
