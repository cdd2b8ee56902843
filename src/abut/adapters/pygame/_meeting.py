# cython: annotation_typing=False
"""A pixel at which two colliders overlap. It needs no push, which is most of the cost of a contact."""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import SEPARATED
from cython.cimports.abut._kernel.base.vec import Vec, add, sub
from cython.cimports.abut._kernel.overlap.classify import point_kind
from cython.cimports.abut._kernel.penetration.contact import compute_contact, point_of_pair
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration, find_penetration
from cython.cimports.abut._kernel.shape.body import Body, lone_obstacle
from cython.cimports.abut._kernel.shape.posed_shape import is_convex
from cython.cimports.abut._objects.collider import Collider, read_collider
from cython.cimports.libc.math import floor


def shared_pixel(first: Collider, second: Collider, left: float, top: float) -> tuple[int, int]:
    """Of two Overlapping colliders, counted from a corner. Of the pixels at their point, the most covered is taken."""
    corner = Vec(left, top)
    a, b = address(read_collider(first, "collider")._body), address(read_collider(second, "collider")._body)
    point, best = sub(shared_point(a, b), corner), Vec(0, 0)
    most = declare(cython.int, -1)
    down = declare(cython.double)
    across = declare(cython.double)
    for down in (0.0, -0.5, 0.5):
        for across in (0.0, -0.5, 0.5):
            pixel = Vec(floor(point.x + across), floor(point.y + down))
            if most < 2 and (covering := count_holding(a, b, add(add(corner, pixel), Vec(0.5, 0.5)))) > most:
                best, most = pixel, covering
    return int(best.x), int(best.y)


def shared_point(a: pointer[Body], b: pointer[Body]) -> Vec:
    """The point of their contact."""
    moving, alone, found = address(a.shape), lone_obstacle(address(b)), declare(Penetration)
    is_plain = is_convex(moving) and is_convex(address(b.shape))
    if is_plain or not find_penetration(moving, Vec(0, 0), address(alone), 0, address(found)):
        return compute_contact(moving, b).point
    return add(moving.pose.position, point_of_pair(address(found.pair)))


def count_holding(a: pointer[Body], b: pointer[Body], point: Vec) -> int:
    return (point_kind(address(a.shape), point) != SEPARATED) + (point_kind(address(b.shape), point) != SEPARATED)
