"""Readying a body for rays from one start, and the shortcut for a box.

A shortcut answers only where a margin makes it sure, and otherwise gives False. So grazes, corners and starts are all
left to the general cast. It leaves the hit as it is for a miss.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import Aabb, Path, Vec, add, inv_rotate, sub
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.disc_cast import MAX_CLOSED_SPAN
from cython.cimports.abut._kernel.cast.pixel_walk import UNKNOWN
from cython.cimports.abut._kernel.cast.ray_target import NO_SHORTCUT, RayTarget, along_axes, cross_side, heading_in
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import BOX, DISC, PIXELS, offset_to, world_radius
from cython.cimports.libc.math import copysign

# Pixels. What the walk's fixed point can drift by across the largest mask, with room to spare.
FIXED_POINT_DRIFT = declare(cython.double, 2e-7)
# Pixels. With a wider margin, the pixels are too small beside TOLERANCE or rounding for the walk to be sure.
WIDEST_MARGIN = declare(cython.double, 1e-2)


def aim_at(target: pointer[RayTarget], body: pointer[Body], start: pointer[Vec]) -> None:
    shape = address(body.shape)
    relative = sub(shape.pose.position, start[0])
    target.body, target.start, target.shortcut = body, start, shape.geometry.shape_type
    target.offset = inv_rotate(relative, shape.pose.rotation)
    if target.shortcut == DISC:
        target.center = add(relative, offset_to(address(shape.pose), shape.geometry.local_aabb.low))
        target.radius = world_radius(shape)
    elif not ((target.shortcut == BOX and aim_at_box(target)) or (target.shortcut == PIXELS and aim_at_mask(target))):
        target.shortcut = NO_SHORTCUT


def aim_at_box(target: pointer[RayTarget]) -> bool:
    box = address(target.body.shape.geometry.local_aabb)
    one, other = along_axes(target, box.low.x, box.low.y), along_axes(target, box.high.x, box.high.y)
    target.sides = Aabb(Vec(min(one.x, other.x), min(one.y, other.y)), Vec(max(one.x, other.x), max(one.y, other.y)))
    span: float = abs(one.x) + abs(one.y) + abs(other.x) + abs(other.y) + abs(target.offset.x) + abs(target.offset.y)
    return span < MAX_CLOSED_SPAN


def aim_at_mask(target: pointer[RayTarget]) -> bool:
    pose, size, offset = address(target.body.shape.pose), target.body.shape.geometry.local_aabb.high, target.offset
    walk, density = address(target.walk), Vec(1 / pose.scale.x, 1 / pose.scale.y)
    walk.band.bitmap, walk.octant, walk.rays_in_range = target.body.shape.geometry.bitmap, UNKNOWN, 0
    walk.start_in_mask = Vec(pose.origin.x - offset.x * density.x, pose.origin.y - offset.y * density.y)
    across: float = abs(offset.x) + (abs(pose.origin.x) + size.x) * abs(pose.scale.x)
    down: float = abs(offset.y) + (abs(pose.origin.y) + size.y) * abs(pose.scale.y)
    doubt: float = 2 * TOLERANCE + 2e-15 * (across + down)
    walk.density, walk.margin = density, doubt * max(abs(density.x), abs(density.y)) + FIXED_POINT_DRIFT
    return walk.margin < WIDEST_MARGIN


def cross_box(target: pointer[RayTarget], path: pointer[Path], hit: pointer[CastHit]) -> bool:
    """The box is mirrored so that the ray heads toward +x and +y."""
    heading, low, high = heading_in(target, path), target.sides.low, target.sides.high
    near = Vec(low.x if heading.x > 0 else -high.x, low.y if heading.y > 0 else -high.y)
    far = Vec(high.x if heading.x > 0 else -low.x, high.y if heading.y > 0 else -low.y)
    rate, margin = Vec(abs(heading.x), abs(heading.y)), 4 * TOLERANCE
    clearance: float = max(near.x * rate.y - far.y * rate.x, near.y * rate.x - far.x * rate.y)
    if max(clearance, -min(far.x, far.y)) > margin:
        return True
    past_nearest: float = near.x * rate.y - near.y * rate.x  # how far from that corner the ray passes
    faces_x: cython.bint = past_nearest > 0
    gap: float = near.x if faces_x else near.y
    if min(-clearance, abs(past_nearest), gap) <= margin:
        return False
    speed: float = heading.x if faces_x else heading.y
    return cross_side(target, path, faces_x, copysign(gap, speed), speed, hit)
