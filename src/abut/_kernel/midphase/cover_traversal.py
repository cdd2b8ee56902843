"""The traversal of a mask's cover against any shape: branch and bound on 8 x 8 pairs of children at once, best first.

Scores in single precision only rule pairs out. The pairs of pieces that are left go to the same visitors as in
`traversal`, which decide in doubles. A cover has no seams, so there are no bridges; but its pieces overlap, so a query
that adds up over pieces cannot use it. Each step goes down a level in one tree, and no pair is taken twice.

A tile of noise has no rectangles. A query that ends with one still within its limit goes on to the pyramid.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.simd import EACH_BYTE, highest_bit, lowest_bit
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, aabb_center, dot, manhattan, perpendicular, rotate, sub, unit
from cython.cimports.abut._kernel.bitmap.cover_layout import LANES, all_tiles, is_one_tile
from cython.cimports.abut._kernel.bitmap.layout import gather_flags, solid_rows
from cython.cimports.abut._kernel.midphase.cover_choice import circles_pass_by, covers_serve, prepare_covers
from cython.cimports.abut._kernel.midphase.cover_side import AXES, FIFTH_AXIS, float_error, frame_side, open_side
from cython.cimports.abut._kernel.midphase.cover_traversal import MAX_KEPT_FANS, CoverTraversal
from cython.cimports.abut._kernel.midphase.fans import (
    UNPROJECTED,
    Fan,
    open_fan,
    open_whole,
    project_fan,
    set_piece,
    skip_to_tiles,
    tiles_near,
)
from cython.cimports.abut._kernel.midphase.lanes import (
    ANY_OVERLAP,
    BY_GAP,
    BY_OVERLAP,
    BY_TRAVEL,
    ChosenLanes,
    LaneAxes,
    PairScores,
    aim_projector,
    best_pair,
    pairs_within,
    raise_scores,
    score_pairs,
)
from cython.cimports.abut._kernel.midphase.traversal import Traversal, bridge_seams, traverse
from cython.cimports.abut._kernel.shape.piece import rect_piece, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import (
    CONVEX,
    DISC,
    PosedShape,
    is_boxy,
    is_convex,
    is_mask,
    stretched,
    to_world,
    world_radius,
)
from cython.cimports.libc.math import copysign, sqrt
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memset

# A whole shape waits, unopened, if the other is this many times its size.
WAITING_RATIO = declare(cython.double, 1.9)
# A slower speed along an axis counts as this. On the longest path it would move a shape by less than PRUNE_MARGIN.
LEAST_SPEED = declare(cython.double, 1e-17)
# The fifth axis stays as it is for a turn of under about six degrees, which would not repay scoring again.
LEAST_UNTURNED_COSINE = declare(cython.double, 0.995)
LARGEST_SCORE = declare(cython.double, 1e38)


def walk_covers(traversal: pointer[Traversal], scoring: cython.int) -> bool:
    """In place of `traverse`, for shapes that `covers_serve`, and with a scoring in place of the traversal's bound."""
    a, b = address(traversal.a), address(traversal.b)
    sweeps_masks: bint = scoring == BY_TRAVEL and is_mask(a) and is_mask(b)
    if sweeps_masks and circles_pass_by(a, b, traversal.direction, traversal.limit):
        return False
    covers = declare(CoverTraversal)
    open_covers(address(covers), traversal, scoring)
    if run_covers(address(covers)):
        return True
    if not noise_is_left(address(covers)):
        return False
    if scoring == BY_TRAVEL:  # the other queries ask for no depth, and so cannot be misled by a seam
        bridge_seams(traversal)
    return traverse(traversal)


def noise_is_left(covers: pointer[CoverTraversal]) -> bool:
    """After a run that no visit ended: whether pairs within the limit may have been missed."""
    return covers.noise_score <= covers.score_limit


def open_covers(covers: pointer[CoverTraversal], traversal: pointer[Traversal], scoring: cython.int) -> None:
    """Does the work that stays the same if the traversal is run again with shape `a` away from (0, 0)."""
    a, b = address(traversal.a), address(traversal.b)
    prepare_covers(a, b)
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
    covers.fifth_axis, covers.fifth_axis_turns = traversal.direction, 0
    if scoring == BY_TRAVEL:
        covers.a.slack += covers.radius + float_error(covers.radius)
        covers.radius = 0
    frame_side(address(covers.a), covers.a.corner_offset)
    frame_side(address(covers.b), covers.a.corner_offset)
    choose_axes(covers)
    aim_sides(covers)
    open_whole(address(covers.whole_a), address(covers.a))
    open_whole(address(covers.whole_b), address(covers.b))
    covers.kept_count = 0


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
        covers.fifth_axis = unit(sub(a_center, b_center))
        covers.traversal.direction = covers.fifth_axis
        set_axis(covers, FIFTH_AXIS, covers.fifth_axis)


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


def aim_sides(covers: pointer[CoverTraversal]) -> None:
    aim_projector(address(covers.a.projector), address(covers.axes), address(covers.a.frame))
    aim_projector(address(covers.b.projector), address(covers.axes), address(covers.b.frame))


def set_span_shift(covers: pointer[CoverTraversal]) -> None:
    """Shape `a` was projected at (0, 0), and mirrored."""
    position = covers.traversal.a.pose.position
    x, y = cast(cython.float, position.x), cast(cython.float, position.y)
    margin = cast(cython.float, float_error(manhattan(position)))
    axis: cython.int
    for axis in range(LANES):
        along: cython.float = covers.axes.x[axis] * x + covers.axes.y[axis] * y
        covers.shift.low[axis] = -along - covers.axes.length[axis] * margin
        covers.shift.back[axis] = along - covers.axes.length[axis] * margin


def set_score_limit(covers: pointer[CoverTraversal]) -> None:
    limit = covers.traversal.limit + covers.radius
    covers.score_limit = cast(cython.float, min(limit + float_error(abs(limit)), LARGEST_SCORE))


def run_covers(covers: pointer[CoverTraversal]) -> bool:
    """With shape `a` where the traversal now has it. True if a visit ended it."""
    covers.pair.a.pose.position = covers.traversal.a.pose.position
    set_span_shift(covers)
    set_score_limit(covers)
    covers.opened_score, covers.noise_score = cast(cython.float, -INFINITY), cast(cython.float, INFINITY)
    a, b = address(covers.whole_a), address(covers.whole_b)
    if b.sizes[0] > WAITING_RATIO * a.sizes[0]:
        return open_larger(covers, a, b)
    if a.sizes[0] > WAITING_RATIO * b.sizes[0]:
        return open_larger(covers, b, a)
    spare = declare(Fan)
    root = children_of(covers, a, 0, address(spare))
    return open_lane(covers, root, root.used, b, 0)


def open_larger(covers: pointer[CoverTraversal], waiting: pointer[Fan], larger: pointer[Fan]) -> bool:
    """Both are whole shapes. A stored cover is entered at the lowest group that has all its tiles within reach.

    That skips only scores that would have left one lane each, so the visits are the same either way.
    """
    mask = larger.side.shape
    lane: cython.int = 0
    if is_mask(mask) and larger.side.is_lasting and not is_one_tile(all_tiles(mask.geometry.bitmap)):
        near = tiles_near(mask, waiting.side, max(covers.traversal.limit, 0.0))
        lane = skip_to_tiles(larger, near, waiting.sizes[0])
    return lane >= 0 and open_lane(covers, waiting, 1, larger, lane)


def children_of(
    covers: pointer[CoverTraversal], parent: pointer[Fan], lane: cython.int, spare: pointer[Fan]
) -> pointer[Fan]:
    """A fan that is kept for the next time if it can be, and is otherwise the spare one."""
    if parent.opened[lane]:
        return address(covers.kept[parent.opened[lane] - 1])
    children = spare
    if parent.side.is_lasting and covers.kept_count < MAX_KEPT_FANS:
        children = address(covers.kept[covers.kept_count])
        covers.kept_count += 1
        parent.opened[lane] = cast(uint8_t, covers.kept_count)
    open_fan(children, parent, lane)
    return children


def update_spans(covers: pointer[CoverTraversal], fan: pointer[Fan]) -> None:
    if fan.fifth_axis_turns != covers.fifth_axis_turns:
        project_fan(fan, 0 if fan.fifth_axis_turns == UNPROJECTED else FIFTH_AXIS)
        fan.fifth_axis_turns = covers.fifth_axis_turns


def open_lane(
    covers: pointer[CoverTraversal], rows: pointer[Fan], chosen: cython.int, parent: pointer[Fan], lane: cython.int
) -> bool:
    """Takes the chosen lanes of one shape's fan against the children of a lane of the other's, best pair first.

    Of that pair, the larger lane is opened, or the row if they are alike. It takes all its other pairs with it.
    """
    spare = declare(Fan)
    columns = children_of(covers, parent, lane, address(spare))
    if chosen == 0 or columns.used == 0:
        covers.noise_score = min(covers.noise_score, covers.opened_score)
        return False
    update_spans(covers, rows)
    update_spans(covers, columns)
    scores = declare(PairScores)
    pairs: uint64_t = score_pairs(
        covers.scoring,
        ChosenLanes(address(rows.spans), chosen),
        ChosenLanes(address(columns.spans), columns.used),
        address(covers.shift),
        covers.score_limit,
        address(scores),
    )
    while pairs:
        limit: cython.float = covers.score_limit
        turns: cython.int = covers.fifth_axis_turns
        place: cython.int = lowest_bit(pairs)
        if covers.scoring != ANY_OVERLAP:
            has_likeliest: bint = covers.scoring == BY_OVERLAP and pairs >> scores.likeliest & 1 != 0
            place = scores.likeliest if has_likeliest else next_pair(address(scores), pairs)
            covers.opened_score = scores.values[place]
        row: cython.int = place >> 3
        column: cython.int = place & 7
        taken: uint64_t = cast(uint64_t, 1) << place
        if columns.sizes[column] > rows.sizes[row]:
            taken = pairs & (EACH_BYTE << column)
            ended: bint = open_lane(covers, rows, gather_flags(taken >> column), columns, column)
        elif rows.sizes[row] > 0:
            taken = pairs & (cast(uint64_t, 255) << (8 * row))
            ended = open_lane(covers, columns, cast(cython.int, taken >> (8 * row)), rows, row)
        else:
            set_piece(rows, row)
            set_piece(columns, column)
            ended = visit_pieces(covers)
        if ended:
            return True
        pairs ^= taken
        if pairs and covers.score_limit < limit:
            pairs &= pairs_within(address(scores), covers.score_limit)
        if pairs and turns != covers.fifth_axis_turns:
            pairs = rescore(covers, rows, columns, pairs, address(scores))
    return False


def next_pair(scores: pointer[PairScores], pairs: uint64_t) -> cython.int:
    """`best_pair`, but quicker for one or two."""
    others: uint64_t = pairs & (pairs - 1)
    if others & (others - 1):
        return best_pair(scores, pairs)
    first, last = lowest_bit(pairs), highest_bit(pairs)
    return last if scores.values[last] < scores.values[first] else first


def rescore(
    covers: pointer[CoverTraversal],
    rows: pointer[Fan],
    columns: pointer[Fan],
    pairs: uint64_t,
    scores: pointer[PairScores],
) -> uint64_t:
    """Gives those of the pairs that the fifth axis, now that it has turned, does not rule out."""
    update_spans(covers, rows)
    update_spans(covers, columns)
    return pairs & raise_scores(
        ChosenLanes(address(rows.spans), solid_rows(pairs)),
        ChosenLanes(address(columns.spans), columns.used),
        address(covers.shift),
        covers.score_limit,
        scores,
    )


def visit_pieces(covers: pointer[CoverTraversal]) -> bool:
    """A visitor that finds a nearer pair may point the traversal's direction across its gap, for the fifth axis."""
    traversal = covers.traversal
    if traversal.visit(traversal, address(covers.pair)):
        return True
    set_score_limit(covers)
    if dot(traversal.direction, covers.fifth_axis) < LEAST_UNTURNED_COSINE and covers.scoring == BY_GAP:
        covers.fifth_axis = traversal.direction
        covers.fifth_axis_turns += 1
        set_axis(covers, FIFTH_AXIS, traversal.direction)
        aim_sides(covers)
        set_span_shift(covers)
    return False


def traverse_overlaps(traversal: pointer[Traversal]) -> bool:
    """By the covers, if they serve."""
    if covers_serve(address(traversal.a), address(traversal.b)):
        return walk_covers(traversal, BY_OVERLAP)
    return traverse(traversal)
