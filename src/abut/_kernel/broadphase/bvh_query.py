"""Finding bodies in a prepared index: in a box, along a path, or round a point."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.simd import lowest_bit, prefetch
from cython.cimports.abut._kernel.base.vec import Aabb, Path, Vec, aabb_around, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    MOST_SORTED_BY_INSERTION,
    STRETCH_GROWTH,
    BodyVisitor,
    Filter,
    LaneBounds,
    PathSearch,
    TreeCast,
    append_body,
    bodies_in,
)
from cython.cimports.abut._kernel.convex.closed_forms import corner_gap
from cython.cimports.abut._kernel.shape.body import Bodies, Body, same_root
from cython.cimports.abut._kernel.shape.compound import any_part_meets, has_parts, whole_layers
from cython.cimports.abut._kernel.store.body_sort import MOST_SORTED_BY_RADIX, radix_sort_bodies
from cython.cimports.abut._kernel.store.body_store import LAST_TREE, MOVING, BodyStore, tree_of
from cython.cimports.abut._kernel.store.fetching import fetch_body
from cython.cimports.abut._kernel.tree.float_boxes import WideNode, overlapping_lanes
from cython.cimports.abut._kernel.tree.lane_slabs import AxisTravel, axis_travel, entered_lanes
from cython.cimports.abut._kernel.tree.tree_walk import WalkStack, next_lane_on, walk_from_root
from cython.cimports.abut._kernel.tree.wide_node import Bvh, float_box, lane_aabb, layers_of_node
from cython.cimports.libc.stdlib import bsearch, qsort


def passes(filter: pointer[Filter], body: pointer[Body]) -> bool:
    if body == filter.asker or (filter.blockers_only and not body.blocks):
        return False
    if not (body.layer & filter.layers or filter.any_layer):
        return False
    if filter.mutual and not (
        any_part_meets(filter.asker, body) if has_parts(filter.asker) else body.collides_with & filter.asker.layer != 0
    ):
        return False
    if filter.asker != NULL and same_root(body, filter.asker):
        return False
    if filter.ignored_count == 0:
        return True
    return not bsearch(address(body), filter.ignored, filter.ignored_count, sizeof(cython.p_void), compare_bodies)


def may_pass_under(filter: pointer[Filter], tree: pointer[Bvh], level: cython.int, lane: cython.int) -> bool:
    """False only if the tree's layers are summarised, and rule out every body under a lane."""
    if tree.layers == NULL or filter.any_layer:
        return True
    under = layers_of_node(tree, level - 1, lane)
    if under.layer & filter.layers == 0:
        return False
    return not filter.mutual or under.collides_with & whole_layers(filter.asker).layer != 0


def query_aabb(store: pointer[BodyStore], area: Aabb, filter: pointer[Filter], found: pointer[Buffer]) -> None:
    """Lists the bodies whose boxes meet an area, in order of id."""
    gather_aabb(store, area, filter, found)
    sort_bodies(bodies_in(found), found.count)


def gather_aabb(store: pointer[BodyStore], area: Aabb, filter: pointer[Filter], found: pointer[Buffer]) -> None:
    """The same in the order of the trees, on which no answer may depend."""
    found.count = 0
    box = float_box(area)
    stack = declare(WalkStack)
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count == 0:
            continue
        walk = walk_from_root(tree, box, address(stack))
        while (lane := next_lane_on(address(walk), 0)) >= 0:
            if passes(filter, tree.items[lane]):
                append_body(found, tree.items[lane])


def query_swept_aabb(
    store: pointer[BodyStore], box: Aabb, path: Path, filter: pointer[Filter], found: pointer[Buffer]
) -> None:
    """Lists the bodies whose boxes a travelling box meets, in order of id."""
    found.count = 0
    tree_cast = swept_tree_cast(box, path, filter, list_body, found)
    run_tree_cast(store, address(tree_cast))
    sort_bodies(bodies_in(found), found.count)


def list_body(tree_cast: pointer[TreeCast], body: pointer[Body]) -> None:
    append_body(cast(pointer[Buffer], tree_cast.query), body)


def next_stretch(search: pointer[PathSearch], hit_distance: float, found: pointer[Buffer]) -> bool:
    """Lists the bodies on a longer stretch from the start of the path, or gives False if the search is over.

    `hit_distance` is that of the first hit among those listed last, or infinity. A body that was not listed cannot be
    hit within the stretch, so a hit within it is the first of all. The stretches grow until one covers the path.
    """
    if search.started:
        if min(hit_distance, search.path.length) <= search.reach:
            return False
        search.reach *= STRETCH_GROWTH
    search.started = True
    if search.path.length <= 2 * search.reach:  # too little would be left to be worth a search of its own
        search.reach = max(search.reach, search.path.length)
    stretch = Path(search.path.direction, min(search.reach, search.path.length))
    query_swept_aabb(search.store, search.box, stretch, search.filter, found)
    return True


def sort_bodies(bodies: Bodies, count: cython.Py_ssize_t) -> None:
    if count > MOST_SORTED_BY_RADIX:
        qsort(bodies, count, sizeof(cython.p_void), compare_bodies)
        return
    if count > MOST_SORTED_BY_INSERTION:
        radix_sort_bodies(bodies, count)
        return
    index: cython.Py_ssize_t
    for index in range(1, count):
        body = bodies[index]
        place = index
        while place > 0 and bodies[place - 1].slot > body.slot:
            bodies[place] = bodies[place - 1]
            place -= 1
        bodies[place] = body


def compare_bodies(a: cython.p_const_void, b: cython.p_const_void) -> cython.int:
    return cast(Bodies, a)[0].slot - cast(Bodies, b)[0].slot


def swept_tree_cast(
    box: Aabb, path: Path, filter: pointer[Filter], visit: BodyVisitor, query: cython.p_void
) -> TreeCast:
    rounded = float_box(box)
    across = axis_travel(rounded.min_x, rounded.max_x, path.direction.x)
    down = axis_travel(rounded.min_y, rounded.max_y, path.direction.y)
    return TreeCast(True, across, down, Vec(0, 0), path.length, filter, visit, query)


def point_tree_cast(
    point: Vec, limit: float, filter: pointer[Filter], visit: BodyVisitor, query: cython.p_void
) -> TreeCast:
    return TreeCast(False, AxisTravel(0, 0, 0, 0), AxisTravel(0, 0, 0, 0), point, limit, filter, visit, query)


def run_tree_cast(store: pointer[BodyStore], tree_cast: pointer[TreeCast]) -> None:
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count > 0:
            tree_cast_under(tree, tree.height - 1, 0, tree_cast)


def tree_cast_under(tree: pointer[Bvh], level: cython.int, node: cython.int, tree_cast: pointer[TreeCast]) -> None:
    """Nearer lanes first, so that a lowered limit prunes the rest. It recurses once a level."""
    if level == 0:
        prefetch(address(tree.items[8 * node]))
    bounds = declare(LaneBounds)
    waiting: cython.uint = lanes_in_reach(tree_cast, address(tree.levels[level][node]), address(bounds))
    if level > 0 and tree.layers != NULL:
        waiting = lanes_that_may_pass(tree_cast.filter, tree, level, node, waiting)
    if waiting & (waiting - 1):
        fetch_lanes(tree, level, node, waiting)
    while waiting:
        lane = nearest_lane(address(bounds), waiting)
        if bounds.distances[lane] > tree_cast.limit:
            return
        waiting ^= 1 << lane
        child: cython.int = 8 * node + lane
        if level > 0:
            tree_cast_under(tree, level - 1, child, tree_cast)
        elif passes(tree_cast.filter, tree.items[child]):
            tree_cast.visit(tree_cast, tree.items[child])


def lanes_that_may_pass(
    filter: pointer[Filter], tree: pointer[Bvh], level: cython.int, node: cython.int, lanes: cython.uint
) -> cython.uint:
    kept: cython.uint = 0
    while lanes:
        lane: cython.int = lowest_bit(lanes)
        lanes &= lanes - 1
        kept |= cast(cython.uint, may_pass_under(filter, tree, level, 8 * node + lane)) << lane
    return kept


def fetch_lanes(tree: pointer[Bvh], level: cython.int, node: cython.int, lanes: cython.uint) -> None:
    while lanes:
        child: cython.int = 8 * node + lowest_bit(lanes)
        lanes &= lanes - 1
        if level > 0:
            prefetch(address(tree.levels[level - 1][child]))
        else:
            fetch_body(tree.items[child])


def nearest_lane(bounds: pointer[LaneBounds], lanes: cython.uint) -> cython.int:
    """Of a set that is not empty."""
    nearest: cython.int = lowest_bit(lanes)
    others: cython.uint = lanes & (lanes - 1)
    while others:
        lane: cython.int = lowest_bit(others)
        nearest = lane if bounds.distances[lane] < bounds.distances[nearest] else nearest
        others &= others - 1
    return nearest


def lanes_in_reach(tree_cast: pointer[TreeCast], node: pointer[WideNode], bounds: pointer[LaneBounds]) -> cython.uint:
    """A bit for each lane that may be met within the limit. Those get their distances, rounded down."""
    if tree_cast.travels:
        limit = cast(cython.float, tree_cast.limit)
        return entered_lanes(
            node, address(tree_cast.across), address(tree_cast.down), limit, address(bounds.distances[0])
        )
    reach: float = min(tree_cast.limit, 1e30)  # finite, so that it never meets an unused lane
    area = float_box(aabb_around(tree_cast.point, Vec(reach, reach)))
    met: cython.uint = overlapping_lanes(node, address(area))
    measure_gaps(address(tree_cast.point), node, met, bounds)
    return met


def measure_gaps(point: pointer[Vec], node: pointer[WideNode], lanes: cython.uint, bounds: pointer[LaneBounds]) -> None:
    """From a point to each of a set of lanes, rounded down."""
    while lanes:
        lane: cython.int = lowest_bit(lanes)
        lanes &= lanes - 1
        box = lane_aabb(node, lane)
        near, far = sub(box.low, point[0]), sub(point[0], box.high)
        bounds.distances[lane] = cast(cython.float, corner_gap(max(near.x, far.x), max(near.y, far.y)) * (1 - 2e-7))
