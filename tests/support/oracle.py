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
    def __init__(self, core, radius=0.0, convex=False):
        self.core, self.radius, self.convex = core, radius, convex

    @functools.cached_property
    def inside(self):
        """The part of the core that lies DEEP or more under its surface."""
        return self.core.buffer(-DEEP)

    @property
    def has_area(self):
        return self.radius > 0 or self.core.area > 1e-9

    @property
    def bounds(self):
        left, top, right, bottom = self.core.bounds
        return (left - self.radius, top - self.radius, right + self.radius, bottom + self.radius)

    def shifted(self, offset):
        return Solid(shapely.transform(self.core, lambda points: points + offset), self.radius, self.convex)


def _hull(points):
    return shapely.multipoints(points).convex_hull


def spot(point):
    return Solid(shapely.Point(point), convex=True)


def segment(start, end):
    return Solid(_hull([start, end]), convex=True)


@functools.lru_cache(maxsize=64)
def _pixel_squares(shape, data):
    padded = np.pad(np.frombuffer(data, bool).reshape(shape), ((0, 0), (1, 1)))
    rows, columns = np.nonzero(padded[:, 1:] != padded[:, :-1])
    return shapely.union_all(shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1))


def local_solid(shape):
    if isinstance(shape, Box):
        corners = [(x, y) for x in (0, shape.width) for y in (0, shape.height)]
        return Solid(_hull(corners), convex=True)
    if isinstance(shape, Circle):
        return Solid(shapely.Point(0, 0), shape.radius, convex=True)
    if isinstance(shape, Capsule):
        return Solid(_hull([shape.start, shape.end]), shape.radius, convex=True)
    if isinstance(shape, Mask):
        pixels = shape.to_array().astype(bool)
        return Solid(_pixel_squares(pixels.shape, pixels.tobytes()))
    outline = shapely.Polygon(shape.points, shape.holes)
    return Solid(outline, convex=outline.equals(outline.convex_hull))


def origin_of(collider):
    if collider.origin != "center":
        return collider.origin
    if isinstance(collider.shape, Mask):
        return (collider.shape.width / 2, collider.shape.height / 2)
    left, top, right, bottom = local_solid(collider.shape).bounds
    return ((left + right) / 2, (top + bottom) / 2)


def placed(collider, points, anchor=(0, 0)):
    """An n x 2 array of the collider's local points, in the world."""
    cos, sin = heading(collider.angle)
    x, y = ((np.asarray(points, float) - origin_of(collider)) * collider.scale).T
    return np.stack([cos * x - sin * y, sin * x + cos * y], axis=1) + sub(collider.position, anchor)


def solid(collider, anchor=(0, 0)):
    local = local_solid(collider.shape)
    core = shapely.transform(local.core, lambda points: placed(collider, points, anchor))
    return Solid(core, local.radius * abs(collider.scale[0]), local.convex)


def gap(a, b):
    """The distance between two solids: not positive once they meet."""
    if a.core.is_empty or b.core.is_empty:
        return float("inf")
    return a.core.distance(b.core) - a.radius - b.radius


def convex_depth(a, b):
    """The shortest push that parts two convex solids, from their Minkowski difference; negative for a gap."""
    differences = shapely.get_coordinates(a.core)[:, None] - shapely.get_coordinates(b.core)[None]
    hull, origin = _hull(differences.reshape(-1, 2)), shapely.Point(0, 0)
    if hull.geom_type == "Polygon" and hull.contains(origin):
        return a.radius + b.radius + hull.exterior.distance(origin)
    return a.radius + b.radius - hull.distance(origin)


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
    points = shapely.get_coordinates(body.core)
    return Solid(_hull(np.concatenate([points, points + delta])), body.radius, convex=True)


def sweep(a, delta, b):
    """The least gap while `a`, which has area, moves by `delta`; and whether it is ever Overlapping beyond doubt."""
    if a.convex or b.convex:
        pair = (_swept_hull(a, delta), b) if a.convex else (a, _swept_hull(b, mul(delta, -1)))
        return Passage(gap(*pair), deep(*pair))
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(a.core))]
    edges = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
    ground = [a.core, *shapely.convex_hull(shapely.multipoints(np.concatenate([edges, edges + delta], axis=1)))]
    return Passage(shapely.distance(ground, b.core).min(), bool(shapely.intersects(ground, b.inside).any()))


def height(body, point):
    """How far a point is above a solid's surface; negative under it."""
    point = shapely.Point(point)
    if body.core.area > 0 and body.core.contains(point):
        return -body.core.boundary.distance(point)
    return body.core.distance(point) - body.radius


def approach(a, b):
    """The unit direction in which `a` is nearest to `b`."""
    start, end = shapely.get_coordinates(shapely.shortest_line(a.core, b.core))
    return tuple(float(value) for value in (end - start) / np.hypot(*(end - start)))


def gaps_to_points(body, points):
    """The distance from a solid to each of an n x 2 array of points."""
    _, distances = shapely.STRtree(shapely.get_parts(body.core)).query_nearest(
        shapely.points(points), return_distance=True, all_matches=False
    )
    return distances - body.radius
