"""What the hits of a move leave of its delta, for the next frame."""

from __future__ import annotations

import cython
from cython import pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, dot, mul_add, norm, scaled, sub
from cython.cimports.abut._kernel.mover.mover import Mover
from cython.cimports.abut._kernel.mover.slide import hit_at
from cython.cimports.abut._kernel.mover.slopes import CEILING, LEDGE, SLIPPED, WALL


def velocity_after(mover: pointer[Mover], delta: Vec) -> Vec:
    """For a body that is not a character, and that has yet to be put where its mover is."""
    if mover.hits.count == 0:
        return delta
    if mover.bounce.share > 0:
        return Vec(0, 0) if mover.bounce.is_cornered else mover.bounce.velocity
    for index in range(mover.hits.count):
        if hit_at(mover, index).surface_kind != SLIPPED:
            delta = without_part_into(delta, hit_at(mover, index).slope_normal)
    return Vec(0, 0) if mover.keep_sliding and ends_in_corner(mover, delta) else delta


def ends_in_corner(mover: pointer[Mover], velocity: Vec) -> bool:
    """There each side would pass what is left of the velocity to the other, until none was."""
    end, last = mover.shape.pose.position, mover.hits.count - 1
    if norm(sub(end, mover.body.shape.pose.position)) == 0:
        return True
    if last == 0 or norm(sub(end, hit_at(mover, last).position)) > TOLERANCE:
        return False
    return dot(velocity, hit_at(mover, last - 1).slope_normal) < -EPSILON * norm(velocity)


def character_velocity(mover: pointer[Mover], delta: Vec, on_floor: cython.bint) -> Vec:
    """Floors and ceilings take only the part along `up`. A steep slope adds no rise, as it adds none to the move."""
    up = mover.footing.up
    for index in range(mover.hits.count):
        hit = hit_at(mover, index)
        if hit.surface_kind <= LEDGE:
            delta = without_part_into(delta, up)
        elif hit.surface_kind == CEILING:
            delta = without_part_into(delta, scaled(up, -1))
        elif hit.surface_kind == WALL:
            highest = max(dot(delta, up), 0.0)
            delta = without_part_into(delta, hit.slope_normal)
            if dot(delta, up) > highest + EPSILON:
                delta = scaled(delta, highest / dot(delta, up))
    return without_part_into(delta, up) if on_floor else delta


def without_part_into(velocity: Vec, normal: Vec) -> Vec:
    return mul_add(velocity, normal, max(-dot(velocity, normal), 0.0))
