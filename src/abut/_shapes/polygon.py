# cython: annotation_typing=False
"""Polygons, convex or not."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._base.arguments import point_tuple, read_list, read_point, read_size, shown
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open, arena_take
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.polygon.fan import partition_fan
from cython.cimports.abut._kernel.polygon.partition import partition_polygon
from cython.cimports.abut._kernel.polygon.rings import FLAT, NO_MEMORY, PINCHED, SOUND, Corner, Rings, Verdict
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.math import ceil, sqrt

from abut._stored import reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import Self

    from abut._hints import Point, PointLike
    from abut._shapes.shape import Shape
    from abut._stored import Reduced

MAX_POINTS = declare(cython.int, 1_000_000)
QUARTER_TURN = declare(cython.double, 1.5707963267948966)


class Polygon(Shape):
    """Polygon(points, holes=())\n--\n
    A convex or concave outline, less its holes.

    Args:
        points: The corners, wound either way. Repeated and collinear points are fine.
        holes: More outlines, inside that one. They may touch it and each other at points.

    Raises ValueError for an outline that is flat, or crosses or touches itself, for a hole that is astray, and for over
    1,000,000 points.

    >>> Collider(Polygon([(0, 0), (4, 0), (0, 4)])).contains((3, 3))
    False
    """

    _points: tuple[Point, ...]
    _holes: tuple[tuple[Point, ...], ...]
    _part_node_count: int
    _digest: int  # 0 until a checksum needs it

    def __cinit__(self, *arguments: object, **keywords: object) -> None:
        if len(arguments) > 2 and type(self) is Polygon:
            from abut._shapes.mistakes import loose_points

            raise loose_points(arguments)

    def __init__(self, points: Iterable[PointLike], holes: Iterable[Iterable[PointLike]] = ()) -> None:
        outer = read_ring(points, "points")
        inner = []
        total = len(outer)
        for hole in read_list(holes, "holes", "outlines"):
            inner.append(read_ring(hole, "holes"))
            total += len(inner[-1])
            if total > MAX_POINTS or len(inner) > MAX_POINTS:
                raise ValueError(f"points and holes must number at most {MAX_POINTS:,} together")
        kept_holes = tuple(inner)
        rings = (outer, *kept_holes)
        verdict = self._partition(rings, cast(cython.int, total))
        if verdict.fault != SOUND:
            raise error_of(verdict, rings)
        self._points, self._holes = outer, kept_holes
        self._made = True

    @classmethod
    def ellipse(cls, radius_x: float, radius_y: float, tolerance: float = 0.1) -> Self:
        """A polygon centred on (0, 0), with its corners on an ellipse.

        Args:
            radius_x, radius_y: Half of its width and of its height.
            tolerance: How far its sides may be from the ellipse.

        Raises ValueError unless all three are above 0, or if it would need over 1,000,000 points.
        """
        radii = Vec(read_size(radius_x, "radius_x"), read_size(radius_y, "radius_y"))
        if radii.x == 0 or radii.y == 0:
            raise ValueError(f"{'radius_x' if radii.x == 0 else 'radius_y'} must be more than 0")
        chords = chords_per_half_turn(max(radii.x, radii.y), read_size(tolerance, "tolerance"))
        points = []
        step = declare(cython.int)
        for step in range(2 * chords):
            outward = rotation_of(180.0 * step / chords)
            points.append(point_tuple(Vec(radii.x * outward.x, radii.y * outward.y)))
        return cls(points)

    def _partition(self, rings: tuple[tuple[Point, ...], ...], total: int) -> Verdict:
        """Fills in the geometry, if the rings make a sound polygon. They have `total` points."""
        self._require_unmade()
        arena = declare(Arena)
        arena_open(address(arena))
        try:
            corners = cast(pointer[Corner], arena_take(address(arena), total, sizeof(Corner)))
            starts = cast(cython.p_int, arena_take(address(arena), len(rings) + 1, sizeof(cython.int)))
            if arena.failed:
                raise MemoryError
            listed = Rings(corners, starts, 0)
            count = declare(cython.int, 0)
            starts[0] = 0
            for ring in rings:
                for x, y in ring:
                    corners[count] = Corner(Vec(x, y), listed.count, False)
                    count += 1
                listed.count += 1
                starts[listed.count] = count
            geometry, node_count = address(self._geometry), address(self._part_node_count)
            return partition_polygon(address(listed), address(arena), geometry, node_count)
        finally:
            arena_close(address(arena))

    def __dealloc__(self) -> None:
        PyMem_RawFree(self._geometry.points)

    @property
    def points(self) -> tuple[Point, ...]:
        self._require_made()
        return self._points

    @property
    def holes(self) -> tuple[tuple[Point, ...], ...]:
        self._require_made()
        return self._holes

    def convex_parts(self) -> list[Polygon]:
        """Convex polygons that tile this one, but for any of it that is no thicker than rounding."""
        self._require_made()
        parts = []
        for index in range(self._part_node_count):
            part_node = self._geometry.part_nodes[index]
            if part_node.point_count > 2 and not part_node.bridge:
                parts.append(Polygon(self._ring(part_node.first_point, part_node.point_count)))
        return parts

    def _ring(self, first: int, count: int) -> list[Point]:
        return [point_tuple(self._geometry.points[first + index]) for index in range(count)]

    def __repr__(self) -> str:
        holes = f", holes={shown(self.holes)}" if self.holes else ""
        return f"{type(self).__name__}({shown(self.points)}{holes})"

    def __reduce__(self) -> Reduced:
        return reduced(self, {"points": self.points, "holes": self.holes})


def fan_polygon(ring: pointer[Vec], count: int) -> Polygon | None:
    """From a ring that is known to be all in sight of (0, 0), as `partition_fan` needs. None if it is flat."""
    if count > MAX_POINTS:
        raise ValueError(f"the view has over {MAX_POINTS:,} corners: lower its radius, or raise its tolerance")
    polygon = cast(Polygon, Polygon.__new__(Polygon))
    polygon._points, polygon._holes = tuple([point_tuple(ring[index]) for index in range(count)]), ()
    arena = declare(Arena)
    arena_open(address(arena))
    geometry, node_count = address(polygon._geometry), address(polygon._part_node_count)
    fault = partition_fan(ring, cast(cython.int, count), address(arena), geometry, node_count)
    arena_close(address(arena))
    if fault == NO_MEMORY:
        raise MemoryError
    polygon._made = fault == SOUND
    return polygon if polygon._made else None


def read_ring(points: Iterable[PointLike], name: str) -> tuple[Point, ...]:
    """Stops at the limit, so an endless iterable is refused too."""
    if not isinstance(points, Iterable):
        points = read_list(points, name, "points")
    ring: list[Point] = []
    each = f"each of {name}"
    for point in points:
        if len(ring) == MAX_POINTS:
            raise ValueError(f"{name} must number at most {MAX_POINTS:,}")
        if type(point) is not tuple and isinstance(point, (int, float)):
            from abut._shapes.mistakes import number_in_ring

            raise number_in_ring(name, shown(point))
        ring.append(point_tuple(read_point(point, each)))
    return tuple(ring)


def error_of(verdict: Verdict, rings: tuple[tuple[Point, ...], ...]) -> Exception:
    if verdict.fault == NO_MEMORY:
        return MemoryError()
    if verdict.fault == FLAT:
        name = "holes" if verdict.ring else "points"
        return ValueError(f"{name} must enclose an area, but the outline is flat: {shown(rings[verdict.ring])}")
    if len(rings) == 1:
        rule, fault = "points must not", "it touches itself" if verdict.fault == PINCHED else "sides cross or overlap"
    else:
        rule = "holes must lie within points, share no side, and not"
        pinched = "an outline touches itself, or cuts the polygon in two,"
        fault = pinched if verdict.fault == PINCHED else "sides cross or overlap, or a hole is astray,"
    return ValueError(f"{rule} be self-crossing ({fault} near {point_tuple(verdict.near)}): {shown(rings[0])}")


def chords_per_half_turn(radius: float, tolerance: float) -> int:
    """An even number, so that both axes have corners. A chord over the angle a is within radius * a² / 8 of its arc."""
    per_quarter = ceil(QUARTER_TURN * sqrt(radius / (8 * tolerance))) if tolerance > 0 else INFINITY
    if 4 * per_quarter > MAX_POINTS:
        raise ValueError(f"tolerance of {tolerance} needs over {MAX_POINTS:,} points for a curve of radius {radius}")
    return 2 * cast(cython.int, max(per_quarter, 1.0))
