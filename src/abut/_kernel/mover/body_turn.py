"""The whole turn of a body about its origin, with the shifts that `slip` allows."""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import Vec, aabb_around, add, clamped, norm, path_of, sub
from cython.cimports.abut._kernel.cast.rotation_cast import cast_rotation
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    cast_ahead,
    commit_position,
    is_blocked,
    overlaps_solid,
    select_obstacles,
)
from cython.cimports.abut._kernel.mover.push_out import harden_one_ways
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb, relative_to
from cython.cimports.libc.math import fmod

# Degrees. A shift makes room for a stride of the turn. Strides below the useful one only find where the turn ends.
LONGEST_STRIDE = declare(cython.double, 8)
USEFUL_STRIDE = declare(cython.double, 0.5)
SHORTEST_STRIDE = declare(cython.double, 2e-4)
MAX_STRIDES = declare(cython.int, 1024)


def turn_body(mover: pointer[Mover], angle: float, degrees: float, slip: float) -> float:
    """Gives how much of a turn from `angle` the blockers allow, and leaves the position in `mover.shape`.

    Where the turn is stopped, the mover shifts to where a stride more would fit, and turns on from there. Shifts and
    turns are both swept, so it is clear throughout. A stride that gains too little is taken back and halved. One that
    gains less than is useful is halved too, so the work is a bisection, and a few tries for each useful stride.
    """
    if is_blocked(mover):
        return 0
    home = mover.shape.pose.position
    turned = free_rotation(mover, angle, degrees)
    stride: float = LONGEST_STRIDE
    strides: cython.int = 0
    while slip > 0 and turned != degrees and stride >= SHORTEST_STRIDE and strides < MAX_STRIDES:
        strides += 1
        rest, before = degrees - turned, mover.shape.pose
        wanted = clamped(rest, -stride, stride)
        gained = 0.0
        if make_room(mover, angle + turned + wanted, home, slip):
            gained = free_rotation(mover, angle + turned, rest)
        if abs(gained) >= abs(wanted) / 2:
            turned = degrees if gained == rest else turned + gained
            stride = min(2 * stride, LONGEST_STRIDE) if abs(gained) >= USEFUL_STRIDE else stride / 2
        else:
            mover.shape.pose = before
            stride = abs(wanted) / 2
    return turned


def turning_radius(mover: pointer[Mover]) -> float:
    centered = relative_to(address(mover.shape), mover.shape.pose.position)
    bounds = frame_aabb(address(centered))
    return norm(Vec(max(-bounds.low.x, bounds.high.x), max(-bounds.low.y, bounds.high.y)))


def free_rotation(mover: pointer[Mover], angle: float, degrees: float) -> float:
    """Turns a mover that is clear at `angle` as far as it can go on the spot, and gives the degrees turned."""
    if degrees == 0:
        return 0
    radius, before = turning_radius(mover), mover.shape.pose.rotation
    select_obstacles(mover, aabb_around(mover.shape.pose.position, Vec(radius, radius)))
    turned = cast_rotation(address(mover.shape), address(mover.obstacles), fmod(angle, 360), degrees)
    mover.shape.pose.rotation = rotation_of(angle + turned)
    if overlaps_solid(mover):
        mover.shape.pose.rotation = before
        return 0
    return turned


def make_room(mover: pointer[Mover], angle: float, home: Vec, slip: float) -> bool:
    """Shifts the mover, as it is turned now, to the nearest place where it would be clear at `angle`."""
    position = mover.shape.pose.position
    limit = min(slip + norm(sub(position, home)), turning_radius(mover))
    reach = turning_radius(mover) + limit
    select_obstacles(mover, aabb_around(position, Vec(reach, reach)))
    harden_one_ways(mover, Vec(0, 0))
    turned = mover.shape
    turned.pose.rotation = rotation_of(angle)
    shift = Vec(0, 0)
    if not depenetrate(address(turned), address(mover.obstacles), limit, address(shift)):
        return False
    sweep = declare(ShapeCast)
    if norm(sub(add(position, shift), home)) > slip or cast_ahead(mover, path_of(shift), address(sweep)):
        return False
    return commit_position(mover, add(position, shift))
