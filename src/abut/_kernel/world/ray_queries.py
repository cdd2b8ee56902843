"""Rays through a world. The index must be prepared.

Hits are ordered by the fractions that a caller sees, which two distances may share, and then by id.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.threads import RAYS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.vec import Aabb, Path, Vec, path_of, share_of, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    TreeCast,
    bodies_in,
    query_swept_aabb,
    run_tree_cast,
    swept_tree_cast,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.ray_cast import cast_ray, resolve_ray_normal
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.abut._kernel.world.hit_order import is_nearer, sort_hits
from cython.cimports.abut._kernel.world.ray_queries import RayBatch, RayQuery


def first_ray_hit(store: pointer[BodyStore], start: Vec, path: Path, filter: pointer[Filter]) -> CastHit:
    """Its normal is not resolved."""
    query = RayQuery(start, path, no_hit())
    tree_cast = swept_tree_cast(Aabb(start, start), path, filter, visit_ray_body, address(query))
    run_tree_cast(store, address(tree_cast))
    return query.hit


def visit_ray_body(tree_cast: pointer[TreeCast], body: pointer[Body]) -> None:
    query = cast(pointer[RayQuery], tree_cast.query)
    path = query.path
    hit = cast_ray(body, query.start, path, tree_cast.limit)
    if hit.body == NULL:
        return
    if is_nearer(share_of(path, hit.distance), body, share_of(path, query.hit.distance), query.hit.body):
        query.hit = hit
        tree_cast.limit = min(hit.distance * (1 + 1e-15), path.length)  # all that rounds to its fraction


def cast_rays(context: cython.p_void) -> None:
    """Fills the results of a `RayBatch`."""
    batch = cast(pointer[RayBatch], context)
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
    """Lists resolved hits in order. Their distances are fractions of the path, as if its length were 1."""
    found = declare(Buffer)
    buffer_open(address(found))
    query_swept_aabb(store, Aabb(start, start), path, filter, address(found))
    for index in range(found.count):
        hit = cast_ray(bodies_in(address(found))[index], start, path, path.length)
        if hit.body != NULL:
            resolve_ray_normal(address(hit), start, path)
            hit.distance = share_of(path, hit.distance)
            buffer_append(hits, address(hit), sizeof(CastHit))
    hits.failed = hits.failed or found.failed
    buffer_close(address(found))
    sort_hits(hits)
