"""Finding bodies in a prepared index: in a box, along a path, or round a point."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append
from cython.cimports.abut._kernel.base.simd import lowest_bit, prefetch
from cython.cimports.abut._kernel.base.tolerances import INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Aabb, Path, Vec, aabb_grown, aabb_swept, inverse_of, scaled, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    MOST_SORTED_BY_INSERTION,
    STRETCH_GROWTH,
    BodyVisitor,
    Filter,
    PathSearch,
    SortedLanes,
    TreeCast,
    bodies_in,
)
from cython.cimports.abut._kernel.convex.closed_forms import corner_gap
from cython.cimports.abut._kernel.shape.body import Bodies, Body, same_root
from cython.cimports.abut._kernel.shape.compound import any_part_meets, has_parts, whole_layers
from cython.cimports.abut._kernel.store.body_sort import MOST_SORTED_BY_RADIX, radix_sort_bodies
from cython.cimports.abut._kernel.store.body_store import LAST_TREE, MOVING, BodyStore, tree_of
from cython.cimports.abut._kernel.tree.float_boxes import FloatBox, overlapping_lanes
from cython.cimports.abut._kernel.tree.tree_walk import (
    WalkStack,
    enter_lane,
    next_lane,
    next_lane_on,
    walk_from_root,
)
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
                buffer_append(found, address(tree.items[lane]), sizeof(cython.p_void))
    sort_bodies(bodies_in(found), found.count)


def query_swept_aabb(
    store: pointer[BodyStore], box: Aabb, path: Path, filter: pointer[Filter], found: pointer[Buffer]
) -> None:
    """Lists the bodies whose boxes a travelling box meets, in order of id."""
    found.count = 0
    tree_cast = swept_tree_cast(box, path, filter, NULL, NULL)
    area = tree_cast_aabb(address(tree_cast))
    stack = declare(WalkStack)
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count == 0:
            continue
        walk = walk_from_root(tree, area, address(stack))
        while (lane := next_lane(address(walk))) >= 0:
            if tree_cast_bound(address(tree_cast), lane_aabb(tree.levels[walk.level], lane)) > path.length:
                continue
            if walk.level > 0:
                if may_pass_under(filter, tree, walk.level, lane):
                    enter_lane(address(walk), lane)
            elif passes(filter, tree.items[lane]):
                buffer_append(found, address(tree.items[lane]), sizeof(cython.p_void))
    sort_bodies(bodies_in(found), found.count)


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
    direction = path.direction
    inverse = Vec(inverse_of(direction.x), inverse_of(direction.y))
    return TreeCast(True, aabb_grown(box, TOLERANCE), direction, inverse, path.length, filter, visit, query)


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
    reach = tree_cast_aabb(tree_cast)
    met: cython.uint = overlapping_lanes(address(tree.levels[level][node]), address(reach))
    nearby = declare(SortedLanes)
    count: cython.int = 0
    while met:
        child: cython.int = 8 * node + lowest_bit(met)
        met &= met - 1
        bound = tree_cast_bound(tree_cast, lane_aabb(tree.levels[level], child))
        if bound <= tree_cast.limit:
            if level > 0:
                prefetch(address(tree.levels[level - 1][child]))
            else:
                prefetch(tree.items[child])
            place: cython.int = count
            while place > 0 and nearby.bounds[place - 1] > bound:
                nearby.bounds[place] = nearby.bounds[place - 1]
                nearby.lanes[place] = nearby.lanes[place - 1]
                place -= 1
            nearby.bounds[place] = bound
            nearby.lanes[place] = child
            count += 1
    for place in range(count):
        if nearby.bounds[place] > tree_cast.limit:
            return
        if level > 0:
            tree_cast_under(tree, level - 1, nearby.lanes[place], tree_cast)
        elif passes(tree_cast.filter, tree.items[nearby.lanes[place]]):
            tree_cast.visit(tree_cast, tree.items[nearby.lanes[place]])


def tree_cast_aabb(tree_cast: pointer[TreeCast]) -> FloatBox:
    """Always finite, so that it never meets an unused lane."""
    if tree_cast.travels:
        return float_box(aabb_swept(tree_cast.box, scaled(tree_cast.direction, tree_cast.limit)))
    return float_box(aabb_grown(tree_cast.box, min(tree_cast.limit, 1e30)))


def tree_cast_bound(tree_cast: pointer[TreeCast], rect: Aabb) -> float:
    """How far the cast travels, or looks, before it meets a box. For one that travels, this is the slab test."""
    near = sub(rect.low, tree_cast.box.high)
    far = sub(rect.high, tree_cast.box.low)
    if not tree_cast.travels:
        return corner_gap(max(near.x, -far.x), max(near.y, -far.y))
    near = Vec(near.x * tree_cast.inverse.x, near.y * tree_cast.inverse.y)
    far = Vec(far.x * tree_cast.inverse.x, far.y * tree_cast.inverse.y)
    enter = max(min(near.x, far.x), min(near.y, far.y))
    return enter if enter <= min(max(near.x, far.x), max(near.y, far.y)) else INFINITY
