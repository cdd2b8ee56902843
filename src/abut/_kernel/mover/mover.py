"""One mover among a world's blockers: which are near, and how it gets to a place without sinking into them."""

from __future__ import annotations

import cython
from cython import NULL, address, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import INFINITY, MAX_CORRECTION, PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Path,
    Vec,
    aabb_around,
    aabb_contains,
    aabb_grown,
    aabb_swept,
    aabbs_overlap,
    add,
    clamped,
    mul_add,
    norm,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.broadphase.body_store import BodyStore, tree_of
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    bodies_in,
    first_stretch,
    query_aabb,
    query_swept_aabb,
    sort_bodies,
)
from cython.cimports.abut._kernel.broadphase.wide_node import lane_aabb
from cython.cimports.abut._kernel.cast.rotation_cast import cast_rotation
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit
from cython.cimports.abut._kernel.mover.mover import Mover
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration, find_penetration
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, solid_obstacles
from cython.cimports.abut._kernel.shape.piece import gap_along
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb, relative_to
from cython.cimports.libc.math import fmod


def mover_open(mover: pointer[Mover], store: pointer[BodyStore], body: pointer[Body]) -> None:
    """The store's index must be prepared."""
    mover.store = store
    mover.shape = body.shape
    mover.filter = Filter(body, body.collides_with, False, True, True, NULL, 0)
    mover.settings = NULL
    mover.cached_aabb = Aabb(Vec(INFINITY, INFINITY), Vec(-INFINITY, -INFINITY))
    buffer_open(address(mover.candidates))
    buffer_open(address(mover.selected))
    buffer_open(address(mover.hits))


def mover_failed(mover: pointer[Mover]) -> bool:
    """Whether memory ran out on the way, so that its outcome must be thrown away."""
    return mover.candidates.failed or mover.selected.failed or mover.hits.failed


def mover_close(mover: pointer[Mover]) -> None:
    buffer_close(address(mover.candidates))
    buffer_close(address(mover.selected))
    buffer_close(address(mover.hits))


def ignore_bodies(mover: pointer[Mover], bodies: pointer[Buffer]) -> None:
    """In place of those ignored so far. The list must stay as it is while it is in use."""
    if bodies.count > 0 or mover.filter.ignored_count > 0:
        sort_bodies(bodies_in(bodies), bodies.count)
        mover.filter.ignored = bodies_in(bodies)
        mover.filter.ignored_count = bodies.count
        mover.cached_aabb.low.x = INFINITY


def cache_candidates(mover: pointer[Mover], area: Aabb) -> None:
    """Asks the index once for an area, so that the legs within it need not."""
    if not aabb_contains(mover.cached_aabb, area):
        mover.cached_aabb = area
        query_aabb(mover.store, area, address(mover.filter), address(mover.candidates))


def select_obstacles(mover: pointer[Mover], area: Aabb) -> None:
    area = aabb_grown(area, 2 * MAX_CORRECTION)
    cache_candidates(mover, area)
    mover.selected.count = 0
    for index in range(mover.candidates.count):
        body = bodies_in(address(mover.candidates))[index]
        if aabbs_overlap(area, lane_aabb(tree_of(mover.store, body.tree).levels[0], body.lane)):
            buffer_append(address(mover.selected), address(body), sizeof(cython.p_void))
    use_selected(mover)


def use_selected(mover: pointer[Mover]) -> None:
    bodies = bodies_in(address(mover.selected))
    dropped = mover.filter.ignored
    mover.obstacles = Obstacles(bodies, mover.selected.count, True, dropped, mover.filter.ignored_count, NULL)


def select_nearby(mover: pointer[Mover], margin: float) -> None:
    select_obstacles(mover, aabb_grown(frame_aabb(address(mover.shape)), margin))


def cast_ahead(mover: pointer[Mover], path: Path, sweep: pointer[ShapeCast]) -> bool:
    """Chooses the obstacles on a path, and finds the first. A long path is searched in growing stretches."""
    bounds = frame_aabb(address(mover.shape))
    reach = first_stretch(bounds)
    if path.length <= reach:
        select_obstacles(mover, aabb_swept(bounds, scaled(path.direction, path.length)))
        return first_hit(address(mover.shape), address(mover.obstacles), path, sweep)
    while True:
        stretch = Path(path.direction, min(reach, path.length))
        query_swept_aabb(
            mover.store, aabb_grown(bounds, 2 * MAX_CORRECTION), stretch, address(mover.filter), address(mover.selected)
        )
        use_selected(mover)
        was_hit = first_hit(address(mover.shape), address(mover.obstacles), path, sweep)
        if min(sweep.hit.distance, path.length) <= reach:
            return was_hit
        reach *= 8


def overlaps_solid(mover: pointer[Mover]) -> bool:
    """Among the selected obstacles. One-way blockers are not solid."""
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if not body.is_one_way and shapes_overlap(address(mover.shape), address(body.shape)):
            return True
    return False


def is_blocked(mover: pointer[Mover]) -> bool:
    select_nearby(mover, 0)
    return overlaps_solid(mover)


def push_clear(mover: pointer[Mover], limit: float, also_solid: pointer[Buffer]) -> bool:
    """Pushes the mover out of solid blockers, and the listed one-way ones. If that fails, it stays."""
    select_nearby(mover, limit)
    solids = solid_obstacles(mover.obstacles.bodies, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if not body.is_one_way or (also_solid != NULL and is_listed(also_solid, body)):
            solids.bodies[solids.count] = body
            solids.count += 1
    mover.obstacles = solids
    push = Vec(0, 0)
    if not depenetrate(address(mover.shape), address(solids), limit + PRUNE_MARGIN, address(push)):
        return False
    return commit_position(mover, add(mover.shape.pose.position, push))


def is_listed(bodies: pointer[Buffer], body: pointer[Body]) -> bool:
    index: cython.Py_ssize_t = 0
    while index < bodies.count and bodies_in(bodies)[index] != body:
        index += 1
    return index < bodies.count


def commit_position(mover: pointer[Mover], position: Vec) -> bool:
    """Goes to a place among the selected obstacles, and lifts out the depth that a long slide has crept in by.

    The rounded position is what is checked. If it is Overlapping after all, the mover stays, and this is False.
    """
    before = mover.shape.pose.position
    mover.shape.pose.position = position
    penetration = declare(Penetration)
    if not find_penetration(address(mover.shape), Vec(0, 0), address(mover.obstacles), 0, address(penetration)):
        return True
    # A lift that would undo the move, as in a very narrow wedge, is made only if it must be.
    correct_penetration(mover, clamped(norm(sub(position, before)) / 2, 4 * TOLERANCE, MAX_CORRECTION))
    if overlaps_solid(mover):
        correct_penetration(mover, MAX_CORRECTION)
        if overlaps_solid(mover):
            mover.shape.pose.position = before
            return False
    return True


def correct_penetration(mover: pointer[Mover], limit: float) -> None:
    lift = Vec(0, 0)
    if depenetrate(address(mover.shape), address(mover.obstacles), limit, address(lift)):
        mover.shape.pose.position = add(mover.shape.pose.position, lift)


def commit_hit_position(mover: pointer[Mover], sweep: pointer[ShapeCast]) -> bool:
    """For a resolved hit. Against an upright side it rounds so that whole numbers stay whole."""
    hit = address(sweep.hit)
    if hit.distance == 0:
        return True
    position = mul_add(mover.shape.pose.position, sweep.path.direction, hit.distance)
    if hit.normal.x == 0 or hit.normal.y == 0:
        sweep.pair.a.pose.position = Vec(0, 0)
        sweep.pair.b.pose.position = sub(hit.body.shape.pose.position, position)
        gap = gap_along(address(sweep.pair.a), address(sweep.pair.b), hit.normal)
        if abs(gap) < PRUNE_MARGIN:
            position = mul_add(position, hit.normal, -gap)
    return commit_position(mover, position)


def free_rotation(mover: pointer[Mover], angle: float, degrees: float) -> float:
    """How much of a turn from `angle` the blockers allow."""
    centered = relative_to(address(mover.shape), mover.shape.pose.position)
    bounds = frame_aabb(address(centered))
    reach = norm(Vec(max(-bounds.low.x, bounds.high.x), max(-bounds.low.y, bounds.high.y)))
    select_obstacles(mover, aabb_around(mover.shape.pose.position, Vec(reach, reach)))
    if degrees == 0 or overlaps_solid(mover):
        return 0
    turned = cast_rotation(address(mover.shape), address(mover.obstacles), fmod(angle, 360), degrees)
    mover.shape.pose.rotation = rotation_of(angle + turned)
    return 0 if overlaps_solid(mover) else turned
