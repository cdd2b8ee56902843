"""The smallest convex polygon, and the smallest circle, round a mask's pixels."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take
from cython.cimports.abut._kernel.base.vec import Vec, add, cross, dot, scaled, sub
from cython.cimports.abut._kernel.bitmap.kdop import RowEnds, find_ends
from cython.cimports.abut._kernel.bitmap.layout import Bitmap
from cython.cimports.abut._kernel.polygon.rings import NONE, Corner, drop_dents
from cython.cimports.abut._kernel.region.hull import Enclosure, Hull
from cython.cimports.libc.stdint import int64_t

SHUFFLE = declare(int64_t, 2654435761)  # a prime larger than any hull, so that its multiples visit every corner
CIRCLE_MARGIN = declare(cython.double, 1e-14)  # relative: a corner that rounding alone puts outside a circle is in it


def find_hull(bitmap: pointer[Bitmap], arena: pointer[Arena]) -> Hull:
    """Of a mask that has pixels: from its top left corner, winding from +x toward +y. The arena may fail.

    The ring goes down the right ends of the rows and up their left ends, and then loses its dents.
    """
    room: cython.int = 4 * (bitmap.content.bottom - bitmap.content.top) + 1
    ring = cast(pointer[Corner], arena_take(arena, room, sizeof(Corner)))
    if arena.failed:
        return Hull(ring, 0)
    ends = declare(RowEnds)
    listed: cython.int = 0  # on each side. The left side fills the room from its end, and place 0 is kept for the start
    for y in range(bitmap.content.top, bitmap.content.bottom):
        if y & 7 == 0 or y == bitmap.content.top:
            find_ends(bitmap, y >> 3, address(ends))
        if ends.first[y & 7] <= ends.last[y & 7]:
            below: cython.int
            for below in range(2):
                listed += 1
                ring[listed] = Corner(Vec(ends.last[y & 7] + 1.0, y + below), NONE, False)
                ring[room - listed] = Corner(Vec(ends.first[y & 7], y + below), NONE, False)
    ring[0] = ring[room - 1]
    for index in range(listed):
        ring[1 + listed + index] = ring[room - listed + index]
    return Hull(ring, drop_dents(ring, 2 * listed))


def smallest_circle_center(hull: Hull) -> Vec:
    """Welzl's method as loops: a corner that is outside the circle of those before it lies on the circle of them all.

    Taking the corners in a scattered order makes that rare, and the expected time linear.
    """
    circle = Enclosure(hull.corners[0].point, 0)
    for first in range(hull.count):
        a = hull.corners[first * SHUFFLE % hull.count].point
        if is_outside(circle, a):
            circle = Enclosure(a, 0)
            for second in range(first):
                b = hull.corners[second * SHUFFLE % hull.count].point
                if is_outside(circle, b):
                    circle = circle_on(a, b)
                    for third in range(second):
                        c = hull.corners[third * SHUFFLE % hull.count].point
                        if is_outside(circle, c):
                            circle = circle_through(a, b, c)
    return circle.center


def is_outside(circle: Enclosure, point: Vec) -> bool:
    offset = sub(point, circle.center)
    return dot(offset, offset) > circle.squared_radius * (1 + CIRCLE_MARGIN)


def circle_on(a: Vec, b: Vec) -> Enclosure:
    """With the two points as a diameter."""
    half = scaled(sub(b, a), 0.5)
    return Enclosure(add(a, half), dot(half, half))


def circle_through(a: Vec, b: Vec, c: Vec) -> Enclosure:
    """No three corners of a hull are in line. They are whole numbers, so only the division rounds."""
    b, c = sub(b, a), sub(c, a)
    divisor = 2 * cross(b, c)
    arm = Vec((c.y * dot(b, b) - b.y * dot(c, c)) / divisor, (b.x * dot(c, c) - c.x * dot(b, b)) / divisor)
    return Enclosure(add(a, arm), dot(arm, arm))
