"""One shape swept through a world. The index must be prepared."""

from __future__ import annotations

from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import GROUND_PROBE, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Path, aabb_grown, aabb_half, norm
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    TreeCast,
    listed_obstacles,
    query_aabb,
    query_swept_aabb,
    run_tree_cast,
    swept_tree_cast,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.shape_cast import (
    CLEAR_START,
    ShapeCast,
    first_hit,
    resolve_normal,
    sweep_one_way,
)
from cython.cimports.abut._kernel.cast.tile_seams import fits_in_seams, sweep_seams
from cython.cimports.abut._kernel.penetration.contact import cast_shape
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, lone_obstacle
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, frame_aabb, world_radius
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.abut._kernel.world.hit_order import hits_in, order_ties, sort_hits, starts_overlapping
from cython.cimports.abut._kernel.world.sweep_queries import WorldSweep, is_one_way_blocker


def sweep_hits(
    store: pointer[BodyStore],
    moving: pointer[PosedShape],
    path: Path,
    filter: pointer[Filter],
    one_way: bint,
    first_only: bint,
    hits: pointer[Buffer],
) -> None:
    """Lists the hits in order. With `first_only`, later ones may be missing."""
    sweep = WorldSweep(store, filter, one_way, moving, path, hits)
    tree_cast = swept_tree_cast(frame_aabb(moving), path, filter, visit_for_every_hit, address(sweep))
    if first_only:
        tree_cast.visit = visit_for_first_hit
    hits.count = 0
    run_tree_cast(store, address(tree_cast))
    if fits_in_seams(moving, path.direction):
        add_seam_hit(address(sweep), tree_cast.limit)
    if hits.count > 1:
        sort_hits(hits)
        order_ties(hits)
    if hits.count > 0 and not hits_in(hits).normal_is_final:
        heed_neighbours(address(sweep), hits_in(hits))


def visit_for_every_hit(tree_cast: pointer[TreeCast], body: pointer[Body]) -> None:
    sweep = cast(pointer[WorldSweep], tree_cast.query)
    hit = hit_in_world(sweep, body)
    if hit.body != NULL:
        buffer_append(sweep.hits, address(hit), sizeof(CastHit))


def visit_for_first_hit(tree_cast: pointer[TreeCast], body: pointer[Body]) -> None:
    """Of the bodies that the mover starts in, the one with the lowest id leads all hits. It is then kept alone."""
    sweep = cast(pointer[WorldSweep], tree_cast.query)
    hits = sweep.hits
    has_sunk: bint = hits.count > 0 and starts_overlapping(hits_in(hits))
    if has_sunk and hits_in(hits).body.id < body.id:
        return
    hit = hit_in_world(sweep, body)
    if hit.body == NULL:
        return
    if starts_overlapping(address(hit)):
        hits.count = 0
    elif has_sunk:
        return
    buffer_append(hits, address(hit), sizeof(CastHit))
    tree_cast.limit = min(tree_cast.limit, hit.distance + MAX_CORRECTION)  # far more than any run of near ties


def hit_in_world(sweep: pointer[WorldSweep], body: pointer[Body]) -> CastHit:
    if sweep.one_way and is_one_way_blocker(body):
        return one_way_hit_in_world(sweep, body)
    return cast_shape(sweep.moving, body, sweep.path)


def one_way_hit_in_world(sweep: pointer[WorldSweep], body: pointer[Body]) -> CastHit:
    """The blockers that the mover may be at as it meets the body tell which corners are seams, and which are stairs."""
    blockers = sweep.filter[0]
    blockers.blockers_only = True
    found = declare(Buffer)
    buffer_open(address(found))
    reach = 2 * (norm(aabb_half(frame_aabb(sweep.moving))) + MAX_CORRECTION)
    query_aabb(sweep.store, aabb_grown(frame_aabb(address(body.shape)), reach), address(blockers), address(found))
    neighbours = obstacles_among(sweep, address(found))
    hit = one_way_hit(sweep.moving, address(neighbours), body, sweep.path)
    buffer_close(address(found))
    return hit


def one_way_hit(
    moving: pointer[PosedShape], neighbours: pointer[Obstacles], body: pointer[Body], path: Path
) -> CastHit:
    """Where a one-way blocker would stop a move, from any start. The hit is resolved."""
    sweep = declare(ShapeCast)
    sweep.path, sweep.start, sweep.hit = path, CLEAR_START, no_hit()
    if path.length > 0:
        sweep_one_way(moving, neighbours, body, address(sweep))
    if neighbours.count > 1 and fits_in_seams(moving, path.direction):
        seam = sweep
        sweep_seams(moving, neighbours, address(seam))
        if seam.hit.body == body and is_well_before(address(seam.hit), address(sweep.hit)):
            resolve_normal(moving, neighbours, address(seam))
            return seam.hit
    if sweep.hit.body != NULL:
        alone = lone_obstacle(address(body))
        resolve_normal(moving, address(alone), address(sweep))
    return sweep.hit


def is_well_before(seam_hit: pointer[CastHit], hit: pointer[CastHit]) -> bool:
    """A plain hit on a side is also found as the mouth of a seam, but less exactly."""
    return seam_hit.distance < hit.distance - MAX_CORRECTION


def add_seam_hit(sweep: pointer[WorldSweep], reach: float) -> None:
    """The mouth of the first seam on the path is a hit on one of its sides, unless that body has an earlier one."""
    found, seam = declare(Buffer), declare(ShapeCast)
    obstacles = obstacles_on_way(sweep, reach, address(found))
    seam.path, seam.hit = sweep.path, no_hit()
    if obstacles.count > 1:
        sweep_seams(sweep.moving, address(obstacles), address(seam))
    if seam.hit.body != NULL:
        resolve_normal(sweep.moving, address(obstacles), address(seam))
        keep_earlier_hit(sweep.hits, address(seam.hit))
    buffer_close(address(found))


def keep_earlier_hit(hits: pointer[Buffer], hit: pointer[CastHit]) -> None:
    """Adds a hit to a list that has at most one on each body."""
    for index in range(hits.count):
        known = address(hits_in(hits)[index])
        if known.body == hit.body:
            if is_well_before(hit, known):
                known[0] = hit[0]
            return
    buffer_append(hits, hit, sizeof(CastHit))


def heed_neighbours(sweep: pointer[WorldSweep], hit: pointer[CastHit]) -> None:
    """Where corner meets corner, only the neighbours can tell which side of the body is surface."""
    moving = sweep.moving
    if world_radius(moving) + world_radius(address(hit.body.shape)) > TOLERANCE:
        return
    found, among = declare(Buffer), declare(ShapeCast)
    obstacles = obstacles_on_way(sweep, hit.distance, address(found))
    if first_hit(moving, address(obstacles), sweep.path, address(among)) and among.hit.body == hit.body:
        resolve_normal(moving, address(obstacles), address(among))
        hit.normal = among.hit.normal
    buffer_close(address(found))


def obstacles_on_way(sweep: pointer[WorldSweep], reach: float, found: pointer[Buffer]) -> Obstacles:
    """All that a hit within `reach` could depend on. It opens the buffer, which the caller closes."""
    buffer_open(found)
    way = Path(sweep.path.direction, min(reach, sweep.path.length) + 2 * MAX_CORRECTION)
    query_swept_aabb(sweep.store, aabb_grown(frame_aabb(sweep.moving), GROUND_PROBE), way, sweep.filter, found)
    return obstacles_among(sweep, found)


def obstacles_among(sweep: pointer[WorldSweep], found: pointer[Buffer]) -> Obstacles:
    sweep.hits.failed = sweep.hits.failed or found.failed
    obstacles = listed_obstacles(found)
    obstacles.heed_one_way = sweep.one_way
    return obstacles
