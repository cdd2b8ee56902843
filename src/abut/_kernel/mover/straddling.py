"""A shape that falls into islands can have a wall run between them, and overlap nothing."""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import MAX_CORRECTION
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Path,
    Vec,
    mul_add,
    negated,
    path_of,
    perpendicular,
    sub,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit, resolve_normal
from cython.cimports.abut._kernel.midphase.nodes import Node, find_root
from cython.cimports.abut._kernel.midphase.support import extent_against
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.shape.body import Obstacles
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    Geometry,
    PosedShape,
    may_have_islands,
    plain_shape,
    relative_to,
    to_world,
)


def find_straddled(
    shape: pointer[PosedShape], marker: pointer[PosedShape], obstacles: pointer[Obstacles], normal: pointer[Vec]
) -> float:
    """How far a free shape reaches behind a wall that cuts it off from a marker inside it, or 0. Gives that normal.

    Such a wall hides a corner of the shape's box from the marker.
    """
    root, sweep = declare(Node), declare(ShapeCast)
    if not (may_have_islands(shape) and find_root(shape.geometry, address(root))):
        return 0
    index: cython.int
    for index in range(4):
        local = Vec(root.box.high.x if index & 1 else root.box.low.x, root.box.high.y if index & 2 else root.box.low.y)
        path = path_of(sub(to_world(address(shape.pose), local), marker.pose.position))
        if first_hit(marker, obstacles, Path(path.direction, max(path.length - MAX_CORRECTION, 0.0)), address(sweep)):
            resolve_normal(marker, obstacles, address(sweep))
            if (depth := depth_behind(shape, marker, obstacles, address(sweep.hit))) > 0:
                normal[0] = sweep.hit.normal
                return depth
    return 0


def depth_behind(
    shape: pointer[PosedShape], marker: pointer[PosedShape], obstacles: pointer[Obstacles], hit: pointer[CastHit]
) -> float:
    """0 unless the plane of the hit passes between islands, and is blocked at both sides of the shape."""
    centered, across = relative_to(shape, hit.point), perpendicular(hit.normal)
    depth = extent_against(address(centered), hit.body, negated(hit.normal))
    if depth < MAX_CORRECTION:
        return 0
    low = MAX_CORRECTION - extent_against(address(centered), hit.body, negated(across))
    high = extent_against(address(centered), hit.body, across) - MAX_CORRECTION
    geometry, plane = declare(Geometry), hit.body[0]
    line = Aabb(Vec(0, min(low, high)), Vec(0, max(low, high)))
    plane.shape = plain_shape(address(geometry), BOX, line, hit.point)
    plane.shape.pose.rotation = hit.normal
    if overlaps_body(shape, address(plane)):
        return 0
    is_shut: cython.bint = is_shut_at(marker, obstacles, mul_add(hit.point, across, low), hit.normal, depth)
    return (
        depth if is_shut and is_shut_at(marker, obstacles, mul_add(hit.point, across, high), hit.normal, depth) else 0
    )


def is_shut_at(
    marker: pointer[PosedShape], obstacles: pointer[Obstacles], point: Vec, normal: Vec, reach: float
) -> bool:
    """Whether a marker is stopped within reach of a point on a wall, which may be curved, as it goes through."""
    probe, sweep = marker[0], declare(ShapeCast)
    probe.pose.position = mul_add(point, normal, reach)
    for index in range(obstacles.count):
        if overlaps_body(address(probe), obstacles.bodies[index]):
            return True
    return first_hit(address(probe), obstacles, Path(negated(normal), 2 * reach), address(sweep))
