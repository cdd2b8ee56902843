"""How a figure meets one body: where it stands, or on its way along a path."""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.body import Body, lone_obstacle
from cython.cimports.abut._kernel.contact import Meeting
from cython.cimports.abut._kernel.facets import Facets, touching_facets
from cython.cimports.abut._kernel.figure import Figure, is_convex, seen_from
from cython.cimports.abut._kernel.kind import figure_kind, figures_overlap
from cython.cimports.abut._kernel.piece import PiecePair, gap_along, whole_piece
from cython.cimports.abut._kernel.push import push_out
from cython.cimports.abut._kernel.separation import separation
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.sunk import Sunk, find_sunk
from cython.cimports.abut._kernel.sweep import Sweep, first_strike, is_surface, settle
from cython.cimports.abut._kernel.tolerances import INFINITY, NOISE, OVERLAPPING, SEPARATED, TOUCHING
from cython.cimports.abut._kernel.vec import Path, Vec, add, along, dot, path_of
from cython.cimports.abut._kernel.witness import common_point


def find_meeting(mover: pointer[Figure], body: pointer[Body]) -> Meeting:
    kind = figure_kind(mover, address(body.figure))
    if kind == SEPARATED:
        return Meeting(SEPARATED, Vec(0, 0), Vec(0, 0), 0)
    if is_convex(mover) and is_convex(address(body.figure)):
        return convex_meeting(mover, address(body.figure), kind)
    return touching_meeting(mover, body) if kind == TOUCHING else overlapping_meeting(mover, body)


def convex_meeting(mover: pointer[Figure], other: pointer[Figure], kind: cython.int) -> Meeting:
    a = seen_from(mover, mover.pose.position)
    b = seen_from(other, mover.pose.position)
    pair = PiecePair(whole_piece(address(a)), whole_piece(address(b)))
    apart = separation(address(pair.a), address(pair.b))
    point = add(mover.pose.position, common_point(address(pair.a), address(pair.b)))
    return Meeting(kind, point, apart.normal, -apart.gap if kind == OVERLAPPING else 0)


def touching_meeting(mover: pointer[Figure], body: pointer[Body]) -> Meeting:
    """Takes a facet that is certain if there is one, else one that proves to be surface."""
    alone = lone_obstacle(address(body))
    facets = declare(Facets)
    touching_facets(mover, address(alone), address(facets))
    meeting = Meeting(TOUCHING, mover.pose.position, Vec(1, 0), 0)
    best_rank = -1
    for index in range(facets.count):
        facet = address(facets.items[index])
        rank = 2 if not facet.doubtful else 1 if best_rank < 1 and is_surface(mover, address(alone), facet) else 0
        if rank > best_rank:
            meeting = Meeting(TOUCHING, add(mover.pose.position, facet.point), facet.normal, 0)
            best_rank = rank
    return meeting


def overlapping_meeting(mover: pointer[Figure], body: pointer[Body]) -> Meeting:
    alone = lone_obstacle(address(body))
    sunk = declare(Sunk)
    point = mover.pose.position
    if find_sunk(mover, Vec(0, 0), address(alone), 0, address(sunk)):
        point = add(point, common_point(address(sunk.pair.a), address(sunk.pair.b)))
    push = Vec(0, 0)
    push_out(mover, address(alone), INFINITY, address(push))
    way_out = path_of(push)
    return Meeting(OVERLAPPING, point, way_out.direction, way_out.length)


def sweep_against(mover: pointer[Figure], body: pointer[Body], path: Path) -> Strike:
    """A settled strike from any start. One from an Overlapping start precedes all others."""
    if figures_overlap(mover, address(body.figure)):
        meeting = find_meeting(mover, body)
        return Strike(body, 0, -1, meeting.point, meeting.normal, True)
    alone = lone_obstacle(address(body))
    sweep = declare(Sweep)
    sweep.strike.body = cython.NULL
    if path.length > 0 and first_strike(mover, address(alone), path, address(sweep)):
        settle(mover, address(alone), address(sweep))
        back_up(mover, address(sweep))
    return sweep.strike


def back_up(mover: pointer[Figure], sweep: pointer[Sweep]) -> None:
    """On a very shallow path, the gap closed over an earlier piece than the one struck. This goes back to there."""
    strike = address(sweep.strike)
    gap = gap_along(address(sweep.pair.a), address(sweep.pair.b), strike.normal)
    rate = dot(strike.normal, sweep.path.direction)
    if (
        strike.distance == 0
        or rate >= 0
        or gap > -NOISE
        or (is_convex(mover) and is_convex(address(strike.body.figure)))
    ):
        return
    distance = max(strike.distance - gap / rate, 0.0)
    earlier = mover[0]
    earlier.pose.position = along(mover.pose.position, sweep.path.direction, distance)
    if figure_kind(address(earlier), address(strike.body.figure)) == TOUCHING:
        strike.distance = distance
        strike.point = touching_meeting(address(earlier), strike.body).point
