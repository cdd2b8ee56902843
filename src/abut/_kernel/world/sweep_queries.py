"""One shape swept through a world. The index must be prepared."""

from __future__ import annotations

from cython import NULL, address, bint, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import INFINITY, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Path, aabb_grown
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    bodies_in,
    next_stretch,
    path_search,
    query_swept_aabb,
    swept_tree_cast,
    tree_cast_bound,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit, resolve_normal
from cython.cimports.abut._kernel.cast.tile_seams import fits_in_seams, sweep_seams
from cython.cimports.abut._kernel.penetration.contact import cast_shape
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, solid_obstacles
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, frame_aabb, world_radius
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.abut._kernel.world.hit_order import hits_in, order_ties, sort_hits, starts_overlapping


def first_sweep_hits(
    store: pointer[BodyStore], moving: pointer[PosedShape], path: Path, filter: pointer[Filter], hits: pointer[Buffer]
) -> None:
    """Lists hits from the first on, but perhaps not all."""
    found = declare(Buffer)
    buffer_open(address(found))
    search = path_search(store, filter, frame_aabb(moving), 0, path)
    distance = INFINITY
    while next_stretch(address(search), distance, address(found)):
        list_sweep_hits(moving, path, address(found), True, hits)
        distance = hits_in(hits).distance if hits.count > 0 else INFINITY
    buffer_close(address(found))


def sweep_hits(
    store: pointer[BodyStore],
    moving: pointer[PosedShape],
    path: Path,
    reach: float,
    filter: pointer[Filter],
    hits: pointer[Buffer],
) -> None:
    """Lists, in order, the hits on the bodies that are met within `reach`."""
    found = declare(Buffer)
    buffer_open(address(found))
    query_swept_aabb(store, frame_aabb(moving), Path(path.direction, min(reach, path.length)), filter, address(found))
    list_sweep_hits(moving, path, address(found), False, hits)
    buffer_close(address(found))


def list_sweep_hits(
    moving: pointer[PosedShape], path: Path, candidates: pointer[Buffer], first_only: bint, hits: pointer[Buffer]
) -> None:
    """Lists, in order, the hits on some bodies that are sorted by id. With `first_only`, later ones may be left out."""
    hits.count = 0
    hits.failed = hits.failed or candidates.failed
    obstacles = solid_obstacles(bodies_in(candidates), candidates.count)
    limit: float = INFINITY
    for index in range(obstacles.count):
        body = obstacles.bodies[index]
        if limit < INFINITY and boxes_meet_at(moving, body, path) > limit:
            continue
        hit = cast_shape(moving, body, path)
        if hit.body == NULL:
            continue
        buffer_append(hits, address(hit), sizeof(CastHit))
        if first_only and starts_overlapping(address(hit)):
            break
        if first_only:
            limit = min(limit, hit.distance + MAX_CORRECTION)  # far more than any run of near ties
    if obstacles.count > 1 and fits_in_seams(moving, path.direction):
        add_seam_hit(moving, path, address(obstacles), hits)
    if hits.count > 1:
        sort_hits(hits)
        order_ties(hits)
    if hits.count > 0 and not hits_in(hits).normal_is_final:
        heed_neighbours(moving, path, address(obstacles), hits_in(hits))


def add_seam_hit(moving: pointer[PosedShape], path: Path, obstacles: pointer[Obstacles], hits: pointer[Buffer]) -> None:
    """The mouth of the first seam on the path is a hit on one of its sides, unless that body has an earlier one."""
    sweep = declare(ShapeCast)
    sweep.path, sweep.hit = path, no_hit()
    sweep_seams(moving, obstacles, address(sweep))
    if sweep.hit.body == NULL:
        return
    resolve_normal(moving, obstacles, address(sweep))
    for index in range(hits.count):
        hit = address(hits_in(hits)[index])
        if hit.body == sweep.hit.body:
            if sweep.hit.distance < hit.distance:
                hit[0] = sweep.hit
            return
    buffer_append(hits, address(sweep.hit), sizeof(CastHit))


def boxes_meet_at(moving: pointer[PosedShape], body: pointer[Body], path: Path) -> float:
    """A distance before which the body cannot be hit."""
    tree_cast = swept_tree_cast(aabb_grown(frame_aabb(moving), TOLERANCE), path, NULL, NULL, NULL)
    return tree_cast_bound(address(tree_cast), frame_aabb(address(body.shape)))


def heed_neighbours(
    moving: pointer[PosedShape], path: Path, obstacles: pointer[Obstacles], hit: pointer[CastHit]
) -> None:
    """Where corner meets corner, only the neighbours can tell which side of the body is surface."""
    if world_radius(moving) + world_radius(address(hit.body.shape)) > TOLERANCE:
        return
    sweep = declare(ShapeCast)
    if first_hit(moving, obstacles, path, address(sweep)) and sweep.hit.body == hit.body:
        resolve_normal(moving, obstacles, address(sweep))
        hit.normal = sweep.hit.normal
