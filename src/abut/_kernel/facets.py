"""The surfaces that a figure is Touching.

A facet is a side of a Minkowski outline that the mover lies on. Where a corner meets a corner there are two,
and the pair alone cannot tell which is surface and which a seam: both are doubtful.
"""

from __future__ import annotations

from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.body import Obstacles
from cython.cimports.abut._kernel.bounds import gap_bound
from cython.cimports.abut._kernel.descent import Descent, descend, start_meeting
from cython.cimports.abut._kernel.facets import MAX_FACETS, Facet, Facets
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.minkowski import Outline, next_side, side_height, start_outline
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.separation import piece_gap, separation
from cython.cimports.abut._kernel.tolerances import NOISE, SLACK, TOLERANCE
from cython.cimports.abut._kernel.vec import Vec, dot, same_direction, scaled, sub, unit
from cython.cimports.abut._kernel.witness import common_point


def pair_facets(pair: pointer[PiecePair], facets: pointer[Facets]) -> None:
    """The facets of two Touching pieces, without their points."""
    facets.count = 0
    radius = pair.a.radius + pair.b.radius
    if radius > TOLERANCE or pair.a.count + pair.b.count == 2:
        add_side(facets, separation(address(pair.a), address(pair.b)).normal, Vec(0, 0))
        return
    outline = declare(Outline)
    start_outline(address(outline), address(pair.a), address(pair.b))
    while next_side(address(outline)):
        if side_height(address(outline)) - radius >= -TOLERANCE - SLACK:
            behind = dot(outline.start, outline.heading)
            ahead = dot(outline.end, outline.heading)
            add_side(facets, outline.normal, scaled(outline.heading, ahead if ahead > -behind else behind))
    for index in range(facets.count):
        facets.items[index].doubtful = facets.count > 1


def add_side(facets: pointer[Facets], normal: Vec, along: Vec) -> None:
    """Parallel sides of the two pieces are one facet, which runs toward the farther end."""
    for index in range(facets.count):
        known = address(facets.items[index])
        if same_direction(known.normal, normal):
            if dot(along, along) > dot(known.along, known.along):
                known.along = along
            return
    if facets.count < MAX_FACETS:
        facets.items[facets.count] = Facet(normal, Vec(0, 0), False, along)
        facets.count += 1


def touching_facets(mover: pointer[Figure], obstacles: pointer[Obstacles], facets: pointer[Facets]) -> None:
    facets.count = 0
    for index in range(obstacles.count):
        descent = declare(Descent)
        start_meeting(
            address(descent),
            mover,
            address(obstacles.bodies[index].figure),
            gap_bound,
            note_facets,
            facets,
            TOLERANCE,
        )
        descend(address(descent))


def note_facets(descent: pointer[Descent], pair: pointer[PiecePair]) -> bool:
    if abs(piece_gap(address(pair.a), address(pair.b), TOLERANCE + SLACK)) > TOLERANCE + SLACK:
        return False
    found = declare(Facets)
    pair_facets(pair, address(found))
    for index in range(found.count):
        place = place_for(cast(pointer[Facets], descent.query), address(found.items[index]))
        if place != NULL:
            place[0] = found.items[index]
            place.point = common_point(address(pair.a), address(pair.b))
    return False


def add_slot_sides(facets: pointer[Facets]) -> None:
    """At the mouth of a slot that a round mover just fits, each corner's facet is a hair askew. Their mean is true."""
    count = facets.count
    for first in range(count):
        for second in range(first + 1, count):
            a, b = facets.items[first].normal, facets.items[second].normal
            if dot(a, b) < NOISE - 1 and facets.count < MAX_FACETS:
                facets.items[facets.count] = Facet(unit(sub(a, b)), facets.items[first].point, False, Vec(0, 0))
                facets.count += 1


def place_for(facets: pointer[Facets], facet: pointer[Facet]) -> pointer[Facet]:
    """Where to write a facet, or NULL if it adds nothing. A certain facet replaces a doubtful one."""
    for index in range(facets.count):
        known = address(facets.items[index])
        if same_direction(known.normal, facet.normal):
            if known.doubtful and not facet.doubtful:
                return known
            if not known.doubtful or dot(known.along, facet.along) > 0:
                return cast(pointer[Facet], NULL)
    if facets.count == MAX_FACETS:
        return cast(pointer[Facet], NULL)
    facets.count += 1
    return address(facets.items[facets.count - 1])
