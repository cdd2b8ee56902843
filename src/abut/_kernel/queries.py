"""A world's queries: the broad phase joined to the exact tests. The index must be prepared."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.body import Body, solid_obstacles
from cython.cimports.abut._kernel.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.contact import sweep_against
from cython.cimports.abut._kernel.distance import figure_distance
from cython.cimports.abut._kernel.figure import Figure, Geometry, loose_bounds, point_figure
from cython.cimports.abut._kernel.kind import figures_intersect
from cython.cimports.abut._kernel.queries import NearestQuery, RayBatch, RayQuery
from cython.cimports.abut._kernel.ray import cast_ray, settle_ray
from cython.cimports.abut._kernel.search import (
    Filter,
    Probe,
    bodies_in,
    first_stretch,
    gather_along,
    gather_in,
    run_probe,
    travelling_probe,
)
from cython.cimports.abut._kernel.store import Store
from cython.cimports.abut._kernel.strike import Strike, no_strike, precedes
from cython.cimports.abut._kernel.sweep import Sweep, first_strike, settle
from cython.cimports.abut._kernel.threads import RAYS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.tolerances import INFINITY
from cython.cimports.abut._kernel.vec import Path, Rect, Vec, path_of, share_of, sub
from cython.cimports.libc.stdlib import qsort


def bodies_meeting(
    store: pointer[Store], figure: pointer[Figure], filter: pointer[Filter], found: pointer[Buffer]
) -> None:
    gather_in(store, loose_bounds(figure), filter, found)
    bodies = bodies_in(found)
    kept: cython.Py_ssize_t = 0
    for index in range(found.count):
        if figures_intersect(figure, address(bodies[index].figure)):
            bodies[kept] = bodies[index]
            kept += 1
    found.count = kept


def nearest_body(store: pointer[Store], point: Vec, limit: float, filter: pointer[Filter]) -> NearestQuery:
    geometry = declare(Geometry)
    figure = point_figure(address(geometry), point)
    query = NearestQuery(address(figure), NULL, INFINITY)
    probe = Probe(False, Rect(point, point), Vec(0, 0), Vec(0, 0), limit, filter, note_nearest, address(query))
    run_probe(store, address(probe))
    return query


def note_nearest(probe: pointer[Probe], body: pointer[Body]) -> None:
    query = cast(pointer[NearestQuery], probe.query)
    distance = figure_distance(query.point, address(body.figure), probe.limit)
    if distance < query.distance or (distance == query.distance and query.body != NULL and body.id < query.body.id):
        query.body = body
        query.distance = probe.limit = distance


def first_ray_strike(store: pointer[Store], start: Vec, path: Path, filter: pointer[Filter]) -> Strike:
    """Not settled."""
    query = RayQuery(start, path, no_strike())
    probe = travelling_probe(Rect(start, start), path, filter, note_ray_strike, address(query))
    run_probe(store, address(probe))
    return query.strike


def note_ray_strike(probe: pointer[Probe], body: pointer[Body]) -> None:
    query = cast(pointer[RayQuery], probe.query)
    strike = cast_ray(body, query.start, query.path, probe.limit)
    if strike.body == NULL:
        return
    if query.strike.body == NULL or ray_leads(address(strike), address(query.strike), query.path):
        query.strike = strike
        probe.limit = min(strike.distance * (1 + 1e-15), query.path.length)  # all that rounds to its fraction


def ray_leads(strike: pointer[Strike], other: pointer[Strike], path: Path) -> bool:
    """By the fractions that a caller sees, which two distances may share, and then by id."""
    fraction = share_of(path, strike.distance)
    other_fraction = share_of(path, other.distance)
    return fraction < other_fraction or (fraction == other_fraction and strike.body.id < other.body.id)


def cast_rays(batch: pointer[RayBatch]) -> None:
    run_parts(cast_some_rays, batch, parts_for(batch.count, RAYS_PER_THREAD, batch.store.threads))


def cast_some_rays(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    batch = cast(pointer[RayBatch], context)
    for index in range(part_start(batch.count, part, parts), part_start(batch.count, part + 1, parts)):
        path = path_of(sub(batch.ends[index], batch.starts[index]))
        strike = first_ray_strike(batch.store, batch.starts[index], path, batch.filter)
        batch.fractions[index] = 1 if strike.body == NULL else share_of(path, strike.distance)
        batch.ids[index] = -1 if strike.body == NULL else strike.body.id


def all_ray_strikes(
    store: pointer[Store], start: Vec, path: Path, filter: pointer[Filter], strikes: pointer[Buffer]
) -> None:
    found = declare(Buffer)
    buffer_open(address(found))
    gather_along(store, Rect(start, start), path, filter, address(found))
    for index in range(found.count):
        strike = cast_ray(bodies_in(address(found))[index], start, path, path.length)
        if strike.body != NULL:
            settle_ray(address(strike), start, path)
            buffer_append(strikes, address(strike), sizeof(Strike))
    strikes.failed = strikes.failed or found.failed
    buffer_close(address(found))
    sort_strikes(strikes)
    items = cast(pointer[Strike], strikes.items)
    for index in range(1, strikes.count):
        place = index
        while place > 0 and ray_leads(address(items[place]), address(items[place - 1]), path):
            items[place - 1], items[place] = items[place], items[place - 1]
            place -= 1


def first_sweep_strikes(
    store: pointer[Store], mover: pointer[Figure], path: Path, filter: pointer[Filter], strikes: pointer[Buffer]
) -> None:
    """Lists strikes from the first on, but perhaps not all."""
    reach = first_stretch(loose_bounds(mover))
    while True:
        sweep_strikes(store, mover, path, reach, filter, strikes)
        if reach >= path.length or (strikes.count > 0 and cast(pointer[Strike], strikes.items).distance <= reach):
            return
        reach *= 8


def sweep_strikes(
    store: pointer[Store],
    mover: pointer[Figure],
    path: Path,
    reach: float,
    filter: pointer[Filter],
    strikes: pointer[Buffer],
) -> None:
    """Lists, in order, the strikes on the bodies that are met within `reach`."""
    strikes.count = 0
    found = declare(Buffer)
    buffer_open(address(found))
    gather_along(store, loose_bounds(mover), Path(path.direction, min(reach, path.length)), filter, address(found))
    obstacles = solid_obstacles(bodies_in(address(found)), found.count)
    for index in range(obstacles.count):
        strike = sweep_against(mover, obstacles.bodies[index], path)
        if strike.body != NULL:
            buffer_append(strikes, address(strike), sizeof(Strike))
    sort_strikes(strikes)
    order_ties(strikes)
    first = cast(pointer[Strike], strikes.items)
    if strikes.count > 0 and not first.plain:
        # At a corner, only the neighbours can tell which side of the first body is surface.
        sweep = declare(Sweep)
        if first_strike(mover, address(obstacles), path, address(sweep)) and sweep.strike.body == first.body:
            settle(mover, address(obstacles), address(sweep))
            first.normal = sweep.strike.normal
    strikes.failed = strikes.failed or found.failed
    buffer_close(address(found))


def sort_strikes(strikes: pointer[Buffer]) -> None:
    qsort(strikes.items, strikes.count, sizeof(Strike), compare_strikes)


def compare_strikes(a: cython.p_const_void, b: cython.p_const_void) -> cython.int:
    first = cast(pointer[Strike], a)
    second = cast(pointer[Strike], b)
    if first.distance != second.distance:
        return -1 if first.distance < second.distance else 1
    return first.body.slot - second.body.slot


def order_ties(strikes: pointer[Buffer]) -> None:
    """Among sorted strikes that are at one distance but for rounding: first penetrated first, then by id."""
    items = cast(pointer[Strike], strikes.items)
    for index in range(1, strikes.count):
        strike = items[index]
        place = index
        while place > 0 and leads(address(strike), address(items[place - 1])):
            items[place] = items[place - 1]
            place -= 1
        items[place] = strike
    for index in range(1, strikes.count):
        items[index].distance = max(items[index].distance, items[index - 1].distance)


def leads(strike: pointer[Strike], other: pointer[Strike]) -> bool:
    if precedes(strike.distance, strike.sinking, other):
        return True
    return strike.body.id < other.body.id and not precedes(other.distance, other.sinking, strike)
