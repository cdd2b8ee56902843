"""Many rays through a world, shared between threads. The index must be prepared.

Rays that follow each other from one start are cast as a fan. Each ray's hit on a body is what it would be alone, and
the first is chosen by the same rule, so neither the fans nor the order of the rays shows in the results.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, allocate_items, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.simd import lowest_bit, prefetch
from cython.cimports.abut._kernel.base.threads import RAYS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_union, clamped, share_of, sub, without_negative_zero
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter
from cython.cimports.abut._kernel.broadphase.fan_query import (
    FAN_SIZE,
    RayFan,
    add_to_ray_fan,
    open_ray_fan,
    run_ray_fan,
)
from cython.cimports.abut._kernel.cast.ray_target import RayTarget, aim_at
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, point_shape
from cython.cimports.abut._kernel.store.body_store import store_find
from cython.cimports.abut._kernel.world.hit_order import hits_in
from cython.cimports.abut._kernel.world.ray_batch import (
    LEAST_FAN,
    LEAST_ORDERED,
    ORDER_CELLS,
    ROWS_FETCHED_AHEAD,
    FanQueries,
    RayBatch,
    point_in_row,
    row_in_order,
)
from cython.cimports.abut._kernel.world.ray_queries import (
    RayQuery,
    find_first_ray_hit,
    resolve_first_ray_hit,
    start_ray_query,
    try_target,
)
from cython.cimports.abut._kernel.world.sweep_queries import first_sweep_hits
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset


def cast_rays(context: cython.p_void) -> None:
    """Fills the results of a `RayBatch`."""
    batch = cast(pointer[RayBatch], context)
    is_large: cython.bint = min(batch.count, batch.store.count) >= LEAST_ORDERED
    if is_large and fan_length(batch, 0, LEAST_FAN) < LEAST_FAN and not order_by_place(batch):
        batch.failed = True
        return
    run_parts(cast_some_rays, batch, parts_for(batch.count, RAYS_PER_THREAD, batch.store.threads))
    PyMem_RawFree(batch.order)


def order_by_place(batch: pointer[RayBatch]) -> bool:
    """A counting sort by the cell of each start, which keeps the rays of a fan together. False if memory ran out."""
    cells: cython.int = ORDER_CELLS * ORDER_CELLS
    order = cast(Int64s, allocate_items(batch.count + cells + 1, sizeof(int64_t)))
    if order == NULL:
        return False
    starts, cursors = batch.starts.points, address(order[batch.count])
    bounds = Aabb(starts[0], starts[0])
    for row in range(batch.count * batch.starts.step):
        bounds = aabb_union(bounds, Aabb(starts[row], starts[row]))
    density: float = ORDER_CELLS / max(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y)
    memset(cursors, 0, (cells + 1) * sizeof(int64_t))
    for row in range(batch.count):
        cursors[order_cell(sub(point_in_row(address(batch.starts), row)[0], bounds.low), density) + 1] += 1
    cell: cython.int
    for cell in range(cells):
        cursors[cell + 1] += cursors[cell]
    for row in range(batch.count):
        cell = order_cell(sub(point_in_row(address(batch.starts), row)[0], bounds.low), density)
        order[cursors[cell]] = row
        cursors[cell] += 1
    batch.order = order
    return True


def order_cell(offset: Vec, density: float) -> cython.int:
    column = cast(cython.int, clamped(offset.x * density, 0, ORDER_CELLS - 1))
    return column + ORDER_CELLS * cast(cython.int, clamped(offset.y * density, 0, ORDER_CELLS - 1))


def cast_some_rays(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    batch = cast(pointer[RayBatch], context)
    filter = batch.filter
    place, stop = part_start(batch.count, part, parts), part_start(batch.count, part + 1, parts)
    while place < stop:
        row = row_in_order(batch, place)
        if batch.senders != NULL and (filter.asker == NULL or filter.asker.id != batch.senders[row]):
            filter.asker = store_find(batch.store, batch.senders[row])
        count = fan_length(batch, place, min(stop - place, FAN_SIZE))
        if count >= LEAST_FAN:
            cast_ray_fan(batch, address(filter), place, count)
            place += count
        else:
            fetch_ray(batch, row_in_order(batch, min(place + ROWS_FETCHED_AHEAD, stop - 1)))
            cast_lone_ray(batch, address(filter), row)
            place += 1


def fan_length(batch: pointer[RayBatch], place: cython.Py_ssize_t, most: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """How many rays, from a place in the order on, have one start and one sender. A thick ray is always alone."""
    first = row_in_order(batch, place)
    start = point_in_row(address(batch.starts), first)
    count: cython.Py_ssize_t = 1
    while count < most and batch.radius == 0:
        row = row_in_order(batch, place + count)
        other = point_in_row(address(batch.starts), row)
        if other.x != start.x or other.y != start.y:
            break
        if batch.senders != NULL and batch.senders[row] != batch.senders[first]:
            break
        count += 1
    return count


def fetch_ray(batch: pointer[RayBatch], row: cython.Py_ssize_t) -> None:
    prefetch(point_in_row(address(batch.starts), row))
    prefetch(point_in_row(address(batch.ends), row))


def start_row(
    batch: pointer[RayBatch], filter: pointer[Filter], row: cython.Py_ssize_t, query: pointer[RayQuery]
) -> None:
    start, end = point_in_row(address(batch.starts), row), point_in_row(address(batch.ends), row)
    start_ray_query(query, batch.store, filter, batch.one_way, start, end)


def cast_lone_ray(batch: pointer[RayBatch], filter: pointer[Filter], row: cython.Py_ssize_t) -> None:
    query = declare(RayQuery)
    start_row(batch, filter, row, address(query))
    if batch.radius > 0:
        sweep_disc_along(address(query), batch.radius)
    else:
        find_first_ray_hit(address(query))
    write_ray(batch, row, address(query))


def sweep_disc_along(query: pointer[RayQuery], radius: float) -> None:
    geometry = declare(Geometry)
    disc = point_shape(address(geometry), query.start)
    geometry.radius = radius
    hits = declare(Buffer)
    buffer_open(address(hits))
    first_sweep_hits(query.store, address(disc), query.path, query.filter, query.one_way, address(hits))
    if hits.count > 0:
        query.hit = hits_in(address(hits))[0]
    query.failed = hits.failed
    buffer_close(address(hits))


def cast_ray_fan(
    batch: pointer[RayBatch], filter: pointer[Filter], place: cython.Py_ssize_t, count: cython.Py_ssize_t
) -> None:
    queries, fan = declare(FanQueries), declare(RayFan)
    for index in range(count):
        start_row(batch, filter, row_in_order(batch, place + index), address(queries.items[index]))
    open_ray_fan(address(fan), address(queries.items[0].start), filter, visit_with_ray_fan, address(queries))
    for index in range(count):
        add_to_ray_fan(address(fan), address(queries.items[index].path))
    run_ray_fan(batch.store, address(fan))
    for index in range(count):
        resolve_first_ray_hit(address(queries.items[index]))
        write_ray(batch, row_in_order(batch, place + index), address(queries.items[index]))


def visit_with_ray_fan(fan: pointer[RayFan], body: pointer[Body], rays: uint64_t) -> None:
    queries, target = cast(pointer[FanQueries], fan.query), declare(RayTarget)
    aim_at(address(target), body, address(fan.start))
    while rays:
        index = lowest_bit(rays)
        rays &= rays - 1
        try_target(address(queries.items[index]), address(target), address(fan.rays[index].limit))


def write_ray(batch: pointer[RayBatch], row: cython.Py_ssize_t, query: pointer[RayQuery]) -> None:
    hit = address(query.hit)
    if hit.body == NULL:
        batch.fractions[row], batch.ids[row], batch.points[row], batch.normals[row] = 1, -1, Vec(0, 0), Vec(0, 0)
    else:
        batch.fractions[row], batch.ids[row] = share_of(query.path, hit.distance), hit.body.id
        batch.points[row], batch.normals[row] = without_negative_zero(hit.point), without_negative_zero(hit.normal)
    if query.failed:
        batch.failed = True
