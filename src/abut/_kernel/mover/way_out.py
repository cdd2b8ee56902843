"""The shortest push that frees a shape from blockers, and takes it through none.

It is a cutting-plane search. The shortest push out of all the blockers is swept. If it runs into a blocker that the
shape was clear of, the plane of that hit becomes a fence, which is one more blocker to the next search. Every fence has
the start on its free side, so it rules out only pushes that pass the plane. A sweep cannot tell the sides of a blocker
that the shape overlaps, so against those a marker is swept, which is a point of the shape that is on the right side.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, add, dot, mul_add, negated, norm, path_of, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in, listed_obstacles
from cython.cimports.abut._kernel.cast.motion import core_reach
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit, resolve_normal
from cython.cimports.abut._kernel.midphase.support import extent
from cython.cimports.abut._kernel.mover.straddling import find_straddled
from cython.cimports.abut._kernel.mover.way_out import MAX_BENDS, MAX_FENCES, WayOut
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.penetration.half_plane import HalfPlane
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import BOX, PosedShape, plain_shape, relative_to, world_radius
from cython.cimports.libc.string import memset


def way_open(way: pointer[WayOut], shape: pointer[PosedShape], limit: float) -> None:
    way.shape, way.limit, way.keeps_side, way.fence_count = shape, limit, False, 0
    buffer_open(address(way.solids))
    buffer_open(address(way.clear))
    buffer_open(address(way.beside_marker))


def way_close(way: pointer[WayOut]) -> bool:
    """False if memory ran out."""
    buffer_close(address(way.solids))
    buffer_close(address(way.clear))
    buffer_close(address(way.beside_marker))
    return not (way.solids.failed or way.clear.failed or way.beside_marker.failed)


def find_way_out(way: pointer[WayOut], push: pointer[Vec]) -> bool:
    """False if there is none within the limit."""
    allowed = declare(HalfPlane)
    if not find_push(way, push):
        return False
    drop_overlapped(way)
    while True:
        if way.keeps_side:
            if not changes_side(way, push[0], address(allowed)):
                return True
        elif not enters_any(way.shape, address(way.clear), push[0], address(allowed)):
            return True
        if way.fence_count == MAX_FENCES:
            return False
        add_fence(way, allowed)
        if not find_push(way, push):
            return False


def find_push(way: pointer[WayOut], push: pointer[Vec]) -> bool:
    solids = listed_obstacles(address(way.solids))
    return depenetrate(way.shape, address(solids), way.limit + PRUNE_MARGIN, push)


def drop_overlapped(way: pointer[WayOut]) -> None:
    bodies = bodies_in(address(way.clear))
    kept: cython.Py_ssize_t = 0
    for index in range(way.clear.count):
        bodies[kept] = bodies[index]
        kept += not overlaps_body(way.shape, bodies[index])
    way.clear.count = kept


def enters_any(shape: pointer[PosedShape], bodies: pointer[Buffer], push: Vec, allowed: pointer[HalfPlane]) -> bool:
    """If so, it gives the pushes that stop short of the surface that was hit."""
    sweep = declare(ShapeCast)
    if not runs_into(shape, bodies, push, address(sweep)):
        return False
    allowed[0] = HalfPlane(sweep.hit.normal, sweep.hit.distance * dot(sweep.path.direction, sweep.hit.normal))
    return True


def changes_side(way: pointer[WayOut], push: Vec, allowed: pointer[HalfPlane]) -> bool:
    """As `enters_any`, for a shape that has changed. It never stood at the start, so it may go round a bump."""
    if enters_any(address(way.marker), address(way.beside_marker), push, allowed):
        return True
    forget_walls_behind(way, push)
    if enters_any(way.shape, address(way.clear), push, allowed) and not gets_round(way, push):
        return True
    shape, marker, obstacles = way.shape[0], way.marker, listed_obstacles(address(way.beside_marker))
    shape.pose.position, marker.pose.position = add(shape.pose.position, push), add(marker.pose.position, push)
    depth = find_straddled(address(shape), address(marker), address(obstacles), address(allowed.normal))
    if depth > 0:
        allowed.offset = dot(push, allowed.normal) + depth
    return depth > 0


def forget_walls_behind(way: pointer[WayOut], push: Vec) -> None:
    """What reaches through a wall of tiles must come back through them, even through those that it is clear of."""
    sweep, bodies = declare(ShapeCast), bodies_in(address(way.clear))
    while runs_into(way.shape, address(way.clear), push, address(sweep)):
        if dot(sub(sweep.hit.point, way.marker.pose.position), push) > 0:
            return
        kept: cython.Py_ssize_t = 0
        for index in range(way.clear.count):
            bodies[kept] = bodies[index]
            kept += bodies[index] != sweep.hit.body
        way.clear.count = kept


def runs_into(shape: pointer[PosedShape], bodies: pointer[Buffer], delta: Vec, sweep: pointer[ShapeCast]) -> bool:
    obstacles, path = listed_obstacles(bodies), path_of(delta)
    obstacles.heed_one_way = True
    if path.length == 0 or not first_hit(shape, address(obstacles), path, sweep):
        return False
    resolve_normal(shape, address(obstacles), sweep)
    return True


def gets_round(way: pointer[WayOut], push: Vec) -> bool:
    """Whether the shape reaches the end of a push if it follows each surface in its way until it is level with it."""
    shape, sweep = way.shape[0], declare(ShapeCast)
    end = add(shape.pose.position, push)
    bends: cython.int = 0
    while runs_into(address(shape), address(way.clear), sub(end, shape.pose.position), address(sweep)):
        shape.pose.position = mul_add(shape.pose.position, sweep.path.direction, sweep.hit.distance)
        rest = sub(end, shape.pose.position)
        along = mul_add(rest, sweep.hit.normal, -dot(rest, sweep.hit.normal))
        if (
            bends == MAX_BENDS
            or norm(along) < TOLERANCE
            or runs_into(address(shape), address(way.clear), along, address(sweep))
        ):
            return False
        shape.pose.position = add(shape.pose.position, along)
        bends += 1
    return True


def add_fence(way: pointer[WayOut], allowed: HalfPlane) -> None:
    normal = allowed.normal
    fence, position = address(way.fences[way.fence_count]), way.shape.pose.position
    way.fence_count += 1
    centered = relative_to(way.shape, position)
    size = 2 * (way.limit + core_reach(way.shape) + world_radius(way.shape))
    face = allowed.offset - extent(address(centered), negated(normal))
    body: pointer[Body] = address(fence.body)
    memset(body, 0, sizeof(Body))  # On no layer, it meets every part.
    body.shape = plain_shape(address(fence.geometry), BOX, Aabb(Vec(face - size, -size), Vec(face, size)), position)
    body.shape.pose.rotation = normal
    append_body(address(way.solids), body)
