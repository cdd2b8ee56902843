"""Rays. Unlike a sweep, a ray hits whatever it comes within TOLERANCE of."""

from __future__ import annotations

from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import OVERLAPPING, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Path, Vec, clamped, cross, dot, mul_add, negated, scaled, sub, unit
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit
from cython.cimports.abut._kernel.cast.ray_cast import RayCast
from cython.cimports.abut._kernel.cast.shape_cast import is_exposed, opposing_face
from cython.cimports.abut._kernel.convex.convex_cast import ToiInterval, cast_interval, half_chord
from cython.cimports.abut._kernel.convex.separation import piece_gap
from cython.cimports.abut._kernel.midphase.lower_bounds import toi_bound
from cython.cimports.abut._kernel.midphase.nodes import Node
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_traversal, traverse
from cython.cimports.abut._kernel.overlap.classify import point_kind
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFaces, pair_faces, touching_faces
from cython.cimports.abut._kernel.shape.body import Body, lone_obstacle
from cython.cimports.abut._kernel.shape.piece import PiecePair
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, point_shape


def cast_ray(body: pointer[Body], start: Vec, path: Path, limit: float) -> CastHit:
    """Finds the distance, if it is within `limit`. `resolve_ray_normal` finds the rest."""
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
        land_on_corner(address(hit), address(interval), pair.b.radius, direction)
    hit.distance = clamped(hit.distance, 0, ray.path.length)
    if hit.distance < ray.hit.distance and hit.distance <= traversal.limit:
        ray.hit = hit
        traversal.limit = hit.distance
    return ray.hit.distance == 0


def leads_away(pair: pointer[PiecePair], interval: pointer[ToiInterval], path: Path) -> bool:
    """For a ray that starts within TOLERANCE of a piece."""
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


def land_on_corner(hit: pointer[CastHit], interval: pointer[ToiInterval], radius: float, direction: Vec) -> None:
    """Where the ray enters the corner's circle, or comes nearest to it."""
    hit.distance = dot(interval.start, direction) - max(half_chord(interval.start, radius, direction), 0.0)
    hit.normal_is_final = radius > TOLERANCE
    if hit.normal_is_final:
        hit.normal = unit(sub(scaled(direction, hit.distance), interval.start))


def resolve_ray_normal(hit: pointer[CastHit], start: Vec, path: Path) -> None:
    """Gives a hit its point, and at a corner or on starting, a normal that is surface."""
    hit.point = mul_add(start, path.direction, hit.distance)
    if hit.normal_is_final or (hit.distance == 0 and point_kind(address(hit.body.shape), start) == OVERLAPPING):
        return
    geometry = declare(Geometry)
    tip = point_shape(address(geometry), hit.point)
    alone = lone_obstacle(address(hit.body))
    faces = declare(ContactFaces)
    touching_faces(address(tip), address(alone), address(faces))
    surface = opposing_face(address(tip), address(alone), address(faces), path.direction)
    if surface != NULL:
        hit.normal = surface.normal
    elif hit.distance == 0:
        for index in range(faces.count):
            face = address(faces.items[index])
            if not leaves(face.normal, path) and is_exposed(address(tip), address(alone), face):
                hit.normal = face.normal
                return
