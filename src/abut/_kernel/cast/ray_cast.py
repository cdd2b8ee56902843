"""Rays against one body. Unlike a sweep, a ray hits whatever it comes within TOLERANCE of.

The ray is a point that the shared traversal casts against each piece near its path, the nearest first. A disc, a box
and a mask each have a shortcut, which answers when it is sure of what that cast would find.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import (
    INFINITY,
    MIN_OPPOSING_RATE,
    OVERLAPPING,
    PRUNE_MARGIN,
    SEPARATED,
    TOLERANCE,
)
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    clamped,
    cross,
    dot,
    mul_add,
    negated,
    perpendicular,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.pixel_walk import walk_pixels
from cython.cimports.abut._kernel.cast.ray_cast import NO_SIDE, SIDE_ALONG_RAY, RayCast, SideSearch
from cython.cimports.abut._kernel.cast.ray_target import RayTarget, aim_at, cross_box
from cython.cimports.abut._kernel.convex.convex_cast import ToiInterval, cast_interval, half_chord
from cython.cimports.abut._kernel.convex.separation import piece_gap
from cython.cimports.abut._kernel.convex.witness import feature_of
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound, toi_bound
from cython.cimports.abut._kernel.midphase.nodes import Node
from cython.cimports.abut._kernel.midphase.traversal import (
    Traversal,
    start_overlap_traversal,
    start_traversal,
    traverse,
)
from cython.cimports.abut._kernel.overlap.classify import point_kind
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFaces, pair_faces
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.piece import Piece, PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    CONCAVE,
    DISC,
    PIXELS,
    Geometry,
    PosedShape,
    is_convex,
    point_shape,
)

# World units. A side is judged by a point this far outside it, and at most this far along it from the hit.
PROBE_HEIGHT = declare(cython.double, 3 * TOLERANCE)
PROBE_REACH = declare(cython.double, 1e-2)


def cast_ray(body: pointer[Body], start: Vec, path: Path, limit: float) -> CastHit:
    """Finds the distance, if it is within `limit`. `resolve_ray_normal` finds the rest."""
    target, hit = declare(RayTarget), no_hit()
    aim_at(address(target), body, address(start))
    return hit if hits_target(address(target), address(path), limit, address(hit)) else no_hit()


def hits_target(target: pointer[RayTarget], path: pointer[Path], limit: float, hit: pointer[CastHit]) -> bool:
    """Whether a ray hits within `limit`. If so, the hit has its body, distance and normal."""
    hit.distance = INFINITY
    is_sure: cython.bint = False
    if target.shortcut == PIXELS:
        is_sure = walk_pixels(target, path, limit, hit)
    elif target.shortcut == BOX:
        is_sure = cross_box(target, path, hit)
    elif target.shortcut == DISC:
        is_sure = land_on_disc(target, path, hit)
    if not is_sure:
        hit[0] = cast_ray_at_pieces(target.body, target.start[0], path[0], limit)
    return hit.distance <= limit and hit.distance < INFINITY


def land_on_disc(target: pointer[RayTarget], path: pointer[Path], hit: pointer[CastHit]) -> bool:
    """The shortcut for a disc, which is not sure of a ray that starts on or in it."""
    direction = path.direction
    middle, half = dot(target.center, direction), half_chord(target.center, target.radius + TOLERANCE, direction)
    if half < 0 or middle + half < 0 or middle - half > path.length:
        return True
    hit.body, hit.normal = target.body, negated(direction)
    land_on_corner(hit, target.center, target.radius, direction)
    hit.distance = clamped(hit.distance, 0, path.length)
    return middle - half > 0


def cast_ray_at_pieces(body: pointer[Body], start: Vec, path: Path, limit: float) -> CastHit:
    geometry = declare(Geometry)
    tip = point_shape(address(geometry), start)
    ray = RayCast(path, body, no_hit())
    traversal = declare(Traversal)
    start_traversal(address(traversal), address(tip), address(body.shape), ray_bound, visit_ray, address(ray), limit)
    traversal.direction = path.direction
    traverse(address(traversal))
    return ray.hit


def ray_bound(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node]) -> float:
    return toi_bound(traversal, a, b, TOLERANCE, cast(pointer[RayCast], traversal.query).path.length)


def visit_ray(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    ray = cast(pointer[RayCast], traversal.query)
    direction = ray.path.direction
    interval = cast_interval(address(pair.a), address(pair.b), direction, TOLERANCE)
    if not (interval.enter <= interval.leave and interval.leave >= 0 and interval.enter <= ray.path.length):
        return False
    hit = CastHit(ray.body, 0, 0, Vec(0, 0), negated(direction), False)
    if interval.enter <= 0:
        if ray.path.length > 0 and leads_away(pair, address(interval), ray.path):
            return False
    elif interval.on_edge:
        land_on_edge(address(hit), address(interval), pair.b.radius, direction)
    else:
        land_on_corner(address(hit), interval.start, pair.b.radius, direction)
    hit.distance = clamped(hit.distance, 0, ray.path.length)
    if hit.distance < ray.hit.distance and hit.distance <= traversal.limit:
        ray.hit = hit
        traversal.limit = hit.distance
    return ray.hit.distance == 0


def leads_away(pair: pointer[PiecePair], interval: pointer[ToiInterval], path: Path) -> bool:
    """Whether a ray that starts within TOLERANCE of a piece leaves it at once, and so does not hit it."""
    if piece_gap(address(pair.a), address(pair.b), TOLERANCE) < -TOLERANCE:
        return False
    faces = declare(ContactFaces)
    pair_faces(pair, address(faces))
    for index in range(faces.count):
        if leaves(faces.items[index].normal, path):
            return True
    return interval.leave <= 2 * TOLERANCE  # off the end of a segment


def leaves(normal: Vec, path: Path) -> bool:
    """A ray that rounding has tilted off a surface, and that stays within TOLERANCE of it, still grazes it."""
    return path.length > 0 and dot(normal, path.direction) * max(path.length, 1.0) > TOLERANCE


def land_on_edge(hit: pointer[CastHit], interval: pointer[ToiInterval], radius: float, direction: Vec) -> None:
    """Where the ray crosses the side, or passes its far end if it only skims it."""
    start = mul_add(interval.start, interval.normal, radius)
    end = mul_add(interval.end, interval.normal, radius)
    crossing = dot(start, interval.normal) / dot(direction, interval.normal)
    hit.distance = min(crossing, max(dot(start, direction), dot(end, direction)))
    hit.normal = interval.normal
    point = scaled(direction, hit.distance)
    from_ends = min(cross(interval.normal, sub(point, start)), cross(interval.normal, sub(end, point)))
    hit.normal_is_final = radius > TOLERANCE or from_ends > 2 * TOLERANCE


def land_on_corner(hit: pointer[CastHit], center: Vec, radius: float, direction: Vec) -> None:
    """Where the ray enters the corner's circle, or comes nearest to it."""
    hit.distance = dot(center, direction) - max(half_chord(center, radius, direction), 0.0)
    hit.normal_is_final = radius > TOLERANCE
    if hit.normal_is_final:
        hit.normal = unit(sub(scaled(direction, hit.distance), center))


def resolve_ray_normal(hit: pointer[CastHit], start: Vec, path: Path) -> None:
    """Gives a hit its point, and at a corner or on starting, the normal of a side that is surface.

    Of the sides that oppose the ray it takes the one that opposes it least, and failing those, one that the ray starts
    along. If there is none, as at the end of a segment, the hit keeps the normal that it has.
    """
    hit.point = mul_add(start, path.direction, hit.distance)
    target = address(hit.body.shape)
    if hit.normal_is_final or (hit.distance == 0 and point_kind(target, start) == OVERLAPPING):
        return
    search = SideSearch(path, hit.distance == 0, probe_reach(target), NO_SIDE, hit.normal)
    find_side(target, hit.point, address(search))
    if search.best_rank == NO_SIDE and target.geometry.shape_type == CONCAVE:  # a crack is clear only far from its tip
        search.probe_reach = INFINITY
        find_side(target, hit.point, address(search))
    hit.normal = search.normal


def probe_reach(target: pointer[PosedShape]) -> float:
    """How far along a side it is judged. The side of a block of pixels may turn into a seam after one pixel."""
    if target.geometry.shape_type != PIXELS:
        return PROBE_REACH
    return min(PROBE_REACH, min(abs(target.pose.scale.x), abs(target.pose.scale.y)) / 2)


def find_side(target: pointer[PosedShape], point: Vec, search: pointer[SideSearch]) -> None:
    geometry = declare(Geometry)
    tip = point_shape(address(geometry), point)
    traversal = declare(Traversal)
    start_overlap_traversal(address(traversal), address(tip), target, gap_bound, visit_sides, search, TOLERANCE)
    traverse(address(traversal))


def visit_sides(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    search = cast(pointer[SideSearch], traversal.query)
    if abs(piece_gap(address(pair.a), address(pair.b), TOLERANCE + PRUNE_MARGIN)) > TOLERANCE + PRUNE_MARGIN:
        return False
    target = address(traversal.b)
    faces = declare(ContactFaces)
    pair_faces(pair, address(faces))
    for index in range(faces.count):
        normal = faces.items[index].normal
        rank = rank_of_side(search, normal)
        if rank > search.best_rank and (is_convex(target) or is_surface(target, address(pair.b), normal, search)):
            search.best_rank, search.normal = rank, normal
    return False


def rank_of_side(search: pointer[SideSearch], normal: Vec) -> float:
    """Higher is better. A side that opposes the ray ranks from -1 to 0."""
    rate = dot(normal, search.path.direction)
    if rate < -MIN_OPPOSING_RATE:
        return max(rate, -1.0)
    return SIDE_ALONG_RAY if search.at_start and not leaves(normal, search.path) else NO_SIDE


def is_surface(target: pointer[PosedShape], piece: pointer[Piece], normal: Vec, search: pointer[SideSearch]) -> bool:
    """Whether a side through (0, 0) has free space just outside it, on either hand. A seam has another piece there."""
    along = perpendicular(normal)
    side = feature_of(piece, normal, along)
    outside = scaled(normal, side.height + PROBE_HEIGHT)
    for length in (side.low, side.high):
        probe = mul_add(outside, along, clamped(length / 2, -search.probe_reach, search.probe_reach))
        if abs(length) > PROBE_HEIGHT and point_kind(target, probe) == SEPARATED:
            return True
    return False
