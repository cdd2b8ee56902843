"""What a world has at a place, or nearest to it. The index must be prepared."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, OVERLAPPING
from cython.cimports.abut._kernel.base.vec import Aabb, Vec
from cython.cimports.abut._kernel.broadphase.body_store import BodyStore
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, TreeCast, bodies_in, query_aabb, run_tree_cast
from cython.cimports.abut._kernel.overlap.classify import shapes_intersect, shapes_overlap
from cython.cimports.abut._kernel.overlap.distance import shapes_distance
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, PosedShape, frame_aabb, point_shape
from cython.cimports.abut._kernel.world.hit_order import is_nearer
from cython.cimports.abut._kernel.world.place_queries import NearestQuery


def intersecting_bodies(
    store: pointer[BodyStore],
    shape: pointer[PosedShape],
    min_kind: cython.int,
    filter: pointer[Filter],
    found: pointer[Buffer],
) -> None:
    """Lists, in order of id, the bodies that are at least TOUCHING a shape, or else those OVERLAPPING it."""
    query_aabb(store, frame_aabb(shape), filter, found)
    bodies = bodies_in(found)
    kept: cython.Py_ssize_t = 0
    for index in range(found.count):
        other = address(bodies[index].shape)
        if shapes_overlap(shape, other) if min_kind == OVERLAPPING else shapes_intersect(shape, other):
            bodies[kept] = bodies[index]
            kept += 1
    found.count = kept


def nearest_body(store: pointer[BodyStore], point: Vec, limit: float, filter: pointer[Filter]) -> NearestQuery:
    geometry = declare(Geometry)
    shape = point_shape(address(geometry), point)
    query = NearestQuery(address(shape), NULL, INFINITY)
    tree_cast = TreeCast(False, Aabb(point, point), Vec(0, 0), Vec(0, 0), limit, filter, visit_nearest, address(query))
    run_tree_cast(store, address(tree_cast))
    return query


def visit_nearest(tree_cast: pointer[TreeCast], body: pointer[Body]) -> None:
    query = cast(pointer[NearestQuery], tree_cast.query)
    distance = shapes_distance(query.point, address(body.shape), tree_cast.limit)
    if distance < INFINITY and is_nearer(distance, body, query.distance, query.body):
        query.body = body
        query.distance = tree_cast.limit = distance
