# cython: annotation_typing=False
"""The rings that bound a posed shape, for drawing.

An outer ring winds from +x toward +y in the world and a hole winds the other way, so both rules for filling agree.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._base.arguments import point_tuple
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import Vec, cross, mul_add, perpendicular, rotate, sub, unit
from cython.cimports.abut._kernel.bitmap.layout import Bitmap
from cython.cimports.abut._kernel.region.contours import Contours, trace_contours
from cython.cimports.abut._kernel.shape.piece import corner, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import BOX, PIXELS, Pose, PosedShape, offset_to, to_world
from cython.cimports.abut._shapes.polygon import Polygon, chords_per_half_turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import Point
    from abut._shapes.shape import Shape


def boundary_of(shape: Shape, pose: Pose, tolerance: float) -> list[list[Point]]:
    if shape._geometry.shape_type == PIXELS:
        return mask_rings(shape._geometry.bitmap, address(pose))
    if isinstance(shape, Polygon):
        rings = [polygon_ring(cast(Polygon, shape)._points, address(pose), False)]
        for hole in cast(Polygon, shape)._holes:
            rings.append(polygon_ring(hole, address(pose), True))
        return rings
    posed = PosedShape(address(shape._geometry), pose)
    return [convex_ring(address(posed), tolerance)]


def convex_ring(shape: pointer[PosedShape], tolerance: float) -> list[Point]:
    """Of a box, circle or capsule. One with no area repeats its points, since engines refuse a ring of one or two."""
    piece = whole_piece(shape)
    ring = []
    if shape.geometry.shape_type == BOX or piece.radius == 0:
        for index in range(piece.count):
            ring += [point_tuple(corner(address(piece), index))] * (4 // piece.count)
        return ring
    chords = chords_per_half_turn(piece.radius, tolerance)
    across = shape.pose.rotation
    if piece.count == 2:
        along = sub(offset_to(address(piece.pose), piece.points[1]), offset_to(address(piece.pose), piece.points[0]))
        across = perpendicular(unit(along))
    end = declare(cython.int)
    step = declare(cython.int)
    for end in range(2):
        center = to_world(address(piece.pose), piece.points[end] if piece.count == 2 else piece.box.low)
        for step in range(chords + piece.count - 1):  # the halves of a circle share their ends
            outward = rotate(across, rotation_of(180.0 * (end * chords + step) / chords))
            ring.append(point_tuple(mul_add(center, outward, piece.radius)))
    return ring


def polygon_ring(points: tuple[Point, ...], pose: pointer[Pose], is_hole: bool) -> list[Point]:
    """The points as they were given, less any that repeats the one before it."""
    ring = []
    origin = previous = Vec(points[-1][0], points[-1][1])
    doubled_area = 0.0
    for x, y in points:
        point = Vec(x, y)
        if point.x != previous.x or point.y != previous.y:
            ring.append(point_tuple(to_world(pose, point)))
            doubled_area += cross(sub(previous, origin), sub(point, origin))
        previous = point
    if ((doubled_area < 0) != is_hole) != is_mirrored(pose):
        ring.reverse()
    return ring


def mask_rings(bitmap: pointer[Bitmap], pose: pointer[Pose]) -> list[list[Point]]:
    """Each island's outer ring is followed by its holes."""
    arena = declare(Arena)
    contours = declare(Contours)
    arena_open(address(arena))
    try:
        if not trace_contours(bitmap, address(arena), address(contours)):
            raise MemoryError
        islands = rings_by_island(address(contours), pose)
    finally:
        arena_close(address(arena))
    rings = []
    for island in islands:
        for ring in island:
            if (ring is not island[0]) != is_mirrored(pose):
                ring.reverse()
            rings.append(ring)
    return rings


def rings_by_island(contours: pointer[Contours], pose: pointer[Pose]) -> list[list[list[Point]]]:
    """For each island, its outer ring and then its holes."""
    islands: list[list[list[Point]]] = []
    for number in range(contours.count):
        contour = contours.items[number]
        if contour.island == len(islands):
            islands.append([])
        corners = address(contours.corners[contour.first_corner])
        ring = [point_tuple(to_world(pose, corners[index])) for index in range(contour.corner_count)]
        islands[contour.island].append(ring)
    return islands


def is_mirrored(pose: pointer[Pose]) -> bool:
    return (pose.scale.x < 0) != (pose.scale.y < 0)
