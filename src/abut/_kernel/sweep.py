"""The first obstacle that a moving figure would sink into, and the surface that it meets there.

A pair of pieces is struck if going on would take it deeper than TOLERANCE. The strike is then placed where
their gap closed. Grazing never reaches that depth, so flush neighbours do not catch a sliding figure.
"""

from __future__ import annotations

from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.body import Body, Obstacles, lone_obstacle
from cython.cimports.abut._kernel.bounds import travel_bound
from cython.cimports.abut._kernel.descent import Descent, bridge_seams, descend, is_bridged, start_descent
from cython.cimports.abut._kernel.facets import Facet, Facets, pair_facets, touching_facets
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.kind import figures_overlap, point_kind
from cython.cimports.abut._kernel.nodes import Node
from cython.cimports.abut._kernel.one_way import one_way_stops
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.separation import separation
from cython.cimports.abut._kernel.span import span_within
from cython.cimports.abut._kernel.strike import Strike, no_strike, precedes
from cython.cimports.abut._kernel.sweep import Sweep
from cython.cimports.abut._kernel.tolerances import INFINITY, NOISE, SLACK, TOLERANCE, TOUCHING
from cython.cimports.abut._kernel.vec import Path, Vec, add, clamped, dot, path_of, scaled
from cython.cimports.abut._kernel.witness import touch_point


def first_strike(mover: pointer[Figure], obstacles: pointer[Obstacles], path: Path, sweep: pointer[Sweep]) -> bool:
    """Finds the body and the distance. `settle` finds the rest. The mover starts Overlapping no solid obstacle."""
    sweep.path = path
    sweep.strike = no_strike()
    for index in range(obstacles.count):
        body = obstacles.bodies[index]
        if obstacles.heed_one_way and body.is_one_way:
            sweep_one_way(mover, obstacles, body, sweep)
        else:
            sweep_body(mover, body, sweep)
    return sweep.strike.distance < INFINITY


def is_free(mover: pointer[Figure], obstacles: pointer[Obstacles], delta: Vec, head_start: float) -> bool:
    """Whether the mover gets farther than `head_start` along `delta`, or to its end."""
    sweep = declare(Sweep)
    return not first_strike(mover, obstacles, path_of(delta), address(sweep)) or sweep.strike.distance > head_start


def sweep_body(mover: pointer[Figure], body: pointer[Body], sweep: pointer[Sweep]) -> None:
    sweep.swept = body
    limit = min(sweep.path.length, sweep.strike.distance + SLACK)
    descent = declare(Descent)
    start_descent(address(descent), mover, address(body.figure), sweep_bound, note_strike, sweep, limit)
    descent.direction = sweep.path.direction
    bridge_seams(address(descent))
    descend(address(descent))


def sweep_one_way(
    mover: pointer[Figure], obstacles: pointer[Obstacles], body: pointer[Body], sweep: pointer[Sweep]
) -> None:
    alone = lone_obstacle(address(body))
    own = declare(Sweep)
    if not first_strike(mover, address(alone), sweep.path, address(own)):
        return
    if not precedes(own.strike.distance, own.strike.sinking, address(sweep.strike)):
        return
    if figures_overlap(mover, address(body.figure)):
        return
    settled = own
    settle(mover, address(alone), address(settled))
    arrived = mover[0]
    arrived.pose.position = add(mover.pose.position, settled.pair.a.pose.position)
    strike = address(settled.strike)
    if one_way_stops(address(arrived), obstacles, body, address(settled.pair.b), strike.point, strike.normal):
        sweep[0] = own


def sweep_bound(descent: pointer[Descent], a: pointer[Node], b: pointer[Node]) -> float:
    reach = cast(pointer[Sweep], descent.query).path.length
    return travel_bound(descent, a, b, 0 if is_bridged(descent) else -TOLERANCE, reach)


def note_strike(descent: pointer[Descent], pair: pointer[PiecePair]) -> bool:
    sweep = cast(pointer[Sweep], descent.query)
    a = address(pair.a)
    b = address(pair.b)
    direction = sweep.path.direction
    sunk = span_within(a, b, direction, -TOLERANCE)
    if not (sunk.enter < sunk.leave and sunk.leave > 0 and sunk.enter < sweep.path.length):
        return False
    # A start exactly TOLERANCE deep may slide or leave.
    if sunk.enter <= 0 and dot(separation(a, b).normal, direction) >= -NOISE:
        return False
    distance = clamped(span_within(a, b, direction, 0).enter, 0, sweep.path.length)
    if precedes(distance, sunk.enter, address(sweep.strike)):
        sweep.strike = Strike(sweep.swept, distance, sunk.enter, Vec(0, 0), sunk.normal, sunk.on_side)
        sweep.pair = pair[0]
        descent.limit = min(descent.limit, distance + SLACK)
    return False


def settle(mover: pointer[Figure], obstacles: pointer[Obstacles], sweep: pointer[Sweep]) -> None:
    """Gives a strike its point, and a normal that is surface. Leaves the sweep's pair at the strike."""
    strike = address(sweep.strike)
    pair = address(sweep.pair)
    pair.a.pose.position = scaled(sweep.path.direction, strike.distance)
    if not strike.plain:
        strike.normal = separation(address(pair.a), address(pair.b)).normal
    strike.point = add(mover.pose.position, touch_point(address(pair.a), address(pair.b), strike.normal))
    if pair.a.radius + pair.b.radius > TOLERANCE:
        return
    facets = declare(Facets)
    pair_facets(pair, address(facets))
    if facets.count < 2:
        return
    strike.plain = False
    arrived = mover[0]
    arrived.pose.position = add(mover.pose.position, pair.a.pose.position)
    surface = facing_surface(address(arrived), obstacles, address(facets), sweep.path.direction)
    if surface == NULL:
        touching_facets(address(arrived), obstacles, address(facets))
        surface = facing_surface(address(arrived), obstacles, address(facets), sweep.path.direction)
        if surface != NULL:  # it is another piece's, and may be met somewhere else at the same moment
            point = add(arrived.pose.position, surface.point)
            if point_kind(address(strike.body.figure), point) == TOUCHING:
                strike.point = point
    if surface != NULL:
        strike.normal = surface.normal


def is_surface(mover: pointer[Figure], obstacles: pointer[Obstacles], facet: pointer[Facet]) -> bool:
    return not facet.doubtful or is_free(mover, obstacles, facet.along, 4 * TOLERANCE)


def facing_surface(
    mover: pointer[Figure], obstacles: pointer[Obstacles], facets: pointer[Facets], direction: Vec
) -> pointer[Facet]:
    """Of the facets that are surface and oppose a direction, the one that opposes it least; or NULL."""
    best = cast(pointer[Facet], NULL)
    best_rate = -INFINITY
    for index in range(facets.count):
        facet = address(facets.items[index])
        rate = dot(facet.normal, direction)
        if best_rate < rate < -1e-14 and is_surface(mover, obstacles, facet):
            best = facet
            best_rate = rate
    return best
