"""What a world has at a place, or nearest to it. The index must be prepared."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, OVERLAPPING, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    TreeCast,
    append_body,
    bodies_in,
    passes,
    point_tree_cast,
    run_tree_cast,
    sort_bodies,
)
from cython.cimports.abut._kernel.overlap.classify import classify_parts, shapes_intersect, shapes_overlap
from cython.cimports.abut._kernel.overlap.distance import shapes_distance
from cython.cimports.abut._kernel.overlap.early_out import UNSURE
from cython.cimports.abut._kernel.overlap.frame_kinds import frame_kinds
from cython.cimports.abut._kernel.shape.body import Bodies, Body
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, PosedShape, frame_aabb, is_compound, point_shape
from cython.cimports.abut._kernel.store.body_store import LAST_TREE, MOVING, BodyStore, tree_of
from cython.cimports.abut._kernel.store.fetching import fetch_body
from cython.cimports.abut._kernel.tree.tree_walk import WalkStack, enter_lane, next_lane, walk_from_root
from cython.cimports.abut._kernel.tree.wide_node import float_box
from cython.cimports.abut._kernel.world.hit_order import is_nearer
from cython.cimports.abut._kernel.world.place_queries import TESTED_AT_ONCE, NearBodies, NearestQuery
from cython.cimports.abut._kernel.world.shape_culling import Culler, is_culled, open_culler


def intersecting_bodies(
    store: pointer[BodyStore],
    shape: pointer[PosedShape],
    min_kind: cython.int,
    filter: pointer[Filter],
    found: pointer[Buffer],
) -> None:
    """Lists, in order of id, the bodies that are at least TOUCHING a shape, or else those OVERLAPPING it."""
    list_bodies_near(store, shape, filter, found)
    bodies = bodies_in(found)
    passed: cython.Py_ssize_t = 0
    for index in range(found.count):
        bodies[passed] = bodies[index]
        passed += passes(filter, bodies[index])
    found.count = 0
    start: cython.Py_ssize_t = 0
    while start < passed:
        count = cast(cython.int, min(passed - start, TESTED_AT_ONCE))
        if is_compound(shape):
            keep_reaching_parts(shape, address(bodies[start]), count, min_kind, found)
        else:
            keep_reaching(shape, address(bodies[start]), count, min_kind, found)
        start += count
    sort_bodies(bodies, found.count)


def list_bodies_near(
    store: pointer[BodyStore], shape: pointer[PosedShape], filter: pointer[Filter], found: pointer[Buffer]
) -> None:
    """In no order. They are fetched from memory while the walk goes on."""
    box = float_box(frame_aabb(shape))
    culler = declare(Culler)
    open_culler(address(culler), shape)
    stack = declare(WalkStack)
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count == 0:
            continue
        walk = walk_from_root(tree, box, address(stack))
        while (lane := next_lane(address(walk))) >= 0:
            if is_culled(address(culler), address(walk), lane):
                continue
            if walk.level > 0:
                enter_lane(address(walk), lane)
            elif tree.items[lane] != filter.asker:
                fetch_body(tree.items[lane])
                append_body(found, tree.items[lane])


def keep_reaching(
    shape: pointer[PosedShape], bodies: Bodies, count: cython.int, min_kind: cython.int, found: pointer[Buffer]
) -> None:
    """Of up to TESTED_AT_ONCE bodies, adds those that reach a kind to the list, which may end where they start."""
    tests = declare(NearBodies)
    index: cython.int
    for index in range(TESTED_AT_ONCE):
        tests.askers[index], tests.bodies[index] = shape, bodies[min(index, count - 1)]
    frame_kinds(address(tests.askers[0]), address(tests.bodies[0]), TESTED_AT_ONCE, TOLERANCE, address(tests.kinds[0]))
    for index in range(count):
        body = tests.bodies[index]
        reaches: cython.bint = tests.kinds[index] >= min_kind
        if tests.kinds[index] == UNSURE:
            other = address(body.shape)
            reaches = shapes_overlap(shape, other) if min_kind == OVERLAPPING else shapes_intersect(shape, other)
        bodies_in(found)[found.count] = body
        found.count += reaches


def keep_reaching_parts(
    whole: pointer[PosedShape], bodies: Bodies, count: cython.int, min_kind: cython.int, found: pointer[Buffer]
) -> None:
    for index in range(count):
        body = bodies_in(found)[found.count] = bodies[index]
        found.count += classify_parts(whole, address(body.shape), body, min_kind - 1, min_kind) >= min_kind


def nearest_body(store: pointer[BodyStore], point: Vec, limit: float, filter: pointer[Filter]) -> NearestQuery:
    geometry = declare(Geometry)
    shape = point_shape(address(geometry), point)
    query = NearestQuery(address(shape), NULL, INFINITY)
    tree_cast = point_tree_cast(point, limit, filter, visit_nearest, address(query))
    run_tree_cast(store, address(tree_cast))
    return query


def visit_nearest(tree_cast: pointer[TreeCast], body: pointer[Body]) -> None:
    query = cast(pointer[NearestQuery], tree_cast.query)
    distance = shapes_distance(query.point, address(body.shape), tree_cast.limit)
    if distance < INFINITY and is_nearer(distance, body, query.distance, query.body):
        query.body = body
        query.distance = tree_cast.limit = distance
