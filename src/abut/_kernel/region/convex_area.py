"""The area that two convex pieces share, in time linear in their corners.

A round piece is split into discs or half discs and a rectangle, which leaves three cases:

- Two polygons are cut into upright slabs at their corners. In a slab each is the space between two lines.
- A polygon is passed, corner by corner, through the flat side of a half disc (Sutherland and Hodgman), and then its
  edges are clipped to the disc. The area is that of the chords, plus a circular segment for each arc.
- Two discs are cut along their radical line. On each side of it, one disc lies within the other.
"""

from __future__ import annotations

import cython
from cython import address, bint, declare, pointer
from cython.cimports.abut._kernel.base.trig import arctangent
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    add,
    clamped,
    cross,
    dot,
    mul_add,
    negated,
    norm,
    path_of,
    perpendicular,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.region.convex_area import Chain, Clipper, Cut, Disc, Line, RoundParts, Stream
from cython.cimports.abut._kernel.shape.piece import Piece, corner, edge_direction
from cython.cimports.abut._kernel.shape.posed_shape import Pose
from cython.cimports.libc.math import sqrt

# Below this slope the closed form of a circular segment loses more to cancellation than five terms of its series do.
SERIES_SLOPE = declare(cython.double, 0.03)


def pieces_shared_area(a: pointer[Piece], b: pointer[Piece]) -> float:
    if a.radius == 0:
        return polygon_shared_area(a, b) if a.count > 2 else 0
    parts = declare(RoundParts)
    split_round(a, address(parts))
    area = disc_shared_area(address(parts.discs[0]), b)
    if parts.disc_count == 2:
        middle = plain_polygon(address(parts.corners[0]))
        area += disc_shared_area(address(parts.discs[1]), b) + polygon_shared_area(address(middle), b)
    return area


def split_round(piece: pointer[Piece], parts: pointer[RoundParts]) -> None:
    parts.disc_count = piece.count
    start = corner(piece, 0)
    parts.discs[0] = Disc(start, piece.radius, Vec(0, 0))
    if piece.count == 2:
        end, along = corner(piece, 1), edge_direction(piece, 0)
        parts.discs[0].bulge = negated(along)
        parts.discs[1] = Disc(end, piece.radius, along)
        side = scaled(perpendicular(along), piece.radius)
        parts.corners[0], parts.corners[1] = sub(start, side), sub(end, side)
        parts.corners[2], parts.corners[3] = add(end, side), add(start, side)


def plain_polygon(corners: pointer[Vec]) -> Piece:
    """Of four corners in world coordinates. Its box is not used."""
    return Piece(Pose(Vec(0, 0), Vec(1, 0), Vec(1, 1), Vec(0, 0)), corners, Aabb(corners[0], corners[2]), 4, False, 0)


def polygon_shared_area(polygon: pointer[Piece], piece: pointer[Piece]) -> float:
    if piece.radius > 0:
        return pieces_shared_area(piece, polygon)
    return slab_area(polygon, piece) if piece.count > 2 else 0


def disc_shared_area(disc: pointer[Disc], piece: pointer[Piece]) -> float:
    clipper = declare(Clipper)
    start_clipper(address(clipper), disc)
    if piece.radius == 0:
        return clipped_area(address(clipper), piece) if piece.count > 2 else 0
    parts = declare(RoundParts)
    split_round(piece, address(parts))
    area = lens_area(disc, address(parts.discs[0]))
    if parts.disc_count == 2:
        middle = plain_polygon(address(parts.corners[0]))
        area += lens_area(disc, address(parts.discs[1])) + clipped_area(address(clipper), address(middle))
    return area


# Two polygons.


def slab_area(a: pointer[Piece], b: pointer[Piece]) -> float:
    """Each slab ends at a corner that some chain then passes, so there are no more slabs than corners."""
    a_lower = declare(Chain)
    a_upper = declare(Chain)
    b_lower = declare(Chain)
    b_upper = declare(Chain)
    a_right = start_chains(a, address(a_lower), address(a_upper))
    stop = min(a_right, start_chains(b, address(b_lower), address(b_upper)))
    left = max(a_lower.end.x, b_lower.end.x)
    area = 0.0
    while left < stop:
        advance_chain(address(a_lower), left)
        advance_chain(address(a_upper), left)
        advance_chain(address(b_lower), left)
        advance_chain(address(b_upper), left)
        right = min(a_lower.end.x, a_upper.end.x, b_lower.end.x, b_upper.end.x)
        area += (right - left) * mean_thickness(
            line_of(address(a_lower), left, right),
            line_of(address(a_upper), left, right),
            line_of(address(b_lower), left, right),
            line_of(address(b_upper), left, right),
        )
        left = right
    return area


def start_chains(polygon: pointer[Piece], lower: pointer[Chain], upper: pointer[Chain]) -> float:
    """Puts both at the leftmost corner, and gives the x of the rightmost. The lower chain has the lesser y."""
    leftmost = corner(polygon, 0)
    right = leftmost.x
    first: cython.int = 0
    index: cython.int
    for index in range(1, polygon.count):
        point = corner(polygon, index)
        right = max(right, point.x)
        if point.x < leftmost.x:
            leftmost, first = point, index
    lower[0] = Chain(polygon, first, 1, leftmost, leftmost)
    upper[0] = Chain(polygon, first, polygon.count - 1, leftmost, leftmost)
    return right


def advance_chain(chain: pointer[Chain], x: float) -> None:
    """Some corner must lie to the right of x."""
    while chain.end.x <= x:
        chain.index += chain.step
        if chain.index >= chain.polygon.count:
            chain.index -= chain.polygon.count
        chain.start, chain.end = chain.end, corner(chain.polygon, chain.index)


def line_of(chain: pointer[Chain], left: float, right: float) -> Line:
    edge, width = Line(chain.start.y, chain.end.y), chain.end.x - chain.start.x
    return Line(height_at(edge, (left - chain.start.x) / width), height_at(edge, (right - chain.start.x) / width))


def mean_thickness(a_lower: Line, a_upper: Line, b_lower: Line, b_upper: Line) -> float:
    """Of what lies between both pairs. It is linear but where the lower lines cross, and where the upper ones do."""
    lower_kink, upper_kink = edge_crossing(a_lower, b_lower), edge_crossing(a_upper, b_upper)
    total = start = 0.0
    before = min(a_upper.left, b_upper.left) - max(a_lower.left, b_lower.left)
    while start < 1:
        end = min(lower_kink if lower_kink > start else 1.0, upper_kink if upper_kink > start else 1.0)
        after = min(height_at(a_upper, end), height_at(b_upper, end))
        after -= max(height_at(a_lower, end), height_at(b_lower, end))
        thinnest, thickest = min(before, after), max(before, after)
        if thinnest >= 0:
            total += (end - start) * (before + after)
        elif thickest > 0:
            total += (end - start) * thickest * (thickest / (thickest - thinnest))
        start, before = end, after
    return 0.5 * total


def edge_crossing(a: Line, b: Line) -> float:
    """The share of the slab's width at which they cross, or 1."""
    left, right = a.left - b.left, a.right - b.right
    return left / (left - right) if left * right < 0 else 1.0


def height_at(line: Line, share: float) -> float:
    return line.left + (line.right - line.left) * share


# Discs.


def lens_area(a: pointer[Disc], b: pointer[Disc]) -> float:
    small, large = a, b
    if a.radius > b.radius:
        small, large = b, a
    between = path_of(sub(large.center, small.center))
    if between.length >= small.radius + large.radius:
        return 0
    # Any polygon round the smaller disc will do to stand for the plane.
    parts = declare(RoundParts)
    reach = Vec(2 * small.radius, 2 * small.radius)
    index: cython.int
    for index in range(4):
        parts.corners[index] = add(small.center, reach)
        reach = perpendicular(reach)
    square = plain_polygon(address(parts.corners[0]))
    clipper = declare(Clipper)
    start_clipper(address(clipper), small)
    add_cut(address(clipper), large.center, large.bulge)
    if between.length <= large.radius - small.radius:
        return clipped_area(address(clipper), address(square))
    power = (between.length - large.radius) * (between.length + large.radius) + small.radius * small.radius
    radical = mul_add(small.center, between.direction, power / (2 * between.length))
    add_cut(address(clipper), radical, between.direction)
    area = clipped_area(address(clipper), address(square))
    start_clipper(address(clipper), large)
    add_cut(address(clipper), small.center, small.bulge)
    add_cut(address(clipper), radical, negated(between.direction))
    return area + clipped_area(address(clipper), address(square))


def start_clipper(clipper: pointer[Clipper], disc: pointer[Disc]) -> None:
    clipper.disc = disc[0]
    clipper.cut_count = 0
    clipper.ring = clipper.inside = Stream(False, Vec(0, 0), Vec(0, 0))
    clipper.area = 0
    add_cut(clipper, disc.center, disc.bulge)


def add_cut(clipper: pointer[Clipper], through: Vec, inward: Vec) -> None:
    """An `inward` of (0, 0) cuts nothing."""
    if inward.x != 0 or inward.y != 0:
        clipper.cuts[clipper.cut_count] = Cut(through, inward, Stream(False, Vec(0, 0), Vec(0, 0)))
        clipper.cut_count += 1


def clipped_area(clipper: pointer[Clipper], polygon: pointer[Piece]) -> float:
    """A clipper serves once. Each stage's ring is closed by passing it its first point again."""
    for index in range(polygon.count):
        pass_point(clipper, 0, corner(polygon, index))
    for stage in range(clipper.cut_count):
        if clipper.cuts[stage].ring.started:
            pass_point(clipper, stage, clipper.cuts[stage].ring.first)
    if clipper.ring.started:
        clip_to_disc(clipper, clipper.ring.last, clipper.ring.first)
    return max(clipper.area, 0.0)


def pass_point(clipper: pointer[Clipper], stage: cython.int, point: Vec) -> None:
    """Gives a point to one of the cuts, which hands on what it keeps. The stage after the last cut is the disc."""
    if stage == clipper.cut_count:
        point = sub(point, clipper.disc.center)
        ring = address(clipper.ring)
        if ring.started:
            clip_to_disc(clipper, ring.last, point)
        else:
            draw_to(clipper, point, norm(point) > clipper.disc.radius)
    else:
        cut = address(clipper.cuts[stage])
        ring = address(cut.ring)
        depth, last_depth = dot(sub(point, cut.through), cut.inward), dot(sub(ring.last, cut.through), cut.inward)
        if ring.started and (depth < 0) != (last_depth < 0):
            pass_point(clipper, stage + 1, mul_add(ring.last, sub(point, ring.last), last_depth / (last_depth - depth)))
        if depth >= 0:
            pass_point(clipper, stage + 1, point)
    ring[0] = Stream(True, ring.first if ring.started else point, point)


def clip_to_disc(clipper: pointer[Clipper], start: Vec, end: Vec) -> None:
    """Draws one edge. No arc is over a quarter turn, since an edge that misses is drawn by way of its nearest point."""
    edge, radius = path_of(sub(end, start)), clipper.disc.radius
    miss = abs(cross(edge.direction, start))
    half_chord = sqrt((radius - miss) * (radius + miss)) if miss < radius else 0.0
    nearest = -dot(start, edge.direction)
    enter, leave = clamped(nearest - half_chord, 0, edge.length), clamped(nearest + half_chord, 0, edge.length)
    if enter > 0:
        draw_to(clipper, mul_add(start, edge.direction, enter), True)
    if leave > enter:
        draw_to(clipper, mul_add(start, edge.direction, leave) if leave < edge.length else end, False)
    if leave < edge.length:
        draw_to(clipper, end, True)


def draw_to(clipper: pointer[Clipper], point: Vec, along_rim: bint) -> None:
    """Adds the triangle from the first point, which keeps a small area precise in a huge disc, and any segment."""
    inside, radius = address(clipper.inside), clipper.disc.radius
    if along_rim:
        point = scaled(unit(point), radius)
    if not inside.started:
        inside[0] = Stream(True, point, point)
        return
    clipper.area += 0.5 * cross(sub(inside.last, inside.first), sub(point, inside.first))
    if along_rim:
        middle = norm(add(inside.last, point))
        slope = min(norm(sub(point, inside.last)) / middle, 1.0) if middle > 0 else 0.0
        segment = radius * radius * unit_segment_area(slope)
        clipper.area += segment if cross(inside.last, point) > 0 else -segment
    inside.last = point


def unit_segment_area(slope: float) -> float:
    """Between an arc of the unit circle and its chord. `slope`, from 0 to 1, is the tangent of half its angle."""
    square = slope * slope
    if slope > SERIES_SLOPE:
        return arctangent(slope) - slope / (1 + square)
    tail = 6.0 / 7 - square * (8.0 / 9 - square * (10.0 / 11))
    return slope * square * (2.0 / 3 - square * (4.0 / 5 - square * tail))
