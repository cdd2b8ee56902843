"""One walk of a world's trees and its shapes' trees together, nearest first, which skips each node that is hidden.

So the walls that hide the most come first, and the cost follows what is seen. The index must be prepared.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.simd import lowest_bit
from cython.cimports.abut._kernel.base.tolerances import OVERLAPPING
from cython.cimports.abut._kernel.base.vec import Vec, aabb_around, dot
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, passes
from cython.cimports.abut._kernel.midphase.nodes import Children, Node, find_root, node_piece, split_node
from cython.cimports.abut._kernel.overlap.classify import point_kind
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.piece import whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import PIXELS, half_size, is_convex
from cython.cimports.abut._kernel.sight.horizon import Horizon
from cython.cimports.abut._kernel.sight.occluders import (
    SeenShape,
    is_box_hidden,
    occlude_by_piece,
    shape_seen_from,
    squared_gap_to,
    world_seen_from,
)
from cython.cimports.abut._kernel.sight.survey import (
    HIGHEST_SMALL_LEVEL,
    HeapEntry,
    NearestFirst,
    QueuedNode,
    Survey,
    pops_before,
)
from cython.cimports.abut._kernel.store.body_store import LAST_TREE, MOVING, BodyStore, tree_of
from cython.cimports.abut._kernel.tree.float_boxes import overlapping_lanes
from cython.cimports.abut._kernel.tree.wide_node import Bvh, float_box, lane_aabb


def survey_world(store: pointer[BodyStore], filter: pointer[Filter], eye: Vec, horizon: pointer[Horizon]) -> bool:
    """Adds the walls that can be seen to a horizon, which fails if memory runs out. False if the eye is in a body."""
    survey = declare(Survey)
    survey.horizon, survey.filter, survey.eye = horizon, filter, eye
    buffer_open(address(survey.queued))
    buffer_open(address(survey.queue))
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count > 0:
            queue_lanes(address(survey), tree, tree.height - 1, 0)
    is_outside: cython.bint = True
    while is_outside and survey.queue.count > 0:
        is_outside = visit_queued(address(survey), pop_nearest(address(survey)))
    horizon.spans.failed = horizon.spans.failed or survey.queued.failed or survey.queue.failed
    buffer_close(address(survey.queued))
    buffer_close(address(survey.queue))
    return is_outside


def visit_queued(survey: pointer[Survey], entry: HeapEntry) -> bool:
    """False if it is for a body that the eye is in."""
    item, squared_gap = (
        cast(pointer[QueuedNode], survey.queued.items)[entry.place],
        entry.squared_gap,
    )
    if item.tree == NULL:
        seen = shape_seen_from(address(item.body.shape), survey.eye)
        survey_node(survey, item.body, address(seen), address(item.node), squared_gap)
        return True
    world, box = world_seen_from(survey.eye), lane_aabb(item.tree.levels[item.level], item.lane)
    if is_box_hidden(survey.horizon, address(world), box, squared_gap):
        return True
    if item.body == NULL:
        queue_lanes(survey, item.tree, item.level - 1, item.lane)
        return True
    return survey_body(survey, item.body, squared_gap)


def queue_lanes(survey: pointer[Survey], tree: pointer[Bvh], level: cython.int, node: cython.int) -> None:
    world, radius = world_seen_from(survey.eye), survey.horizon.radius
    area = float_box(aabb_around(survey.eye, Vec(radius, radius)))
    met: cython.uint = overlapping_lanes(address(tree.levels[level][node]), address(area))
    item = declare(QueuedNode)
    item.tree, item.level = tree, level
    while met:
        item.lane = 8 * node + lowest_bit(met)
        met &= met - 1
        item.body = tree.items[item.lane] if level == 0 else NULL
        if level > 0 or passes(survey.filter, item.body):
            box = lane_aabb(tree.levels[level], item.lane)
            queue_node(survey, address(item), squared_gap_to(address(world), box))


def survey_body(survey: pointer[Survey], body: pointer[Body], squared_gap: float) -> bool:
    """The gap is that of its box in the world. False if the eye is in it."""
    if squared_gap == 0 and point_kind(address(body.shape), survey.eye) == OVERLAPPING:
        return False
    seen, root = shape_seen_from(address(body.shape), survey.eye), declare(Node)
    if is_convex(address(seen.shape)):
        piece = whole_piece(address(seen.shape))
        occlude_by_piece(survey.horizon, address(piece), squared_gap)
    elif find_root(seen.shape.geometry, address(root)):
        survey_node(survey, body, address(seen), address(root), squared_gap_to(address(seen), root.box))
    return True


def survey_node(
    survey: pointer[Survey], body: pointer[Body], seen: pointer[SeenShape], node: pointer[Node], squared_gap: float
) -> None:
    if node.leaf:
        piece = node_piece(address(seen.shape), node)
        occlude_by_piece(survey.horizon, address(piece), squared_gap)
        return
    if is_box_hidden(survey.horizon, seen, node.box, squared_gap):
        return
    children, ordered = declare(Children), declare(NearestFirst)
    split_node(seen.shape.geometry, node, False, address(children))
    order_children(seen, address(children), address(ordered))
    at_once = is_small_or_far(seen, node, squared_gap)
    for index in range(children.count):
        if ordered.squared_gaps[index] > survey.horizon.radius * survey.horizon.radius:
            break
        if at_once:
            survey_node(survey, body, seen, ordered.nodes[index], ordered.squared_gaps[index])
        else:
            item = QueuedNode(NULL, 0, 0, body, ordered.nodes[index][0])
            queue_node(survey, address(item), ordered.squared_gaps[index])


def is_small_or_far(seen: pointer[SeenShape], node: pointer[Node], squared_gap: float) -> bool:
    """Whether so little could come between its parts that they need not wait their turns in the queue."""
    half = half_size(address(seen.shape.pose), node.box)
    is_small: cython.bint = seen.shape.geometry.shape_type == PIXELS and node.level <= HIGHEST_SMALL_LEVEL
    return is_small or 2 * dot(half, half) <= squared_gap


def order_children(seen: pointer[SeenShape], children: pointer[Children], ordered: pointer[NearestFirst]) -> None:
    place: cython.int
    for index in range(children.count):
        squared_gap, place = squared_gap_to(seen, children.nodes[index].box), index
        while place > 0 and ordered.squared_gaps[place - 1] > squared_gap:
            ordered.squared_gaps[place], ordered.nodes[place] = (
                ordered.squared_gaps[place - 1],
                ordered.nodes[place - 1],
            )
            place -= 1
        ordered.squared_gaps[place], ordered.nodes[place] = squared_gap, address(children.nodes[index])


def queue_node(survey: pointer[Survey], item: pointer[QueuedNode], squared_gap: float) -> None:
    if squared_gap > survey.horizon.radius * survey.horizon.radius:
        return
    entry = HeapEntry(squared_gap, -1 if item.body == NULL else item.body.id, survey.queued.count)
    buffer_append(address(survey.queued), item, sizeof(QueuedNode))
    if not survey.queued.failed:
        buffer_append(address(survey.queue), address(entry), sizeof(HeapEntry))
    if survey.queued.failed or survey.queue.failed:
        return
    heap = cast(pointer[HeapEntry], survey.queue.items)
    place: cython.Py_ssize_t = survey.queue.count - 1
    while place > 0 and pops_before(address(entry), address(heap[(place - 1) >> 1])):
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = entry


def pop_nearest(survey: pointer[Survey]) -> HeapEntry:
    heap = cast(pointer[HeapEntry], survey.queue.items)
    survey.queue.count -= 1
    count = survey.queue.count
    nearest, last = heap[0], heap[count]
    place: cython.Py_ssize_t = 0
    child: cython.Py_ssize_t = 1
    while child < count:
        child += child + 1 < count and pops_before(address(heap[child + 1]), address(heap[child]))
        if not pops_before(address(heap[child]), address(last)):
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = last
    return nearest
