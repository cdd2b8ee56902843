# cython: annotation_typing=False
"""Polygons, convex or not."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._base.arguments import point_tuple, read_list, read_point, read_size, shown
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import Aabb, Vec
from cython.cimports.abut._kernel.shape.posed_shape import CONCAVE, CONVEX, Geometry, PartNode
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.math import ceil, sqrt

from abut._stored import reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import Self

    from abut._hints import Point, PointLike
    from abut._shapes.outlines.part_tree import Bounds, PartNodeRow
    from abut._shapes.shape import Shape
    from abut._stored import Reduced

MAX_POINTS = 1_000_000
QUARTER_TURN = declare(cython.double, 1.5707963267948966)


class Polygon(Shape):
    """Polygon(points, holes=())\n--\n
    A convex or concave outline, wound either way, less its holes. A self-crossing or flat outline is refused.
    """

    _points: tuple[Point, ...]
    _holes: tuple[tuple[Point, ...], ...]
    _part_node_count: int
    _digest: int  # 0 until a checksum needs it

    def __init__(self, points: Iterable[PointLike], holes: Iterable[Iterable[PointLike]] = ()) -> None:
        from abut._shapes.outlines.part_tree import lay_out
        from abut._shapes.outlines.rings import as_convex, checked_ring, shared_points

        outer = read_ring(points, "points")
        inner = []
        total = len(outer)
        for hole in read_list(holes, "holes", "outlines"):
            inner.append(read_ring(hole, "holes"))
            total += len(inner[-1])
            if total > MAX_POINTS:
                raise ValueError(f"points and holes must number at most {MAX_POINTS:,} together")
        shared = shared_points([outer, *inner]) if inner else ()
        shell = checked_ring(outer, "points", shared)
        convex = None if inner else as_convex(shell)
        if convex:
            corners, rows = lay_out([convex], [])
        else:
            from abut._shapes.outlines.decompose import split

            corners, rows = lay_out(*split(shell, [checked_ring(hole, "holes", shared) for hole in inner]))
        kept_holes = tuple(inner)
        self._hold(corners, rows)
        self._points, self._holes = outer, kept_holes

    @classmethod
    def ellipse(cls, radius_x: float, radius_y: float, tolerance: float = 0.1) -> Self:
        """Centred on (0, 0), with its corners on the ellipse and its sides within `tolerance` of it."""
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

    def _hold(self, points: list[Point], rows: list[PartNodeRow]) -> None:
        """Copies the pieces into one block for the kernel: the points, then the branches."""
        self._require_unmade()
        block = cast(pointer[Vec], PyMem_RawMalloc(len(points) * sizeof(Vec) + len(rows) * sizeof(PartNode)))
        if block == NULL:
            raise MemoryError
        part_nodes = cast(pointer[PartNode], address(block[len(points)]))
        for index in range(len(points)):
            block[index] = Vec(points[index][0], points[index][1])
        for index in range(len(rows)):
            row = rows[index]
            part_nodes[index] = PartNode(aabb_of(row.bounds), row.second, row.first_point, row.point_count, row.bridge)
        shape_type = CONVEX if len(rows) == 1 else CONCAVE
        self._geometry = Geometry(shape_type, part_nodes[0].point_count, part_nodes[0].box, 0, block, part_nodes, NULL)
        self._part_node_count = len(rows)
        self._made = True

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
        """Convex polygons that tile this one."""
        self._require_made()
        parts = []
        for index in range(self._part_node_count):
            part_node = self._geometry.part_nodes[index]
            if part_node.second == 0 and not part_node.bridge:
                parts.append(Polygon(self._ring(part_node.first_point, part_node.point_count)))
        return parts

    def _ring(self, first: int, count: int) -> list[Point]:
        return [point_tuple(self._geometry.points[first + index]) for index in range(count)]

    def __repr__(self) -> str:
        holes = f", holes={shown(self.holes)}" if self.holes else ""
        return f"{type(self).__name__}({shown(self.points)}{holes})"

    def __reduce__(self) -> Reduced:
        return reduced(self, {"points": self.points, "holes": self.holes})


def read_ring(points: Iterable[PointLike], name: str) -> tuple[Point, ...]:
    """Stops at the limit, so an endless iterable is refused too."""
    if not isinstance(points, Iterable):
        points = read_list(points, name, "points")
    ring: list[Point] = []
    for point in points:
        if len(ring) == MAX_POINTS:
            raise ValueError(f"{name} must number at most {MAX_POINTS:,}")
        ring.append(point_tuple(read_point(point, f"each of {name}")))
    return tuple(ring)


def chords_per_half_turn(radius: float, tolerance: float) -> int:
    """An even number, so that both axes have corners. A chord over the angle a is within radius * a² / 8 of its arc."""
    per_quarter = ceil(QUARTER_TURN * sqrt(radius / (8 * tolerance))) if tolerance > 0 else INFINITY
    if 4 * per_quarter > MAX_POINTS:
        raise ValueError(f"tolerance of {tolerance} needs over {MAX_POINTS:,} points for a curve of radius {radius}")
    return 2 * cast(cython.int, max(per_quarter, 1.0))


def aabb_of(bounds: Bounds) -> Aabb:
    return Aabb(Vec(bounds[0], bounds[1]), Vec(bounds[2], bounds[3]))
