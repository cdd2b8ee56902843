"""Many rays through a world, shared between threads. The index must be prepared.

Rays that follow each other from one start are cast as a fan. A large volley is put in order of place, and short rays
that are near each other then share a vicinity. Each ray's hit on a body is what it would be alone, and the first is
chosen by the same rule, so none of this shows in the results.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, allocate_items, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.simd import lowest_bit, prefetch
from cython.cimports.abut._kernel.base.threads import RAYS_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import GROUND_PROBE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_grown,
    aabb_union,
    clamped,
    share_of,
    sub,
    without_negative_zero,
)
from cython.cimports.abut._kernel.broadphase.fan_query import (
    FAN_SIZE,
    RayFan,
    add_to_ray_fan,
    open_ray_fan,
    run_ray_fan,
)
from cython.cimports.abut._kernel.broadphase.vicinity import Vicinity, gather_vicinity, open_vicinity
from cython.cimports.abut._kernel.cast.ray_target import RayTarget, aim_at
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.posed_shape import Geometry, point_shape
from cython.cimports.abut._kernel.store.body_store import BodyStore, store_find
from cython.cimports.abut._kernel.world.hit_order import hits_in
from cython.cimports.abut._kernel.world.ray_batch import (
    GROUP_CELLS,
    LEAST_FAN,
    LEAST_GROUP,
    LEAST_ORDERED,
    RAYS_PER_CELL,
    ROWS_FETCHED_AHEAD,
    RayBatch,
    RayBlock,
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
from cython.cimports.abut._kernel.world.sweep_queries import sweep_hits
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.math import sqrt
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
    side = cast(cython.int, sqrt(min(cast(cython.double, batch.count), 1e9) / RAYS_PER_CELL))
    cells: cython.int = side * side
    order = cast(Int64s, allocate_items(batch.count + cells + 1, sizeof(int64_t)))
    if order == NULL:
        return False
    starts, cursors = batch.starts.points, address(order[batch.count])
    bounds = Aabb(starts[0], starts[0])
    for row in range(batch.count * batch.starts.step):
        bounds = aabb_union(bounds, Aabb(starts[row], starts[row]))
    batch.cell_size = max(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y) / side
    density: float = 1 / batch.cell_size
    memset(cursors, 0, (cells + 1) * sizeof(int64_t))
    for row in range(batch.count):
        cursors[order_cell(sub(point_in_row(address(batch.starts), row)[0], bounds.low), density, side) + 1] += 1
    cell: cython.int
    for cell in range(cells):
        cursors[cell + 1] += cursors[cell]
    for row in range(batch.count):
        cell = order_cell(sub(point_in_row(address(batch.starts), row)[0], bounds.low), density, side)
        order[cursors[cell]] = row
        cursors[cell] += 1
    batch.order = order
    return True


def order_cell(offset: Vec, density: float, side: cython.int) -> cython.int:
    column = cast(cython.int, clamped(offset.x * density, 0, side - 1))
    return column + side * cast(cython.int, clamped(offset.y * density, 0, side - 1))


def cast_some_rays(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    batch, vicinity, area = cast(pointer[RayBatch], context), declare(Vicinity), declare(Aabb)
    place, stop = part_start(batch.count, part, parts), part_start(batch.count, part + 1, parts)
    if batch.order == NULL or batch.one_way:  # a one-way blocker's neighbours count, though they are off the ray
        cast_ray_run(batch, batch.store, place, stop)
        return
    open_vicinity(address(vicinity))
    while place < stop:
        count = group_length(batch, place, stop, address(area))
        is_gathered: cython.bint = count >= LEAST_GROUP and gather_vicinity(
            address(vicinity), batch.store, area, ~cast(uint64_t, 0)
        )
        cast_ray_run(batch, address(vicinity.store) if is_gathered else batch.store, place, place + count)
        place += count


def group_length(
    batch: pointer[RayBatch], place: cython.Py_ssize_t, stop: cython.Py_ssize_t, area: pointer[Aabb]
) -> cython.Py_ssize_t:
    """How many rays, from a place in the order on, make one fan or stay within a few cells. It gives their area."""
    first = point_in_row(address(batch.starts), row_in_order(batch, place))[0]
    bounds = Aabb(first, first)
    count: cython.Py_ssize_t = 0
    while place + count < stop:
        fetch_ray(batch, row_in_order(batch, min(place + count + ROWS_FETCHED_AHEAD, stop - 1)))
        row = row_in_order(batch, place + count)
        start, end = point_in_row(address(batch.starts), row)[0], point_in_row(address(batch.ends), row)[0]
        wider = aabb_union(bounds, aabb_union(Aabb(start, start), Aabb(end, end)))
        is_too_wide: cython.bint = (
            max(wider.high.x - wider.low.x, wider.high.y - wider.low.y) > GROUP_CELLS * batch.cell_size
        )
        if is_too_wide and not (start.x == first.x and start.y == first.y):
            break
        bounds = wider
        count += 1
    area[0] = aabb_grown(bounds, batch.radius + 2 * GROUND_PROBE)  # as far as a sweep looks for neighbours
    return count


def cast_ray_run(
    batch: pointer[RayBatch], index: pointer[BodyStore], place: cython.Py_ssize_t, stop: cython.Py_ssize_t
) -> None:
    """The index holds every body that these rays come near. Each step is taken for a block of rays at once."""
    filter, block = batch.filter, declare(RayBlock)
    while place < stop:
        count: cython.Py_ssize_t = min(stop - place, FAN_SIZE)
        for ray in range(count):
            row = row_in_order(batch, place + ray)
            start, end = point_in_row(address(batch.starts), row), point_in_row(address(batch.ends), row)
            start_ray_query(address(block.items[ray]), index, address(filter), batch.one_way, start, end)
        done: cython.Py_ssize_t = 0
        while done < count:
            done += cast_next_rays(batch, place + done, address(block.items[done]), count - done)
        for ray in range(count):
            write_ray(batch, row_in_order(batch, place + ray), address(block.items[ray]))
        place += count


def cast_next_rays(
    batch: pointer[RayBatch], place: cython.Py_ssize_t, queries: pointer[RayQuery], most: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """Casts one ray, or one fan, and gives the number of rays."""
    filter = queries.filter
    if batch.senders != NULL:
        sender = batch.senders[row_in_order(batch, place)]
        if filter.asker == NULL or filter.asker.id != sender:
            filter.asker = store_find(batch.store, sender)
    count = fan_length(batch, place, most)
    if count >= LEAST_FAN:
        cast_ray_fan(queries, count)
        return count
    if batch.radius > 0:
        sweep_disc_along(queries, batch.radius)
    else:
        find_first_ray_hit(queries)
    return 1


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


def sweep_disc_along(query: pointer[RayQuery], radius: float) -> None:
    geometry = declare(Geometry)
    disc = point_shape(address(geometry), query.start)
    geometry.radius = radius
    hits = declare(Buffer)
    buffer_open(address(hits))
    sweep_hits(query.store, address(disc), query.path, query.filter, query.one_way, True, address(hits))
    if hits.count > 0:
        query.hit = hits_in(address(hits))[0]
    query.failed = hits.failed
    buffer_close(address(hits))


def cast_ray_fan(queries: pointer[RayQuery], count: cython.Py_ssize_t) -> None:
    fan = declare(RayFan)
    open_ray_fan(address(fan), address(queries.start), queries.filter, visit_with_ray_fan, queries)
    for ray in range(count):
        add_to_ray_fan(address(fan), address(queries[ray].path))
    run_ray_fan(queries.store, address(fan))
    for ray in range(count):
        resolve_first_ray_hit(address(queries[ray]))


def visit_with_ray_fan(fan: pointer[RayFan], body: pointer[Body], rays: uint64_t) -> None:
    queries, target = cast(pointer[RayQuery], fan.query), declare(RayTarget)
    aim_at(address(target), body, address(fan.start))
    while rays:
        ray = lowest_bit(rays)
        rays &= rays - 1
        try_target(address(queries[ray]), address(target), address(fan.rays[ray].limit))


def write_ray(batch: pointer[RayBatch], row: cython.Py_ssize_t, query: pointer[RayQuery]) -> None:
    hit = address(query.hit)
    if hit.body == NULL:
        batch.fractions[row], batch.ids[row], batch.points[row], batch.normals[row] = 1, -1, Vec(0, 0), Vec(0, 0)
    else:
        batch.fractions[row], batch.ids[row] = share_of(query.path, hit.distance), hit.body.id
        batch.points[row], batch.normals[row] = without_negative_zero(hit.point), without_negative_zero(hit.normal)
    if query.failed:
        batch.failed = True
