# cython: annotation_typing=False
"""What `draw` shows in any engine: which colliders, in which colours, as which lines."""

from __future__ import annotations

import math
from itertools import product

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._base.arguments import point_tuple, read_list
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import OVERLAPPING, SEPARATED
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_contains,
    aabb_grown,
    aabbs_overlap,
    clamped,
    mul_add,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import bodies_in, query_aabb
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
from cython.cimports.abut._kernel.overlap.classify import shapes_kind
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb, to_local
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.abut._objects.collider import Collider, read_collider
from cython.cimports.abut._objects.collider_base import not_a_collider
from cython.cimports.abut._objects.filters import filter_for, take_colliders
from cython.cimports.abut._objects.world_base import WorldBase
from cython.cimports.abut.adapters._outlines import Span

from abut import Mask, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import TypeAlias

    from abut._hints import Point

    Bounds: TypeAlias = tuple[float, float, float, float]

KIND_COLORS = (80, 220, 120), (255, 220, 50), (255, 70, 70)  # by `CollisionKind`
_CROSS_ARM = 2.0  # world units: a shape that is one point is drawn as a cross
_ARC_ERROR = 0.1  # world units between an arc and its chords
_ARC_SHARE = 4e-8  # the same, as a share of a vast circle's width: it then has some 8,000 chords
_SMALL_MASK = 128 * 128  # pixels: up to this, tracing all of a mask is quicker than cropping it


def visible(collider_or_world: Collider | Iterable[Collider], view: Bounds) -> list[Collider]:
    """Those that may show in the view: of one collider, a world's enabled colliders, or any iterable of colliders."""
    area = with_margin(view)
    if isinstance(collider_or_world, Collider):
        collider_or_world = [collider_or_world]
    if isinstance(collider_or_world, World):
        colliders = colliders_near(cast(WorldBase, collider_or_world), area)
    else:
        listed = read_list(collider_or_world, "collider_or_world", "colliders")
        if listed and isinstance(listed[0], (str, int, float)):  # It is text, a rect or a point.
            raise not_a_collider(collider_or_world, "collider_or_world must be a Collider or an iterable of them")
        colliders = [read_collider(each, "each of collider_or_world") for each in listed]
        catch_up_worlds_of(colliders)
    return [each for each in colliders if aabbs_overlap(frame_aabb(address(cast(Collider, each)._body.shape)), area)]


def catch_up_worlds_of(colliders: list[Collider]) -> None:
    for world in {id(each.world): each.world for each in colliders}.values():
        if world is not None:
            cast(WorldBase, world)._catch_up()


def with_margin(view: Bounds) -> Aabb:
    """A cross, or a line that is rounded to pixels, can show when its collider is just outside."""
    return aabb_grown(Aabb(Vec(view[0], view[1]), Vec(view[2], view[3])), _CROSS_ARM)


def colliders_near(world: WorldBase, area: Aabb) -> list[Collider]:
    """The enabled colliders whose boxes in the index meet an area, on any layer or none, in order of id."""
    colliders: list[Collider] = []
    everything = filter_for(None, None)
    near = declare(Buffer)
    buffer_open(address(near))
    query_aabb(world._prepared(), area, address(everything), address(near))
    return take_colliders(address(near), colliders)


def indexed(world: WorldBase) -> pointer[BodyStore]:
    """The store, ready for one of a run of queries. The world has caught up with its groups before the first."""
    world._require_idle()
    if not prepare_index(address(world._store), 1):
        raise MemoryError
    return address(world._store)


def deepest_kind(member: Collider) -> int:
    """Among the pairs that the collider's world would report for it."""
    collider = read_collider(member, "collider")
    deepest = declare(cython.int, SEPARATED)
    if collider._world is None:
        return deepest
    body, meets = address(collider._body), filter_for(collider, None)
    near = declare(Buffer)
    buffer_open(address(near))
    query_aabb(
        indexed(cast(WorldBase, collider._world)), frame_aabb(address(body.shape)), address(meets), address(near)
    )
    for index in range(near.count):
        other = bodies_in(address(near))[index]
        if deepest != OVERLAPPING and not (body.is_static and other.is_static):
            deepest = max(deepest, shapes_kind(address(body.shape), address(other.shape)))
    buffer_close(address(near))
    if near.failed:
        raise MemoryError
    return deepest


class Pen:
    """Cuts outlines into the lines that lie in a view. A subclass says what becomes of each line."""

    _view: Aabb

    def __init__(self, view: Bounds) -> None:
        self._view = with_margin(view)

    def trace(self, shown: Collider) -> None:
        collider = read_collider(shown, "collider")
        frame = frame_aabb(address(collider._body.shape))
        tolerance = _ARC_ERROR
        if not aabb_contains(self._view, frame):
            collider = self._cropped(collider)
            tolerance = min(max(tolerance, _ARC_SHARE * (frame.high.x - frame.low.x)), 1e9)
        for ring in collider.outline(tolerance):
            self._trace_ring(ring)

    def _cropped(self, collider: Collider) -> Collider:
        """The part of a large mask that is in view. The edges that cropping makes lie outside the view."""
        mask = collider.shape
        if not isinstance(mask, Mask) or mask.width * mask.height <= _SMALL_MASK:
            return collider
        view = self._view.low.x, self._view.low.y, self._view.high.x, self._view.high.y
        x, y, width, height = pixels_in_view(collider, mask.width, mask.height, view)
        part = Mask.blank(width, height)
        if width and height:
            part.paste(mask, (-x, -y))
        origin = collider.origin[0] - x, collider.origin[1] - y
        return Collider(part, collider.position, angle=collider.angle, scale=collider.scale, origin=origin)

    def _trace_ring(self, ring: list[Point]) -> None:
        start_x, start_y = cast(cython.double, ring[-1][0]), cast(cython.double, ring[-1][1])
        is_point = True
        for point in ring:
            x, y = cast(cython.double, point[0]), cast(cython.double, point[1])
            if x != start_x or y != start_y:
                if holds(address(self._view), start_x, start_y) and holds(address(self._view), x, y):
                    self._line(Vec(start_x, start_y), Vec(x, y))
                else:
                    self._clip_line(Vec(start_x, start_y), Vec(x, y))
                start_x, start_y, is_point = x, y, False
        if is_point:
            self._clip_line(Vec(start_x - _CROSS_ARM, start_y), Vec(start_x + _CROSS_ARM, start_y))
            self._clip_line(Vec(start_x, start_y - _CROSS_ARM), Vec(start_x, start_y + _CROSS_ARM))

    def _clip_line(self, start: Vec, end: Vec) -> None:
        """Liang-Barsky clipping: each axis of the view in turn shortens the span that is kept."""
        delta = sub(end, start)
        span = span_between(Span(0, 1), start.x, delta.x, self._view.low.x, self._view.high.x)
        span = span_between(span, start.y, delta.y, self._view.low.y, self._view.high.y)
        if span.enter < span.leave:
            self._line(mul_add(start, delta, span.enter), end if span.leave == 1 else mul_add(start, delta, span.leave))

    def _line(self, start: Vec, end: Vec) -> None:
        raise NotImplementedError


class ListingPen(Pen):
    """Lists the two ends of each line, for an engine that draws many lines in one call."""

    ends: list[Point]

    def __cinit__(self) -> None:
        self.ends = []

    def _line(self, start: Vec, end: Vec) -> None:
        self.ends.append(point_tuple(start))
        self.ends.append(point_tuple(end))


def holds(view: pointer[Aabb], x: float, y: float) -> bool:
    return view.low.x <= x <= view.high.x and view.low.y <= y <= view.high.y


def span_between(span: Span, start: float, delta: float, low: float, high: float) -> Span:
    if delta == 0:
        return span if low <= start <= high else Span(1, 0)
    at_low, at_high = (low - start) / delta, (high - start) / delta
    return Span(max(span.enter, min(at_low, at_high)), min(span.leave, max(at_low, at_high)))


def pixels_in_view(shown: Collider, width: int, height: int, view: Bounds) -> tuple[int, int, int, int]:
    """The (x, y, width, height) of a picture in the collider's own coordinates that covers the view."""
    pose = read_collider(shown, "collider")._body.shape.pose
    corners = []
    for world_x, world_y in product(view[::2], view[1::2]):
        corner = to_local(address(pose), Vec(world_x, world_y))  # Under a tiny scale it may be infinite.
        corners.append((clamped(corner.x, -1, width + 1), clamped(corner.y, -1, height + 1)))
    left, top, right, bottom = bounds_of(corners)
    x, y = max(math.floor(left) - 1, 0), max(math.floor(top) - 1, 0)
    return x, y, max(min(math.ceil(right) + 1, width) - x, 0), max(min(math.ceil(bottom) + 1, height) - y, 0)


def bounds_of(points: Sequence[Point]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
