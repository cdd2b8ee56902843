"""The seams between flush colliders, for a point, or a needle that goes point first.

A mover with no width across its path can follow a seam and sink into neither side. So its tip is swept twice, a hair to
each hand. It is in a seam from the first place at which both of those tips are inside solids.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    add,
    clamped,
    dot,
    mul_add,
    negated,
    perpendicular,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.cast.cast_hit import no_hit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, sweep_obstacles
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.shape.body import Body, Obstacles
from cython.cimports.abut._kernel.shape.piece import support, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    CONVEX,
    DISC,
    Geometry,
    PosedShape,
    is_sharp,
    point_shape,
    relative_to,
)

# World units. Colliders are flush if their gap is within TOLERANCE, so a tip this far aside is Overlapping one.
TIP_OFFSET = declare(cython.double, 2.5 * TOLERANCE)


def fits_in_seams(moving: pointer[PosedShape], direction: Vec) -> bool:
    geometry = moving.geometry
    is_needle: bint = geometry.shape_type == CONVEX and geometry.point_count == 2
    if not ((is_needle or geometry.shape_type == DISC or geometry.shape_type == BOX) and is_sharp(moving)):
        return False
    centered, across = relative_to(moving, moving.pose.position), perpendicular(direction)
    piece = whole_piece(address(centered))
    return support(address(piece), across) + support(address(piece), negated(across)) <= 2 * TOLERANCE


def sweep_seams(moving: pointer[PosedShape], obstacles: pointer[Obstacles], sweep: pointer[ShapeCast]) -> None:
    """Puts the mouth of a seam in place of the sweep's hit, if it comes earlier. The mover `fits_in_seams`.

    Each round goes on to where the later of the two tips enters a solid, so the rounds end with the path.
    """
    centered, direction = relative_to(moving, moving.pose.position), sweep.path.direction
    piece, across = whole_piece(address(centered)), perpendicular(direction)
    tip = mul_add(scaled(direction, support(address(piece), direction)), across, support(address(piece), across))
    length = min(sweep.path.length, sweep.hit.distance)
    left, right = declare(ShapeCast), declare(ShapeCast)
    gone: float = 0.0
    while gone < length:
        start, rest = add(moving.pose.position, mul_add(tip, direction, gone)), Path(direction, length - gone)
        sweep_tip(mul_add(start, across, -TIP_OFFSET), obstacles, rest, address(left))
        sweep_tip(mul_add(start, across, TIP_OFFSET), obstacles, rest, address(right))
        is_left_later: bint = left.hit.distance >= right.hit.distance
        later = address(left) if is_left_later else address(right)
        if later.hit.distance == INFINITY or later.hit.body == NULL:
            return
        aside = scaled(across, -TIP_OFFSET if is_left_later else TIP_OFFSET)
        beyond = mul_add(start, direction, later.hit.distance + MAX_CORRECTION)
        other = right.hit.body if is_left_later else left.hit.body
        if holds_tip(later.hit.body, add(beyond, aside)) and is_in_solid(obstacles, other, sub(beyond, aside)):
            distance = gone + later.hit.distance
            if later.hit.normal_is_final:  # the side is flat, so this is where the mover itself meets it
                distance += clamped(dot(aside, later.hit.normal) / dot(direction, later.hit.normal), -1e-3, 1e-3)
            if distance < sweep.hit.distance:
                sweep.hit, sweep.pair.a, sweep.pair.b = later.hit, piece, later.pair.b
                sweep.hit.distance = sweep.hit.overlap_distance = max(distance, 0.0)
                sweep.pair.b.pose.position = sub(later.hit.body.shape.pose.position, moving.pose.position)
            return
        gone += later.hit.distance + MAX_CORRECTION


def sweep_tip(start: Vec, obstacles: pointer[Obstacles], path: Path, sweep: pointer[ShapeCast]) -> None:
    """A tip that starts inside a solid has a hit behind its start, with no body."""
    if is_in_solid(obstacles, NULL, start):
        sweep.hit = no_hit()
        sweep.hit.distance = -1
        return
    geometry = declare(Geometry)
    tip = point_shape(address(geometry), start)
    sweep_obstacles(address(tip), obstacles, path, sweep)


def is_in_solid(obstacles: pointer[Obstacles], entered: pointer[Body], point: Vec) -> bool:
    """A one-way blocker counts only if it is the one `entered` by its solid side."""
    for index in range(obstacles.count):
        body = obstacles.bodies[index]
        if (body == entered or not (obstacles.heed_one_way and body.is_one_way)) and holds_tip(body, point):
            return True
    return False


def holds_tip(body: pointer[Body], point: Vec) -> bool:
    geometry = declare(Geometry)
    tip = point_shape(address(geometry), point)
    return shapes_overlap(address(tip), address(body.shape))
