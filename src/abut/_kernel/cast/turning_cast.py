"""The first pair of pieces that a shape, shifting and turning at once, would sink into an obstacle.

It is conservative advancement on both trees. A pair of nodes is advanced in time until its boxes are close, and then
the larger is split. The children start from the parent's time, the earliest first. So no piece under a pair of nodes
sinks before that pair's time, and a pair whose time is past the first hit so far is dropped. The shared traversal
cannot hand a time down, so this one has its own walk, and shares only the visit to the leaves and their bridges.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import ALLOWED_PENETRATION, EPSILON, INFINITY, TOLERANCE
from cython.cimports.abut._kernel.cast.advancement import axis_step, piece_ring_step, separation_at
from cython.cimports.abut._kernel.cast.motion import Moment, Motion, moment_at, pose_at
from cython.cimports.abut._kernel.cast.turning_bounds import NodeBox, boxes_step, node_ring_step, turning_node_box
from cython.cimports.abut._kernel.cast.turning_cast import (
    MAX_NODE_STEPS,
    MAX_PIECE_STEPS,
    SPLITS_BEFORE_RING_TESTS,
    STEPS_PER_RING_TEST,
    TimedBox,
    TimedBoxes,
    TurningCast,
)
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.midphase.nodes import Children, Node, find_root, node_piece, split_node
from cython.cimports.abut._kernel.midphase.traversal import Traversal, bridge_seams, start_traversal, visit_leaves
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.compound import PartWalk, advance_part, compound_of, parts_meeting
from cython.cimports.abut._kernel.shape.piece import Piece, PiecePair, is_rect
from cython.cimports.abut._kernel.shape.posed_shape import (
    PosedShape,
    half_size,
    is_boxy,
    is_compound,
    relative_to,
    world_radius,
)
from cython.cimports.libc.float import DBL_EPSILON
from cython.cimports.libc.math import fmod

# A step aims at the depth allowed, and a pair is hit on coming within this share of it.
HIT_MARGIN = declare(cython.double, 1.0 / 256)
# Two nodes are close when a step takes the mover less than this share of the larger one's size.
CLOSE_SHARE = declare(cython.double, 0.25)


def first_sinking(moving: pointer[PosedShape], body: pointer[Body], query: pointer[TurningCast], limit: float) -> bool:
    """Whether a pair sinks by the time `limit`, from a start that is not Overlapping. If so, the query holds it."""
    if not is_compound(moving):
        query.part, query.part_motion = moving[0], query.motion
        return shape_sinks(moving, address(body.shape), query, limit)
    query.time = INFINITY
    walk, own = parts_meeting(moving, body), declare(TurningCast)
    while advance_part(address(walk)):
        own.motion, own.depth_share = motion_of_part(address(query.motion), address(walk)), query.depth_share
        if first_sinking(address(walk.shape), body, address(own), min(limit, query.time)) and own.time < query.time:
            own.motion = query.motion
            query[0] = own
    return query.time < INFINITY


def motion_of_part(whole: pointer[Motion], walk: pointer[PartWalk]) -> Motion:
    """It keeps the top speed of the whole, so that a time is the same distance for every part."""
    motion = whole[0]
    motion.start_angle += fmod(walk.part.angle, 360) - fmod(compound_of(walk.whole).root.angle, 360)
    return motion


def shape_sinks(
    moving: pointer[PosedShape], obstacle: pointer[PosedShape], query: pointer[TurningCast], limit: float
) -> bool:
    motion = address(query.motion)
    if motion.shift_speed == 0 and abs(motion.turn) > 360:  # later turns meet nothing new
        limit = min(limit, 360 / abs(motion.turn))
    a_root = declare(Node)
    b_root = declare(Node)
    query.time = INFINITY
    if not (find_root(moving.geometry, address(a_root)) and find_root(obstacle.geometry, address(b_root))):
        return False
    traversal = declare(Traversal)
    start_traversal(address(traversal), moving, obstacle, NULL, visit_turning, query, limit)
    query.node_gap = 2 * TOLERANCE if bridge_seams(address(traversal)) else -ALLOWED_PENETRATION
    query.splits = 0
    a, b = turning_node_box(moving, address(a_root)), turning_node_box(obstacle, address(b_root))
    start = moment_at(motion, 0)
    if (time := nodes_step(address(traversal), address(a), address(b), address(start))) <= limit:
        search_nodes(address(traversal), address(a), address(b), start, time)
    return query.time < INFINITY


def may_touch_by(
    moving: pointer[PosedShape], obstacle: pointer[PosedShape], motion: pointer[Motion], limit: float
) -> bool:
    """A quick test of the two outer boxes. False is sure."""
    a_root = declare(Node)
    b_root = declare(Node)
    if not (find_root(moving.geometry, address(a_root)) and find_root(obstacle.geometry, address(b_root))):
        return False
    a, b = turning_node_box(moving, address(a_root)), turning_node_box(obstacle, address(b_root))
    seen = relative_to(obstacle, moving.pose.position)
    gap = world_radius(moving) + world_radius(obstacle) + 2 * TOLERANCE
    time = 0.0
    _: cython.int
    for _ in range(MAX_NODE_STEPS):
        moment = moment_at(motion, time)
        step = boxes_step(address(a), address(b), address(seen), motion, address(moment), gap)
        time += step
        if step == 0 or time > limit:
            break
    return time <= limit


def search_nodes(
    traversal: pointer[Traversal], a: pointer[NodeBox], b: pointer[NodeBox], moment: Moment, time: float
) -> None:
    """No pair of pieces under the two nodes sinks before `time`. They were last compared at `moment`."""
    query = cast(pointer[TurningCast], traversal.query)
    motion = address(query.motion)
    close = CLOSE_SHARE * max(node_size(a), node_size(b))
    steps: cython.int = 0
    while steps < MAX_NODE_STEPS and (time - moment.time) * motion.top_speed > close:
        moment = moment_at(motion, time)
        time += nodes_step(traversal, a, b, address(moment))
        if time > traversal.limit:
            return
        steps += 1
    if a.node.leaf and b.node.leaf:
        query.clear_time = time
        visit_leaves(traversal, a.node, b.node)
        return
    if query.splits < SPLITS_BEFORE_RING_TESTS:
        query.splits += 1
    elif motion.shift_speed < close * abs(motion.spin):  # a mover that travels soon leaves its rings behind
        pose_at(address(traversal.a.pose), moment)
        time = max(time, moment.time + node_ring_step(traversal, a.node, b.node, motion, query.node_gap))
    if time <= traversal.limit:
        search_children(traversal, a, b, address(moment), time)


def search_children(
    traversal: pointer[Traversal], a: pointer[NodeBox], b: pointer[NodeBox], moment: pointer[Moment], time: float
) -> None:
    """Splits the larger node. The children take their first step from `moment`, which is no later than `time`."""
    split_a: cython.bint = b.node.leaf or (not a.node.leaf and node_size(a) > node_size(b))
    shape = address(traversal.a) if split_a else address(traversal.b)
    children = declare(Children)
    if split_a:
        split_node(shape.geometry, a.node, traversal.bridges_in_a, address(children))
    else:
        split_node(shape.geometry, b.node, traversal.bridges_in_b, address(children))
    ranked = declare(TimedBoxes)
    ranked.count = 0
    for index in range(children.count):
        box = turning_node_box(shape, address(children.nodes[index]))
        step = nodes_step(traversal, address(box) if split_a else a, b if split_a else address(box), moment)
        insert_by_time(address(ranked), TimedBox(max(time, moment.time + step), box))
    for index in range(ranked.count):
        child, child_time = address(ranked.items[index].box), ranked.items[index].time
        if child_time <= traversal.limit:
            search_nodes(traversal, child if split_a else a, b if split_a else child, moment[0], child_time)


def insert_by_time(boxes: pointer[TimedBoxes], box: TimedBox) -> None:
    place: cython.int = boxes.count
    while place > 0 and boxes.items[place - 1].time > box.time:
        boxes.items[place] = boxes.items[place - 1]
        place -= 1
    boxes.items[place] = box
    boxes.count += 1


def nodes_step(
    traversal: pointer[Traversal], a: pointer[NodeBox], b: pointer[NodeBox], moment: pointer[Moment]
) -> float:
    """By their boxes; or, where a leaf that its box fits badly faces an inner node, by that leaf's own outline."""
    query = cast(pointer[TurningCast], traversal.query)
    mover, obstacle = address(traversal.a), address(traversal.b)
    box_gap = query.node_gap + world_radius(mover) + world_radius(obstacle)
    step = boxes_step(a, b, obstacle, address(query.motion), moment, box_gap)
    if step > 0 or is_shaped_leaf(mover, a.node) == is_shaped_leaf(obstacle, b.node):
        return step
    pose_at(address(mover.pose), moment[0])
    pair = PiecePair(node_piece(mover, a.node), node_piece(obstacle, b.node))
    apart = separation(address(pair.a), address(pair.b))
    return axis_step(address(pair), address(query.motion), apart, query.node_gap) if apart.gap > query.node_gap else 0


def is_shaped_leaf(shape: pointer[PosedShape], node: pointer[Node]) -> bool:
    return node.leaf and not is_boxy(shape)


def node_size(box: pointer[NodeBox]) -> float:
    return box.half.x + box.half.y


def visit_turning(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    """Advances a pair until it has sunk its share of the way from its depth at the start to Overlapping.

    Each step is at least the margin over the top speed, so it ends. Running out of steps is a hit, the safe side.
    """
    query = cast(pointer[TurningCast], traversal.query)
    motion = address(query.motion)
    time = query.clear_time
    if time > traversal.limit or cannot_overlap(pair):
        return False
    apart = separation_at(pair, motion, time)
    start_depth = min(max(-apart.gap, 0.0), TOLERANCE - EPSILON) if time == 0 else 0.0
    room = (TOLERANCE - start_depth) * query.depth_share
    least_gap = -start_depth - room
    steps: cython.int = 0
    counted_from = time
    while apart.gap > least_gap + HIT_MARGIN * room or (time == 0 and steps == 0):
        step = axis_step(pair, motion, apart, min(least_gap, apart.gap - EPSILON * HIT_MARGIN))
        steps += 1
        if steps % STEPS_PER_RING_TEST == 0:
            step = max(step, piece_ring_step(pair, motion, least_gap))
        time += max(step, time * DBL_EPSILON)
        if time > traversal.limit:
            return False
        apart = separation_at(pair, motion, time)
        if steps == MAX_PIECE_STEPS:
            if (time - counted_from) * abs(motion.turn) < 360:
                break
            steps, counted_from = 0, time
    if time < query.time:
        query.time = traversal.limit = time
        query.pair, query.apart = pair[0], apart
    return False


def cannot_overlap(pair: pointer[PiecePair]) -> bool:
    """A point and a flat piece have no depth, however they cross."""
    if pair.a.radius + pair.b.radius > 0:
        return False
    return (pair.a.count == 1 and is_flat(address(pair.b))) or (pair.b.count == 1 and is_flat(address(pair.a)))


def is_flat(piece: pointer[Piece]) -> bool:
    half = half_size(address(piece.pose), piece.box)
    return piece.count <= 2 or (is_rect(piece) and min(half.x, half.y) == 0)
