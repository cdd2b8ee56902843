"""The outward direction of a surface, averaged over a disc.

Each bit of outline counts its normal by radius^2 - distance^2. The weight fades to nothing at the rim, so the
steps of a pixel staircase do not show; and the two sides of a seam cancel, so pieces can simply be summed.
"""

from __future__ import annotations

from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.bounds import gap_bound
from cython.cimports.abut._kernel.descent import Descent, descend, start_meeting
from cython.cimports.abut._kernel.figure import CONVEX, DISC, Figure, Geometry, point_figure
from cython.cimports.abut._kernel.minkowski import Outline, next_side, side_height, start_outline
from cython.cimports.abut._kernel.piece import PiecePair, whole_piece
from cython.cimports.abut._kernel.separation import separation
from cython.cimports.abut._kernel.slope import Average
from cython.cimports.abut._kernel.tolerances import NOISE, TOLERANCE
from cython.cimports.abut._kernel.vec import Vec, along, clamped, dot, norm, unit
from cython.cimports.libc.math import sqrt


def average_normal(figure: pointer[Figure], point: Vec, radius: float, normal: pointer[Vec]) -> bool:
    """False if no surface is within the radius, or its directions cancel."""
    geometry = declare(Geometry)
    center = point_figure(address(geometry), point)
    average = Average(max(radius, 2 * TOLERANCE), Vec(0, 0), 0)
    descent = declare(Descent)
    start_meeting(address(descent), address(center), figure, gap_bound, note_sides, address(average), average.radius)
    if figure.geometry.form == DISC or (figure.geometry.form == CONVEX and figure.geometry.point_count == 2):
        # Circles and capsules are smooth already: the nearest normal stands for the rest.
        pair = PiecePair(whole_piece(address(descent.a)), whole_piece(address(descent.b)))
        nearest = separation(address(pair.a), address(pair.b))
        normal[0] = nearest.normal
        return abs(nearest.gap) <= average.radius and (pair.b.radius == 0 or nearest.gap + pair.b.radius > 0)
    descend(address(descent))
    normal[0] = unit(average.total)
    return norm(average.total) > NOISE * average.weight * (1 + 0.01 / average.radius)  # seams cancel only to rounding


def note_sides(descent: pointer[Descent], pair: pointer[PiecePair]) -> bool:
    average = cast(pointer[Average], descent.query)
    outline = declare(Outline)
    start_outline(address(outline), address(pair.a), address(pair.b))
    while next_side(address(outline)):
        start = dot(outline.start, outline.heading)
        end = dot(outline.end, outline.heading)
        weight = side_weight(average.radius, side_height(address(outline)), start, end)
        average.total = along(average.total, outline.normal, weight)
        average.weight += weight
    return False


def side_weight(radius: float, height: float, start: float, end: float) -> float:
    """The integral of the weight along a side that passes `height` from the centre."""
    peak = (radius - height) * (radius + height)
    if not peak > 0:
        return 0
    half = sqrt(peak)
    start = clamped(start, -half, half)
    end = clamped(end, -half, half)
    return (end - start) * (peak - (start * start + start * end + end * end) / 3)
