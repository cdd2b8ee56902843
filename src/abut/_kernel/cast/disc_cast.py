"""A closed form for a disc that is swept at a disc or a box: its centre is a ray, and the target grows by its radius.

It agrees with `first_hit` and `resolve_normal` but for rounding, and leaves them the nearly Overlapping starts.
"""

from __future__ import annotations

import cython
from cython import NULL, address, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    add,
    clamped,
    cross,
    dot,
    inv_rotate,
    mul_add,
    norm,
    rotate,
    sub,
    unit,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.disc_cast import MAX_CLOSED_SPAN, LineEntry
from cython.cimports.abut._kernel.convex.convex_cast import half_chord
from cython.cimports.abut._kernel.convex.rounded_rect import (
    RoundedRect,
    into_rect,
    is_disc,
    is_disc_or_box,
    nearest_in_rect,
    out_of_rect,
    rounded_rect,
)
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape
from cython.cimports.libc.math import copysign


def cast_disc(moving: pointer[PosedShape], body: pointer[Body], path: Path, hit: pointer[CastHit]) -> bool:
    """Gives a resolved hit, or one with no body for a miss. False if it declines."""
    if not (is_disc(moving) and is_disc_or_box(address(body.shape))):
        return False
    disc, rect = rounded_rect(moving, moving.pose.position), rounded_rect(address(body.shape), moving.pose.position)
    radius: float = disc.radius + rect.radius
    start, direction = into_rect(address(rect), disc.center), inv_rotate(path.direction, rect.rotation)
    if radius < 4 * TOLERANCE or abs(start.x) + abs(start.y) + rect.half.x + rect.half.y + radius > MAX_CLOSED_SPAN:
        return False
    if norm(sub(start, nearest_in_rect(address(rect), start))) < radius - TOLERANCE / 2:
        return False
    # The start is outside the target that is shrunk by the tolerance, so a line that enters it behind has left it.
    sinking = enter_rounded_rect(start, direction, rect.half, radius - TOLERANCE)
    if not 0 < sinking.distance < path.length:
        hit.body = NULL
        return True
    distance = clamped(enter_rounded_rect(start, direction, rect.half, radius).distance, 0, sinking.distance)
    hit[0] = CastHit(body, distance, sinking.distance, Vec(0, 0), Vec(0, 0), True)
    place_hit(address(rect), mul_add(start, direction, distance), sinking.side, hit)
    hit.point = add(moving.pose.position, hit.point)
    return True


def enter_rounded_rect(start: Vec, direction: Vec, half: Vec, radius: float) -> LineEntry:
    """The slab test on the box round it. A line that enters that box at a corner meets the arc there, or nothing."""
    if half.x == 0 and half.y == 0:
        return enter_circle(Vec(-start.x, -start.y), direction, radius)
    outer = Vec(half.x + radius, half.y + radius)
    if abs(cross(direction, start)) >= abs(direction.y) * outer.x + abs(direction.x) * outer.y:
        return LineEntry(INFINITY, Vec(0, 0))
    facing = Vec(copysign(1, -direction.x), copysign(1, -direction.y))
    at_x: float = (facing.x * outer.x - start.x) / direction.x if direction.x != 0 else -INFINITY
    at_y: float = (facing.y * outer.y - start.y) / direction.y if direction.y != 0 else -INFINITY
    point = mul_add(start, direction, max(at_x, at_y))
    if at_x >= at_y and abs(point.y) <= half.y:
        return LineEntry(at_x, Vec(facing.x, 0))
    if at_y > at_x and abs(point.x) <= half.x:
        return LineEntry(at_y, Vec(0, facing.y))
    return enter_circle(sub(Vec(copysign(half.x, point.x), copysign(half.y, point.y)), start), direction, radius)


def enter_circle(center: Vec, direction: Vec, radius: float) -> LineEntry:
    half = half_chord(center, radius, direction)
    return LineEntry(dot(center, direction) - half if half > 0 else INFINITY, Vec(0, 0))


def place_hit(rect: pointer[RoundedRect], arrival: Vec, side: Vec, hit: pointer[CastHit]) -> None:
    """Gives a hit its normal, and its point on the target, from where the disc's centre is in the target's axes."""
    nearest = nearest_in_rect(rect, arrival)
    at_corner: cython.bint = side.x == 0 and side.y == 0
    hit.normal = rotate(unit(sub(arrival, nearest)) if at_corner else side, rect.rotation)
    hit.point = mul_add(out_of_rect(rect, nearest), hit.normal, rect.radius)
