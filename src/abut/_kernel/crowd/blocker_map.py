"""A coarse grid of where the blockers are, so that most of a crowd can move without asking the index.

In the index a mover must pass all its neighbours to learn that none is a wall. The map only ever says that a box is
far from every blocker, where a move would have met nothing, so no result depends on whether there is one.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.arena import Arena, arena_take_zeros
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import MAX_CORRECTION
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_contains, aabb_grown, clamped, sub
from cython.cimports.abut._kernel.bitmap.layout import PixelRect, rect_area
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, bodies_in, query_aabb
from cython.cimports.abut._kernel.crowd.blocker_map import (
    CELLS_PER_MOVER,
    LEAST_MOVERS,
    MAX_CELLS_TESTED,
    MAX_COATS,
    MAX_LARGE_MASKS,
    MAX_MAP_SIDE,
    MOST_BODIES_PER_MOVER,
    BlockerMap,
)
from cython.cimports.abut._kernel.overlap.near_pixels import may_hold_pixels
from cython.cimports.abut._kernel.shape.posed_shape import PIXELS, frame_aabb
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

# World units. A blocker that is farther than this from a path has no part in a move along it.
CLEARANCE = declare(cython.double, 10 * MAX_CORRECTION)


def map_blockers(
    blockers: pointer[BlockerMap],
    store: pointer[BodyStore],
    filter: pointer[Filter],
    area: Aabb,
    movers: cython.Py_ssize_t,
    arena: pointer[Arena],
) -> None:
    """Maps the bodies in an area that pass the filter, if it pays. The arena fails if memory runs out."""
    blockers.cells, blockers.mask_count = NULL, 0
    if movers < LEAST_MOVERS or store.count // MOST_BODIES_PER_MOVER > movers:
        return
    side = cast(cython.int, clamped(sqrt(cast(cython.double, movers) * CELLS_PER_MOVER), 1, MAX_MAP_SIDE))
    searched = aabb_grown(area, CLEARANCE)
    size = sub(searched.high, searched.low)
    blockers.area, blockers.side, blockers.cells_per_unit = area, side, Vec(side / size.x, side / size.y)
    cells = cast(cython.p_uchar, arena_take_zeros(arena, side * side + 8, 1))  # cells are read eight at a time
    if cells == NULL:
        return
    found = declare(Buffer)
    buffer_open(address(found))
    query_aabb(store, searched, filter, address(found))
    paint: int64_t = MAX_COATS * side * side
    row: cython.int
    for index in range(found.count):
        shape = address(bodies_in(address(found))[index].shape)
        under = cells_under(blockers, aabb_grown(frame_aabb(shape), CLEARANCE))
        is_large_mask: cython.bint = shape.geometry.shape_type == PIXELS and 4 * rect_area(under) > side * side
        if is_large_mask and blockers.mask_count < MAX_LARGE_MASKS:
            blockers.masks[blockers.mask_count] = shape
            blockers.mask_count += 1
            continue
        paint -= rect_area(under)
        if paint < 0:
            break
        for row in range(under.top, under.bottom):
            memset(address(cells[row * side + under.left]), 1, under.right - under.left)
    arena.failed = arena.failed or found.failed
    if paint >= 0 and not found.failed:
        blockers.cells, blockers.is_painted = cells, found.count > blockers.mask_count
    buffer_close(address(found))


def is_open(blockers: pointer[BlockerMap], box: Aabb) -> bool:
    """Whether the map shows that no blocker is near a box. False says nothing."""
    if blockers.cells == NULL or not aabb_contains(blockers.area, box):
        return False
    for index in range(blockers.mask_count):
        if may_hold_pixels(blockers.masks[index], aabb_grown(box, CLEARANCE)):
            return False
    if not blockers.is_painted:
        return True
    under = cells_under(blockers, box)
    if rect_area(under) > MAX_CELLS_TESTED:
        return False
    painted: uint64_t = 0
    eight: uint64_t = 0
    row: cython.int
    column: cython.int
    for column in range(under.left, under.right, 8):
        wanted: uint64_t = ~cast(uint64_t, 0) >> 8 * max(column + 8 - under.right, 0)
        for row in range(under.top, under.bottom):
            memcpy(address(eight), address(blockers.cells[row * blockers.side + column]), 8)
            painted |= eight & wanted
    return painted == 0


def cells_under(blockers: pointer[BlockerMap], box: Aabb) -> PixelRect:
    """Rounding keeps the order of coordinates, so two boxes that meet share a cell."""
    low, high = sub(box.low, blockers.area.low), sub(box.high, blockers.area.low)
    scale, last = blockers.cells_per_unit, blockers.side - 1.0
    return PixelRect(
        cast(cython.int, clamped(low.x * scale.x, 0, last)),
        cast(cython.int, clamped(low.y * scale.y, 0, last)),
        cast(cython.int, clamped(high.x * scale.x, 0, last)) + 1,
        cast(cython.int, clamped(high.y * scale.y, 0, last)) + 1,
    )
