"""Sweeps that turn as they go, against one body or a world. A hit's distance is measured along `path_of_motion`."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Aabb, Path, Vec, aabb_around, aabb_grown, aabb_union, path_of, unit
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    listed_obstacles,
    next_stretch,
    path_search,
    query_swept_aabb,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.motion import Motion, core_reach, moment_at
from cython.cimports.abut._kernel.cast.turning_cast import TurningCast, first_sinking, may_touch_by
from cython.cimports.abut._kernel.cast.turning_hit import resolve_turning_hit
from cython.cimports.abut._kernel.penetration.contact import cast_shape
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, lone_obstacle, on_solid_side
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, frame_aabb, world_radius
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.abut._kernel.world.hit_order import hits_in, order_ties, sort_hits, starts_overlapping
from cython.cimports.abut._kernel.world.sweep_queries import is_one_way_blocker
from cython.cimports.abut._kernel.world.turning_sweeps import ARC_STEP


def is_turning(motion: pointer[Motion]) -> bool:
    """If not, the turn moves no point of the mover, and a straight sweep gives the answer."""
    return motion.top_speed > motion.shift_speed


def path_of_motion(motion: pointer[Motion]) -> Path:
    """It is as long as any point of the mover can travel, so that hits along it are compared in world units."""
    return Path(unit(motion.delta), motion.top_speed) if is_turning(motion) else path_of(motion.delta)


def cast_turning_shape(
    moving: pointer[PosedShape], body: pointer[Body], neighbours: pointer[Obstacles], motion: pointer[Motion]
) -> CastHit:
    """As `cast_shape`. At a corner the normal heeds `neighbours`, which include the body, or may be NULL."""
    hit = cast_shape(moving, body, Path(Vec(1, 0), 0))
    query = declare(TurningCast)
    query.motion, query.depth_share = motion[0], 1
    if hit.body != NULL or not first_sinking(moving, body, address(query), 1):
        return hit
    alone = lone_obstacle(address(body))
    return resolve_turning_hit(moving, body, address(alone) if neighbours == NULL else neighbours, address(query))


def turning_sweep_hits(
    store: pointer[BodyStore],
    moving: pointer[PosedShape],
    motion: pointer[Motion],
    filter: pointer[Filter],
    one_way: bint,
    first_only: bint,
    hits: pointer[Buffer],
) -> None:
    """Lists the hits in order. With `first_only`, later ones may be left out. The index must be prepared."""
    bounds = turned_aabb(moving, motion)
    path = path_of(motion.delta)
    found = declare(Buffer)
    buffer_open(address(found))
    if first_only:
        search = path_search(store, filter, bounds, 0, path)
        distance = INFINITY
        while next_stretch(address(search), distance, address(found)):
            list_hits(moving, address(found), motion, one_way, True, hits)
            distance = hits_in(hits).distance / motion.top_speed * path.length if hits.count > 0 else INFINITY
    else:
        query_swept_aabb(store, bounds, path, filter, address(found))
        list_hits(moving, address(found), motion, one_way, False, hits)
    buffer_close(address(found))


def list_hits(
    moving: pointer[PosedShape],
    candidates: pointer[Buffer],
    motion: pointer[Motion],
    one_way: bint,
    first_only: bint,
    hits: pointer[Buffer],
) -> None:
    """Each body is cast against by itself and to the end, so that its hit has the same bits in every call."""
    hits.count = 0
    hits.failed = hits.failed or candidates.failed
    obstacles = listed_obstacles(candidates)
    limit: float = 1.0
    for index in range(obstacles.count):
        body = obstacles.bodies[index]
        if not may_touch_by(moving, address(body.shape), motion, limit):
            continue
        hit = cast_turning_shape(moving, body, NULL, motion)
        if hit.body != NULL and not (one_way and lets_through(address(hit))):
            buffer_append(hits, address(hit), sizeof(CastHit))
            if first_only:
                limit = min(limit, (hit.distance + TOLERANCE) / motion.top_speed)
    sort_hits(hits)
    order_ties(hits)
    first = hits_in(hits)
    if hits.count > 0 and not first.normal_is_final:
        first.normal = cast_turning_shape(moving, first.body, address(obstacles), motion).normal


def lets_through(hit: pointer[CastHit]) -> bool:
    """Whether a hit is on a one-way blocker that the mover starts in, or meets on a side that is not solid."""
    return is_one_way_blocker(hit.body) and (starts_overlapping(hit) or not on_solid_side(hit.body, hit.normal))


def turned_aabb(moving: pointer[PosedShape], motion: pointer[Motion]) -> Aabb:
    """A box round all that the mover covers in its turn, without its shift."""
    reach = core_reach(moving)
    if abs(motion.turn) >= 360:
        return aabb_grown(aabb_around(moving.pose.position, Vec(reach, reach)), world_radius(moving))
    steps: cython.int = cast(cython.int, abs(motion.turn) / ARC_STEP) + 1
    turned = moving[0]
    bounds = frame_aabb(moving)
    step: cython.int
    for step in range(steps):
        turned.pose.rotation = moment_at(motion, (step + 1.0) / steps).rotation
        bounds = aabb_union(bounds, frame_aabb(address(turned)))
    radians = motion.spin / steps
    return aabb_grown(bounds, reach * radians * radians / 8)  # an arc is within this of its chord
