"""Collision geometry by GEOS, worked out from a collider's attributes and none of its queries.

A solid is a shapely geometry grown by a radius, so circles stay exact. Coordinates are relative to an anchor near the
scene, which keeps the oracle as precise at 1e8 as at the origin.
"""

import collections
import functools

import numpy as np
import shapely

from abut import Box, Capsule, Circle, CollisionKind, Mask
from support.vectors import heading, mul, sub

SEPARATED, TOUCHING, OVERLAPPING = CollisionKind.SEPARATED, CollisionKind.TOUCHING, CollisionKind.OVERLAPPING
TOLERANCE = 1e-6
NOISE = 1e-7  # A few roundings of a coordinate near 1e8: either answer is right this close to a threshold.
DEEP = 2 * TOLERANCE + NOISE  # A penetration that even non-convex shapes must call Overlapping.

Passage = collections.namedtuple("Passage", ["gap", "deep"])


class Solid:
    """It never changes, so what is worked out from it can be kept."""

    def __init__(self, core, radius=0.0, convex=False):
        self.core, self.radius, self.convex = core, radius, convex

    @functools.cached_property
    def points(self):
        return shapely.get_coordinates(self.core)

    @functools.cached_property
    def inside(self):
        """The part of the core that lies DEEP or more under its surface."""
        return self.core.buffer(-DEEP)

    @functools.cached_property
    def rim(self):
        """The boundary of the core, or None if the core has no area."""
        return self.core.boundary if self.core.area > 0 else None

    @property
    def has_area(self):
        return self.radius > 0 or self.core.area > 1e-9

    @functools.cached_property
    def bounds(self):
        left, top, right, bottom = self.core.bounds
        return (left - self.radius, top - self.radius, right + self.radius, bottom + self.radius)

    def moved_to(self, points, growth=1):
        """A solid like this one, with other coordinates for its points."""
        moved = Solid(shapely.set_coordinates(self.core, points), self.radius * growth, self.convex)
        moved.points = points
        return moved

    def shifted(self, offset):
        return self.moved_to(self.points + offset)


def _hull(points):
    """Of two points or more."""
    return shapely.convex_hull(shapely.linestrings(points))


def spot(point):
    return Solid(shapely.points(point), convex=True)


def segment(start, end):
    return Solid(_hull([start, end]), convex=True)


@functools.lru_cache(maxsize=8192)
def _pixel_squares(height, width, data):
    """Runs of pixels in rows that are not neighbours never touch, so it takes only one union."""
    padded = np.zeros((height, width + 2), bool)
    padded[:, 1:-1] = np.frombuffer(data, bool).reshape(height, width)
    rows, columns = np.nonzero(padded[:, 1:] != padded[:, :-1])
    runs, is_odd = shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1), rows[::2] % 2 == 1
    return Solid(shapely.union(shapely.multipolygons(runs[is_odd]), shapely.multipolygons(runs[~is_odd])))


@functools.lru_cache(maxsize=64)
def _unchanging_solid(shape):
    if isinstance(shape, Box):
        corners = [(x, y) for x in (0, shape.width) for y in (0, shape.height)]
        return Solid(_hull(corners), convex=True)
    if isinstance(shape, Circle):
        return Solid(shapely.points((0, 0)), shape.radius, convex=True)
    if isinstance(shape, Capsule):
        return Solid(_hull([shape.start, shape.end]), shape.radius, convex=True)
    outline = shapely.polygons(shape.points, [shapely.linearrings(hole) for hole in shape.holes] or None)
    return Solid(outline, convex=outline.equals(outline.convex_hull))


def local_solid(shape):
    if isinstance(shape, Mask):
        return _pixel_squares(shape.height, shape.width, shape.to_array().tobytes())
    return _unchanging_solid(shape)


def origin_of(collider):
    if collider.origin != "center":
        return collider.origin
    if isinstance(collider.shape, Mask):
        return (collider.shape.width / 2, collider.shape.height / 2)
    left, top, right, bottom = local_solid(collider.shape).bounds
    return ((left + right) / 2, (top + bottom) / 2)


def _pose(collider, anchor):
    return origin_of(collider), collider.scale, collider.angle, sub(collider.position, anchor)


def _posed_points(points, origin, scale, angle, position):
    cos, sin = heading(angle)
    stretched = (points - origin) * scale
    return stretched[:, :1] * (cos, sin) + stretched[:, 1:] * (-sin, cos) + position


@functools.lru_cache(maxsize=64)
def _posed_solid(local, origin, scale, angle, position):
    return local.moved_to(_posed_points(local.points, origin, scale, angle, position), abs(scale[0]))


def placed(collider, points, anchor=(0, 0)):
    """An n x 2 array of the collider's local points, in the world."""
    return _posed_points(np.asarray(points, float), *_pose(collider, anchor))


def solid(collider, anchor=(0, 0)):
    return _posed_solid(local_solid(collider.shape), *_pose(collider, anchor))


def _distance(geometries, other):
    """The least. GEOS's distance can miss a crossing that is exactly at a corner, but its predicates do not."""
    apart = float(shapely.distance(geometries, other).min())
    return 0.0 if 0 < apart < NOISE and shapely.intersects(geometries, other).any() else apart


@functools.lru_cache(maxsize=16)
def gap(a, b):
    """The distance between two solids: not positive once they meet."""
    if len(a.points) == 0 or len(b.points) == 0:
        return float("inf")
    return _distance(a.core, b.core) - a.radius - b.radius


@functools.lru_cache(maxsize=16)
def convex_depth(a, b):
    """The shortest push that parts two convex solids, from their Minkowski difference; negative for a gap."""
    differences = (a.points[:, None] - b.points[None]).reshape(-1, 2)
    hull = Solid(_hull(np.concatenate([differences, differences[:1]])), convex=True)
    return a.radius + b.radius - height(hull, (0, 0))


def deep(a, b):
    """Whether the two are Overlapping beyond doubt."""
    apart = gap(a, b)
    if apart > 0:
        return False
    if a.convex and b.convex:
        return convex_depth(a, b) > TOLERANCE + NOISE
    if a.radius + b.radius > 0:
        return apart < -DEEP
    return a.inside.intersects(b.core) or b.inside.intersects(a.core)


def kinds(a, b):
    """The set of right answers: one, unless the pair is too close to a threshold to tell."""
    apart = gap(a, b)
    if apart > TOLERANCE - NOISE:
        return {SEPARATED} if apart > TOLERANCE + NOISE else {SEPARATED, TOUCHING}
    if deep(a, b):
        return {OVERLAPPING}
    if a.convex and b.convex:
        shallow = convex_depth(a, b) < TOLERANCE - NOISE
    else:
        shifts = (mul(heading(step * 22.5), TOLERANCE - NOISE) for step in range(16))
        shallow = apart > 0 or any(gap(a.shifted(shift), b) > 1e-10 for shift in shifts)
    return {TOUCHING} if shallow else {TOUCHING, OVERLAPPING}


def lattice_kind(a, b):
    """The one right answer for small shapes on a coarse grid, where a penetration is either deep or absent."""
    if gap(a, b) > TOLERANCE:
        return SEPARATED
    return OVERLAPPING if deep(a, b) else TOUCHING


def _swept_hull(body, delta):
    return Solid(_hull(np.concatenate([body.points, body.points + delta])), body.radius, convex=True)


def sweep(a, delta, b):
    """The least gap while `a`, which has area, moves by `delta`; and whether it is ever Overlapping beyond doubt."""
    if a.convex or b.convex:
        pair = (_swept_hull(a, delta), b) if a.convex else (a, _swept_hull(b, mul(delta, -1)))
        return Passage(gap(*pair), deep(*pair))
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(a.core))]
    edges = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
    ground = [a.core, *shapely.convex_hull(shapely.linestrings(np.concatenate([edges, edges + delta], axis=1)))]
    return Passage(_distance(ground, b.core), bool(shapely.intersects(ground, b.inside).any()))


def height(body, point):
    """How far a point is above a solid's surface; negative under it."""
    point = shapely.points(point)
    if body.rim is not None and body.core.contains(point):
        return -body.rim.distance(point)
    return body.core.distance(point) - body.radius


def approach(a, b):
    """The unit direction in which `a` is nearest to `b`."""
    start, end = shapely.get_coordinates(shapely.shortest_line(a.core, b.core))
    return tuple(float(value) for value in (end - start) / np.hypot(*(end - start)))
