"""A world's queries: the broad phase joined to the exact tests. The index must be prepared."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.threads import RAYS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Aabb, Path, Vec, path_of, share_of, sub
from cython.cimports.abut._kernel.broadphase.body_store import BodyStore
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    TreeCast,
    bodies_in,
    first_stretch,
    query_aabb,
    query_swept_aabb,
    run_tree_cast,
    swept_tree_cast,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit, precedes
from cython.cimports.abut._kernel.cast.ray_cast import cast_ray, resolve_ray_normal
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit, resolve_normal
from cython.cimports.abut._kernel.overlap.classify import shapes_intersect
from cython.cimports.abut._kernel.overlap.distance import shapes_distance
from cython.cimports.abut._kernel.penetration.contact import cast_shape
from cython.cimports.abut._kernel.shape.body import Body, solid_obstacles
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, PosedShape, frame_aabb, point_shape
from cython.cimports.abut._kernel.world.world_queries import NearestQuery, RayBatch, RayQuery
from cython.cimports.libc.stdlib import qsort


def intersecting_bodies(
    store: pointer[BodyStore], shape: pointer[PosedShape], filter: pointer[Filter], found: pointer[Buffer]
) -> None:
    query_aabb(store, frame_aabb(shape), filter, found)
    bodies = bodies_in(found)
    kept: cython.Py_ssize_t = 0
    for index in range(found.count):
        if shapes_intersect(shape, address(bodies[index].shape)):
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
    if distance < query.distance or (distance == query.distance and query.body != NULL and body.id < query.body.id):
        query.body = body
        query.distance = tree_cast.limit = distance


def first_ray_hit(store: pointer[BodyStore], start: Vec, path: Path, filter: pointer[Filter]) -> CastHit:
    """Its normal is not resolved."""
    query = RayQuery(start, path, no_hit())
    tree_cast = swept_tree_cast(Aabb(start, start), path, filter, visit_ray_body, address(query))
    run_tree_cast(store, address(tree_cast))
    return query.hit


def visit_ray_body(tree_cast: pointer[TreeCast], body: pointer[Body]) -> None:
    query = cast(pointer[RayQuery], tree_cast.query)
    hit = cast_ray(body, query.start, query.path, tree_cast.limit)
    if hit.body == NULL:
        return
    if query.hit.body == NULL or ray_leads(address(hit), address(query.hit), query.path):
        query.hit = hit
        tree_cast.limit = min(hit.distance * (1 + 1e-15), query.path.length)  # all that rounds to its fraction


def ray_leads(hit: pointer[CastHit], other: pointer[CastHit], path: Path) -> bool:
    """By the fractions that a caller sees, which two distances may share, and then by id."""
    fraction = share_of(path, hit.distance)
    other_fraction = share_of(path, other.distance)
    return fraction < other_fraction or (fraction == other_fraction and hit.body.id < other.body.id)


def cast_rays(batch: pointer[RayBatch]) -> None:
    run_parts(cast_some_rays, batch, parts_for(batch.count, RAYS_PER_THREAD, batch.store.threads))


def cast_some_rays(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    batch = cast(pointer[RayBatch], context)
    for index in range(part_start(batch.count, part, parts), part_start(batch.count, part + 1, parts)):
        path = path_of(sub(batch.ends[index], batch.starts[index]))
        hit = first_ray_hit(batch.store, batch.starts[index], path, batch.filter)
        batch.fractions[index] = 1 if hit.body == NULL else share_of(path, hit.distance)
        batch.ids[index] = -1 if hit.body == NULL else hit.body.id


def all_ray_hits(
    store: pointer[BodyStore], start: Vec, path: Path, filter: pointer[Filter], hits: pointer[Buffer]
) -> None:
    found = declare(Buffer)
    buffer_open(address(found))
    query_swept_aabb(store, Aabb(start, start), path, filter, address(found))
    for index in range(found.count):
        hit = cast_ray(bodies_in(address(found))[index], start, path, path.length)
        if hit.body != NULL:
            resolve_ray_normal(address(hit), start, path)
            buffer_append(hits, address(hit), sizeof(CastHit))
    hits.failed = hits.failed or found.failed
    buffer_close(address(found))
    sort_hits(hits)
    items = cast(pointer[CastHit], hits.items)
    for index in range(1, hits.count):
        place = index
        while place > 0 and ray_leads(address(items[place]), address(items[place - 1]), path):
            items[place - 1], items[place] = items[place], items[place - 1]
            place -= 1


def first_sweep_hits(
    store: pointer[BodyStore], moving: pointer[PosedShape], path: Path, filter: pointer[Filter], hits: pointer[Buffer]
) -> None:
    """Lists hits from the first on, but perhaps not all."""
    reach = first_stretch(frame_aabb(moving))
    while True:
        sweep_hits(store, moving, path, reach, filter, hits)
        if reach >= path.length or (hits.count > 0 and cast(pointer[CastHit], hits.items).distance <= reach):
            return
        reach *= 8


def sweep_hits(
    store: pointer[BodyStore],
    moving: pointer[PosedShape],
    path: Path,
    reach: float,
    filter: pointer[Filter],
    hits: pointer[Buffer],
) -> None:
    """Lists, in order, the hits on the bodies that are met within `reach`."""
    hits.count = 0
    found = declare(Buffer)
    buffer_open(address(found))
    query_swept_aabb(store, frame_aabb(moving), Path(path.direction, min(reach, path.length)), filter, address(found))
    obstacles = solid_obstacles(bodies_in(address(found)), found.count)
    for index in range(obstacles.count):
        hit = cast_shape(moving, obstacles.bodies[index], path)
        if hit.body != NULL:
            buffer_append(hits, address(hit), sizeof(CastHit))
    sort_hits(hits)
    order_ties(hits)
    first = cast(pointer[CastHit], hits.items)
    if hits.count > 0 and not first.normal_is_final:
        # At a corner, only the neighbours can tell which side of the first body is surface.
        sweep = declare(ShapeCast)
        if first_hit(moving, address(obstacles), path, address(sweep)) and sweep.hit.body == first.body:
            resolve_normal(moving, address(obstacles), address(sweep))
            first.normal = sweep.hit.normal
    hits.failed = hits.failed or found.failed
    buffer_close(address(found))


def sort_hits(hits: pointer[Buffer]) -> None:
    qsort(hits.items, hits.count, sizeof(CastHit), compare_hits)


def compare_hits(a: cython.p_const_void, b: cython.p_const_void) -> cython.int:
    first = cast(pointer[CastHit], a)
    second = cast(pointer[CastHit], b)
    if first.distance != second.distance:
        return -1 if first.distance < second.distance else 1
    return first.body.slot - second.body.slot


def order_ties(hits: pointer[Buffer]) -> None:
    """Among sorted hits that are at one distance but for rounding: first penetrated first, then by id."""
    items = cast(pointer[CastHit], hits.items)
    for index in range(1, hits.count):
        hit = items[index]
        place = index
        while place > 0 and leads(address(hit), address(items[place - 1])):
            items[place] = items[place - 1]
            place -= 1
        items[place] = hit
    for index in range(1, hits.count):
        items[index].distance = max(items[index].distance, items[index - 1].distance)


def leads(hit: pointer[CastHit], other: pointer[CastHit]) -> bool:
    if precedes(hit.distance, hit.overlap_distance, other):
        return True
    return hit.body.id < other.body.id and not precedes(other.distance, other.overlap_distance, hit)
