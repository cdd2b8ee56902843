"""The nearest wall in each direction from an eye at (0, 0), as spans in order of bearing.

Walls may come in any order, and may cross. Each takes the directions in which it is nearer than what is there.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, add, cross, dot, mul_add, perpendicular, scaled, sub, unit
from cython.cimports.abut._kernel.sight.horizon import (
    FIRST_GUIDES,
    FIRST_SPANS,
    FULL_TURN,
    SHUT,
    UNWALLED,
    Arc,
    Bearing,
    Horizon,
    SeenWall,
    Silhouette,
    Span,
    bearing_of,
    spans_of,
    turn_of,
)
from cython.cimports.libc.math import sqrt


def horizon_open(horizon: pointer[Horizon], radius: float, tolerance: float) -> bool:
    """It starts with four unwalled quarters. False if memory ran out. Either way, it must be closed."""
    horizon.wall_count, horizon.radius, horizon.tolerance, horizon.too_fine = 0, radius, tolerance, False
    buffer_open(address(horizon.spans))
    buffer_open(address(horizon.guides))
    if not buffer_reserve(address(horizon.spans), FIRST_SPANS, sizeof(Span)):
        return False
    toward = Vec(1, 0)
    quarter: cython.int
    for quarter in range(FULL_TURN + 1):
        spans_of(horizon)[quarter] = Span(Bearing(toward, quarter), no_wall(UNWALLED), quarter - 1, quarter + 1)
        toward = perpendicular(toward)
    horizon.spans.count = FULL_TURN + 1
    return lay_guides(horizon, FIRST_GUIDES)


def horizon_close(horizon: pointer[Horizon]) -> None:
    buffer_close(address(horizon.spans))
    buffer_close(address(horizon.guides))


def no_wall(number: cython.int) -> SeenWall:
    return SeenWall(number, Vec(0, 0), Vec(0, 0), Vec(0, 0))


def lay_guides(horizon: pointer[Horizon], count: cython.Py_ssize_t) -> bool:
    if not buffer_reserve(address(horizon.guides), count, sizeof(cython.int)):
        return False
    horizon.guides.count = count
    spans, guides = spans_of(horizon), cast(cython.p_int, horizon.guides.items)
    index: cython.int = 0
    for share in range(count):
        while spans[spans[index].next].start.turn <= FULL_TURN * cast(cython.double, share) / cast(
            cython.double, count
        ):
            index = spans[index].next
        guides[share] = index
    return True


def span_at(horizon: pointer[Horizon], turn: float) -> cython.int:
    """A guide may name a span that has left the list. That one starts at infinity, and still leads back to the list."""
    spans, guides = spans_of(horizon), cast(cython.p_int, horizon.guides.items)
    share = cast(cython.Py_ssize_t, turn * cast(cython.double, horizon.guides.count) / FULL_TURN)
    index: cython.int = guides[share]
    while spans[index].start.turn > turn:
        index = spans[index].previous
    while spans[spans[index].next].start.turn <= turn:
        index = spans[index].next
    guides[share] = index
    return index


def is_hidden(horizon: pointer[Horizon], box: pointer[Silhouette]) -> bool:
    """True only if, in each of its directions, it is all behind the wall's line or farther than all the wall."""
    low, high = turn_of(box.first), turn_of(box.last)
    spans = spans_of(horizon)
    span = address(spans[span_at(horizon, low)])
    if high < low:
        high += FULL_TURN
    while span.wall.number == SHUT or (span.wall.number != UNWALLED and hides(address(span.wall), box)):
        span = address(spans[span.next])
        if span.start.turn > high:
            return True
        if span.start.turn == FULL_TURN:
            span, high = spans, high - FULL_TURN
    return False


def hides(wall: pointer[SeenWall], box: pointer[Silhouette]) -> bool:
    spread: float = abs(dot(wall.nearness, box.half_across)) + abs(dot(wall.nearness, box.half_down))
    if dot(wall.nearness, box.center) - spread > 1:
        return True
    return box.squared_gap > max(dot(wall.first, wall.first), dot(wall.last, wall.last))


def shut_arc(horizon: pointer[Horizon], arc: Arc) -> None:
    wall = no_wall(SHUT)
    cover_round(horizon, bearing_of(arc.first), bearing_of(arc.last), address(wall))


def add_wall(horizon: pointer[Horizon], first: Vec, last: Vec) -> None:
    """It counts only if it faces the eye, which is when the bearing grows from `first` to `last`."""
    along = sub(last, first)
    doubled_area = cross(first, along)
    if doubled_area <= 0:
        return
    horizon.wall_count += 1
    wall = SeenWall(horizon.wall_count, first, last, Vec(along.y / doubled_area, -along.x / doubled_area))
    reaches_past: bint = max(dot(first, first), dot(last, last)) > horizon.radius * horizon.radius
    if reaches_past and not clip_to_radius(address(wall), horizon.radius):
        return
    low, high = bearing_of(wall.first), bearing_of(wall.last)
    # A wall takes up less than half a turn. One that seems to take nearly all is edge on, and rounding has reversed it.
    if high.turn - low.turn + (FULL_TURN if high.turn < low.turn else 0) < FULL_TURN - 1:
        cover_round(horizon, low, high, address(wall))


def clip_to_radius(wall: pointer[SeenWall], radius: float) -> bool:
    """False if none of it is left."""
    along = unit(sub(wall.last, wall.first))
    distance = cross(wall.first, along)
    half_chord: float = sqrt(max((radius - distance) * (radius + distance), 0.0))
    start, stop = dot(wall.first, along), dot(wall.last, along)
    foot = scaled(perpendicular(along), -distance)
    if start < -half_chord:
        wall.first = mul_add(foot, along, -half_chord)
    if stop > half_chord:
        wall.last = mul_add(foot, along, half_chord)
    return max(start, -half_chord) < min(stop, half_chord)


def cover_round(horizon: pointer[Horizon], low: Bearing, high: Bearing, wall: pointer[SeenWall]) -> None:
    if high.turn < low.turn:
        cover_bearings(horizon, low, Bearing(Vec(1, 0), FULL_TURN), wall)
        low = Bearing(Vec(1, 0), 0)
    cover_bearings(horizon, low, high, wall)
    if horizon.spans.count > 4 * horizon.guides.count:
        lay_guides(horizon, 4 * horizon.guides.count)


def cover_bearings(horizon: pointer[Horizon], low: Bearing, high: Bearing, wall: pointer[SeenWall]) -> None:
    index = span_at(horizon, low.turn)
    while low.turn < high.turn and buffer_reserve(address(horizon.spans), horizon.spans.count + 2, sizeof(Span)):
        spans = spans_of(horizon)
        following = spans[index].next
        stop = high if high.turn <= spans[following].start.turn else spans[following].start
        contest_span(horizon, index, low, stop, wall)
        low, index = stop, following


def contest_span(
    horizon: pointer[Horizon], index: cython.int, low: Bearing, high: Bearing, wall: pointer[SeenWall]
) -> None:
    """Gives the wall those of some bearings within one span in which it is the nearer. Two lines cross at most once."""
    holder = address(spans_of(horizon)[index].wall)
    if holder.number == SHUT:
        return
    if holder.number != UNWALLED and wall.number != SHUT:
        lead = sub(wall.nearness, holder.nearness)
        at_low, at_high = dot(lead, low.toward), dot(lead, high.toward)
        wins_low: bint = at_low > 0
        wins_high: bint = at_high > 0
        if not (wins_low or wins_high):
            return
        if not wins_low:
            low = bearing_between(low, high, abs(at_high), abs(at_low))
        elif not wins_high:
            high = bearing_between(low, high, abs(at_high), abs(at_low))
    if low.turn < high.turn:
        take_span(horizon, index, low, high, wall)


def bearing_between(low: Bearing, high: Bearing, low_weight: float, high_weight: float) -> Bearing:
    """That of a weighted mean. If rounding takes it outside the two, it is the one that weighs more."""
    of_low, of_high = scaled(low.toward, low_weight), scaled(high.toward, high_weight)
    between = bearing_of(scaled(add(of_low, of_high), 1 / (low_weight + high_weight)))
    if low.turn < between.turn < high.turn:
        return between
    return low if dot(of_low, of_low) > dot(of_high, of_high) else high


def take_span(
    horizon: pointer[Horizon], index: cython.int, low: Bearing, high: Bearing, wall: pointer[SeenWall]
) -> None:
    """There is room for two more spans."""
    spans = spans_of(horizon)
    if high.turn < spans[spans[index].next].start.turn:
        split_span(horizon, index, high)
    if low.turn > spans[index].start.turn:
        index = split_span(horizon, index, low)
    span = address(spans[index])
    span.wall = wall[0]
    if span.previous >= 0 and spans[span.previous].wall.number == wall.number:
        spans[span.previous].next, spans[span.next].previous = span.next, span.previous
        span.start.turn = INFINITY


def split_span(horizon: pointer[Horizon], index: cython.int, start: Bearing) -> cython.int:
    """Gives the second half."""
    spans, second = spans_of(horizon), cast(cython.int, horizon.spans.count)
    spans[second] = Span(start, spans[index].wall, index, spans[index].next)
    spans[spans[index].next].previous = second
    spans[index].next = second
    horizon.spans.count += 1
    return second
