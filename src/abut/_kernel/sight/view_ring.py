"""The outline of what is seen from an eye at (0, 0), as a simple ring.

The bearings of its corners never fall, by an exact test, and each wedge is far wider than rounding. So no two sides can
meet. If some directions are shut, the ring starts at the eye.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, MAX_COORDINATE, TOLERANCE
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    clamped,
    cross,
    dot,
    manhattan,
    mul_add,
    norm,
    perpendicular,
    same_vector,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter
from cython.cimports.abut._kernel.polygon.predicates import ROUNDING, orientation
from cython.cimports.abut._kernel.sight.horizon import (
    FULL_TURN,
    SHUT,
    UNWALLED,
    Arc,
    Horizon,
    SeenWall,
    horizon_close,
    horizon_failed,
    horizon_open,
    is_one_chord,
    middle_of_arc,
    shut_arc,
    spans_of,
)
from cython.cimports.abut._kernel.sight.survey import survey_world
from cython.cimports.abut._kernel.sight.view_ring import (
    VIEW_EMPTY,
    VIEW_FOUND,
    VIEW_NO_MEMORY,
    VIEW_TOO_FINE,
    Gaze,
    Wedge,
)
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.libc.math import fmod

# About radians. A narrower wedge is rounding, not geometry.
THINNEST_WEDGE = declare(cython.double, 1e-12)
# Degrees. A cone, or what it leaves out, that is narrower than this is none.
THINNEST_CONE = declare(cython.double, 1e-9)
# About radians. A wider wedge is no seam, however near the eye it ends.
WIDEST_SEAM = declare(cython.double, 0.1)


def find_view(store: pointer[BodyStore], filter: pointer[Filter], gaze: Gaze, ring: pointer[Buffer]) -> cython.int:
    """Fills an empty buffer with corners, as seen from the eye, and says what came of it."""
    if gaze.radius <= TOLERANCE or gaze.spread < THINNEST_CONE:
        return VIEW_EMPTY
    horizon = declare(Horizon)
    # The corners must be within the limit on coordinates even after rounding.
    if horizon_open(address(horizon), min(gaze.radius, MAX_COORDINATE - 1e-5), gaze.tolerance):
        if gaze.spread < 360 - THINNEST_CONE:
            angle = fmod(gaze.angle, 360)
            shut_arc(address(horizon), Arc(rotation_of(angle + gaze.spread / 2), rotation_of(angle - gaze.spread / 2)))
        if survey_world(store, filter, gaze.eye, address(horizon)):
            trace_horizon(address(horizon), ring)
    horizon_close(address(horizon))
    if horizon_failed(address(horizon)) or ring.failed:
        return VIEW_NO_MEMORY
    return VIEW_TOO_FINE if horizon.too_fine else VIEW_FOUND if ring.count > 2 else VIEW_EMPTY


def trace_horizon(horizon: pointer[Horizon], ring: pointer[Buffer]) -> None:
    listed = declare(Buffer)
    buffer_open(address(listed))
    if buffer_reserve(address(listed), 2 * horizon.spans.count, sizeof(Wedge)):
        wedges = cast(pointer[Wedge], listed.items)
        count = list_wedges(horizon, wedges)
        start = widest_wedge(wedges, count)
        index: cython.int
        for index in range(start + 1):  # so that they run on from the start, and round to it again
            wedges[count + index] = wedges[index]
        trace_wedges(horizon, address(wedges[start]), count, ring)
    ring.failed = ring.failed or listed.failed
    buffer_close(address(listed))


def list_wedges(horizon: pointer[Horizon], wedges: pointer[Wedge]) -> cython.int:
    """Leaves out the thinnest, and joins the neighbours that are shut. Gives their number."""
    spans = spans_of(horizon)
    span = spans
    count: cython.int = 0
    while span.start.turn < FULL_TURN:
        following, wall = address(spans[span.next]), address(span.wall)
        width: float = following.start.turn - span.start.turn
        if width > THINNEST_WEDGE:
            first, last = (
                seen_toward(horizon, wall, span.start.toward),
                seen_toward(horizon, wall, following.start.toward),
            )
            wedges[count] = Wedge(wall.number, width, first, last)
            if count == 0 or not join_if_shut(address(wedges[count - 1]), address(wedges[count])):
                count += 1
        span = following
    if count > 1 and join_if_shut(address(wedges[count - 1]), wedges):
        count -= 1
        wedges[0] = wedges[count]
    return count


def join_if_shut(wedge: pointer[Wedge], following: pointer[Wedge]) -> bool:
    if wedge.wall != SHUT or following.wall != SHUT:
        return False
    wedge.width, wedge.last = wedge.width + following.width, following.last
    return True


def seen_toward(horizon: pointer[Horizon], wall: pointer[SeenWall], toward: Vec) -> Vec:
    """Where sight ends in a direction. It is in that direction but for the last bit, even on a wall that is edge on."""
    if wall.number <= UNWALLED:
        return scaled(unit(toward), horizon.radius)
    if same_vector(toward, wall.first) or same_vector(toward, wall.last):
        return toward
    before, after = cross(wall.first, toward), cross(toward, wall.last)
    point = mul_add(wall.first, sub(wall.last, wall.first), clamped(before / (before + after), 0, 1))
    if abs(cross(toward, point)) <= ROUNDING * manhattan(toward) * manhattan(point):
        return point
    return scaled(toward, dot(point, toward) / dot(toward, toward))


def widest_wedge(wedges: pointer[Wedge], count: cython.int) -> cython.int:
    """Of those that are shut, if any is."""
    widest: cython.int = 0
    best: float = 0.0
    for index in range(count):
        rank: float = wedges[index].width + (FULL_TURN if wedges[index].wall == SHUT else 0)
        if rank > best:
            widest, best = index, rank
    return widest


def trace_wedges(horizon: pointer[Horizon], wedges: pointer[Wedge], count: cython.int, ring: pointer[Buffer]) -> None:
    """An eye on a surface may see several sectors. A neck, thinner than TOLERANCE, joins them into one ring."""
    index: cython.int = 0
    while index < count:
        wedge = address(wedges[index])
        if wedge.wall == SHUT:
            between = middle_of_arc(Arc(unit(wedge.first), unit(wedge.last)))
            extend_ring(ring, scaled(between, TOLERANCE / 4) if index else Vec(0, 0))
        else:
            extend_ring(ring, wedge.first)
            if wedge.wall == UNWALLED:
                trace_arc(horizon, Arc(unit(wedge.first), unit(wedge.last)), ring)
            extend_ring(ring, wedge.last)
        index = wedge_after_seam(wedges, index, count)
    close_ring(ring)


def wedge_after_seam(wedges: pointer[Wedge], index: cython.int, count: cython.int) -> cython.int:
    """The next one, or a later one if all between is no wider than a gap that a ray could not pass through."""
    depth = depth_of(address(wedges[index]), wedges[index].last)
    kept: cython.int = index + 1
    width: float = 0.0
    later: cython.int
    for later in range(index + 2, count + 1):
        width += wedges[later - 1].width
        if width > WIDEST_SEAM or width * depth > 2 * TOLERANCE:
            break
        if width * depth_of(address(wedges[later]), wedges[later].first) <= 2 * TOLERANCE:
            kept = later
    return kept


def depth_of(wedge: pointer[Wedge], end: Vec) -> float:
    return INFINITY if wedge.wall == SHUT else norm(end)


def trace_arc(horizon: pointer[Horizon], arc: Arc, ring: pointer[Buffer]) -> None:
    """Adds the corners between its ends."""
    if not is_one_chord(horizon, arc, horizon.radius):
        middle = middle_of_arc(arc)
        trace_arc(horizon, Arc(arc.first, middle), ring)
        extend_ring(ring, scaled(middle, horizon.radius))
        trace_arc(horizon, Arc(middle, arc.last), ring)


def extend_ring(ring: pointer[Buffer], point: Vec) -> None:
    """Leaves out a corner that repeats the last, and drops those that are then in the middle of a side."""
    corners = cast(pointer[Vec], ring.items)
    if ring.count > 0 and is_same_corner(corners[ring.count - 1], point):
        return
    while ring.count > 1 and is_mid_side(corners[ring.count - 2], corners[ring.count - 1], point):
        ring.count -= 1
    if ring.count > 0:
        keep_in_order(address(corners[ring.count - 1]), address(point))
    buffer_append(ring, address(point), sizeof(Vec))


def close_ring(ring: pointer[Buffer]) -> None:
    corners = cast(pointer[Vec], ring.items)
    while ring.count > 2:
        last = corners[ring.count - 1]
        if not (is_same_corner(last, corners[0]) or is_mid_side(corners[ring.count - 2], last, corners[0])):
            if same_vector(corners[0], Vec(0, 0)) or not is_mid_side(last, corners[0], corners[1]):
                keep_in_order(address(corners[ring.count - 1]), corners)
                return
            corners[0] = last
        ring.count -= 1


def rounding_at(point: Vec) -> float:
    return EPSILON + THINNEST_WEDGE / 10 * manhattan(point)


def is_same_corner(corner: Vec, other: Vec) -> bool:
    return manhattan(sub(other, corner)) <= rounding_at(corner)


def is_mid_side(before: Vec, corner: Vec, after: Vec) -> bool:
    arriving, leaving = sub(corner, before), sub(after, corner)
    is_straight: cython.bint = abs(cross(arriving, leaving)) <= rounding_at(corner) * manhattan(sub(after, before))
    return is_straight and dot(arriving, leaving) >= 0


def keep_in_order(corner: pointer[Vec], following: pointer[Vec]) -> None:
    """Rounding may reverse the two ends of a shadow's edge. The far one is then turned by a last bit or two."""
    while dot(corner[0], following[0]) > 0 and orientation(corner[0], following[0], Vec(0, 0)) < 0:
        if manhattan(corner[0]) > manhattan(following[0]):
            corner[0] = mul_add(corner[0], perpendicular(corner[0]), -ROUNDING)
        else:
            following[0] = mul_add(following[0], perpendicular(following[0]), ROUNDING)
