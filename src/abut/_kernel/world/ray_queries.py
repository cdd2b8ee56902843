"""One ray through a world. The index must be prepared.

Hits are ordered by the fractions that a caller sees, which two distances may share, and then by id.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, mul_add, path_of, share_of, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    TreeCast,
    bodies_in,
    query_swept_aabb,
    run_tree_cast,
    swept_tree_cast,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.ray_cast import hits_target, resolve_ray_normal
from cython.cimports.abut._kernel.cast.ray_target import RayTarget, aim_at
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, point_shape
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.abut._kernel.world.hit_order import is_nearer, sort_hits
from cython.cimports.abut._kernel.world.ray_queries import RayQuery
from cython.cimports.abut._kernel.world.sweep_queries import WorldSweep, is_one_way_blocker, one_way_hit_in_world


def start_ray_query(
    query: pointer[RayQuery],
    store: pointer[BodyStore],
    filter: pointer[Filter],
    one_way: bint,
    start: pointer[Vec],
    end: pointer[Vec],
) -> None:
    query.store, query.filter, query.one_way, query.failed = store, filter, one_way, False
    query.start, query.path, query.hit.body = start[0], path_of(sub(end[0], start[0])), NULL


def find_first_ray_hit(query: pointer[RayQuery]) -> None:
    tree_cast = swept_tree_cast(Aabb(query.start, query.start), query.path, query.filter, visit_ray_body, query)
    run_tree_cast(query.store, address(tree_cast))
    resolve_first_ray_hit(query)


def visit_ray_body(tree_cast: pointer[TreeCast], body: pointer[Body]) -> None:
    query, target = cast(pointer[RayQuery], tree_cast.query), declare(RayTarget)
    aim_at(address(target), body, address(query.start))
    try_target(query, address(target), address(tree_cast.limit))


def try_target(query: pointer[RayQuery], target: pointer[RayTarget], limit: cython.p_double) -> None:
    """Keeps the hit if it is the first so far, and lowers the limit to it."""
    hit, first, path = declare(CastHit), address(query.hit), address(query.path)
    if not ray_meets(query, target, limit[0], address(hit)):
        return
    share = share_of(path[0], hit.distance) if first.body != NULL else 0.0
    if first.body == NULL or is_nearer(share, hit.body, share_of(path[0], first.distance), first.body):
        first.body, first.distance = target.body, hit.distance
        first.normal, first.normal_is_final = hit.normal, hit.normal_is_final
        limit[0] = min(hit.distance * (1 + 1e-15), path.length)  # all that rounds to its fraction


def ray_meets(query: pointer[RayQuery], target: pointer[RayTarget], limit: float, hit: pointer[CastHit]) -> bool:
    if query.one_way and is_one_way_blocker(target.body):
        return stops_ray(query, target.body, hit)
    return hits_target(target, address(query.path), limit, hit)


def stops_ray(query: pointer[RayQuery], body: pointer[Body], hit: pointer[CastHit]) -> bool:
    """To a one-way blocker, the ray is a point that moves."""
    geometry = declare(Geometry)
    tip = point_shape(address(geometry), query.start)
    hits = declare(Buffer)
    buffer_open(address(hits))
    sweep = WorldSweep(query.store, query.filter, True, address(tip), query.path, address(hits))
    hit[0] = one_way_hit_in_world(address(sweep), body)
    hit.normal_is_final = True
    query.failed = query.failed or hits.failed
    return hit.body is not NULL


def resolve_first_ray_hit(query: pointer[RayQuery]) -> None:
    hit = address(query.hit)
    if hit.body != NULL and hit.normal_is_final:
        hit.point = mul_add(query.start, query.path.direction, hit.distance)
    elif hit.body != NULL:
        resolve_ray_normal(hit, query.start, query.path)


def all_ray_hits(query: pointer[RayQuery], hits: pointer[Buffer]) -> None:
    """Lists resolved hits in order. Their distances are fractions of the path, as if its length were 1."""
    start, path, target = query.start, query.path, declare(RayTarget)
    found = declare(Buffer)
    buffer_open(address(found))
    query_swept_aabb(query.store, Aabb(start, start), path, query.filter, address(found))
    for index in range(found.count):
        hit = no_hit()
        aim_at(address(target), bodies_in(address(found))[index], address(start))
        if ray_meets(query, address(target), path.length, address(hit)):
            resolve_ray_normal(address(hit), start, path)
            hit.distance = share_of(path, hit.distance)
            buffer_append(hits, address(hit), sizeof(CastHit))
    hits.failed = hits.failed or found.failed or query.failed
    buffer_close(address(found))
    sort_hits(hits)
