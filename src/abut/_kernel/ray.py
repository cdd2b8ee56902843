"""Rays. Unlike a sweep, a ray hits whatever it comes within TOLERANCE of."""

from __future__ import annotations

from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.body import Body, lone_obstacle
from cython.cimports.abut._kernel.bounds import travel_bound
from cython.cimports.abut._kernel.descent import Descent, descend, start_descent
from cython.cimports.abut._kernel.facets import Facets, pair_facets, touching_facets
from cython.cimports.abut._kernel.figure import Geometry, point_figure
from cython.cimports.abut._kernel.kind import point_kind
from cython.cimports.abut._kernel.nodes import Node
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.ray import Ray
from cython.cimports.abut._kernel.separation import piece_gap
from cython.cimports.abut._kernel.span import Span, half_chord, span_within
from cython.cimports.abut._kernel.strike import Strike, no_strike
from cython.cimports.abut._kernel.sweep import facing_surface, is_surface
from cython.cimports.abut._kernel.tolerances import OVERLAPPING, TOLERANCE
from cython.cimports.abut._kernel.vec import Path, Vec, along, clamped, cross, dot, negated, scaled, sub, unit


def cast_ray(body: pointer[Body], start: Vec, path: Path, limit: float) -> Strike:
    """Finds the distance, if it is within `limit`. `settle_ray` finds the rest."""
    geometry = declare(Geometry)
    tip = point_figure(address(geometry), start)
    ray = Ray(path, body, no_strike())
    descent = declare(Descent)
    start_descent(address(descent), address(tip), address(body.figure), ray_bound, note_ray, address(ray), limit)
    descent.direction = path.direction
    descend(address(descent))
    return ray.strike


def ray_bound(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> float:
    return travel_bound(descent, a, b, TOLERANCE, cast(pointer[Ray], descent.query).path.length)


def note_ray(descent: pointer[Descent], pair: pointer[PiecePair]) -> bool:
    ray = cast(pointer[Ray], descent.query)
    direction = ray.path.direction
    span = span_within(address(pair.a), address(pair.b), direction, TOLERANCE)
    if not (span.enter <= span.leave and span.leave >= 0 and span.enter <= ray.path.length):
        return False
    strike = Strike(ray.body, 0, 0, Vec(0, 0), negated(direction), False)
    if span.enter <= 0:
        if ray.path.length > 0 and leads_away(pair, address(span), ray.path):
            return False
    elif span.on_side:
        land_on_side(address(strike), address(span), pair.b.radius, direction)
    else:
        land_on_corner(address(strike), address(span), pair.b.radius, direction)
    strike.distance = clamped(strike.distance, 0, ray.path.length)
    if strike.distance < ray.strike.distance and strike.distance <= descent.limit:
        ray.strike = strike
        descent.limit = strike.distance
    return ray.strike.distance == 0


def leads_away(pair: pointer[PiecePair], span: pointer[Span], path: Path) -> bool:
    """For a ray that starts within TOLERANCE of a piece."""
    if piece_gap(address(pair.a), address(pair.b), TOLERANCE) < -TOLERANCE:
        return False
    facets = declare(Facets)
    pair_facets(pair, address(facets))
    for index in range(facets.count):
        if leaves(facets.items[index].normal, path):
            return True
    return span.leave <= 2 * TOLERANCE  # off the end of a segment


def leaves(normal: Vec, path: Path) -> bool:
    """A ray that rounding has tilted off a surface, and that stays within TOLERANCE of it, still grazes it."""
    return path.length > 0 and dot(normal, path.direction) * max(path.length, 1.0) > TOLERANCE


def land_on_side(strike: pointer[Strike], span: pointer[Span], radius: float, direction: Vec) -> None:
    """Where the ray crosses the side, or passes its far end if it only skims it."""
    start = along(span.start, span.normal, radius)
    end = along(span.end, span.normal, radius)
    crossing = dot(start, span.normal) / dot(direction, span.normal)
    strike.distance = min(crossing, max(dot(start, direction), dot(end, direction)))
    strike.normal = span.normal
    point = scaled(direction, strike.distance)
    from_ends = min(cross(span.normal, sub(point, start)), cross(span.normal, sub(end, point)))
    strike.plain = radius > TOLERANCE or from_ends > 2 * TOLERANCE


def land_on_corner(strike: pointer[Strike], span: pointer[Span], radius: float, direction: Vec) -> None:
    """Where the ray enters the corner's circle, or comes nearest to it."""
    strike.distance = dot(span.start, direction) - max(half_chord(span.start, radius, direction), 0.0)
    strike.plain = radius > TOLERANCE
    if strike.plain:
        strike.normal = unit(sub(scaled(direction, strike.distance), span.start))


def settle_ray(strike: pointer[Strike], start: Vec, path: Path) -> None:
    """Gives a strike its point, and at a corner or on starting, a normal that is surface."""
    strike.point = along(start, path.direction, strike.distance)
    if strike.plain or (strike.distance == 0 and point_kind(address(strike.body.figure), start) == OVERLAPPING):
        return
    geometry = declare(Geometry)
    tip = point_figure(address(geometry), strike.point)
    alone = lone_obstacle(address(strike.body))
    facets = declare(Facets)
    touching_facets(address(tip), address(alone), address(facets))
    surface = facing_surface(address(tip), address(alone), address(facets), path.direction)
    if surface != NULL:
        strike.normal = surface.normal
    elif strike.distance == 0:
        for index in range(facets.count):
            facet = address(facets.items[index])
            if not leaves(facet.normal, path) and is_surface(address(tip), address(alone), facet):
                strike.normal = facet.normal
                return
