"""The pairs of a crowd's members whose boxes meet, by a hierarchical spatial hash.

The world's index cannot serve, since the members move within the call. Each level has cells half as wide as the one
before, and a member goes by its centre in the finest whose cells are as wide as it is. So two members that meet are in
neighbouring cells at the level of the larger. Cells that are side by side have consecutive buckets, and the nine round
any cell have different ones, so no pair is found twice. The order of the pairs depends on the positions and rows alone.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take
from cython.cimports.abut._kernel.base.buffer import buffer_append, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, clamped, dot, sub
from cython.cimports.abut._kernel.crowd.members import MemberPair, Members, center_of
from cython.cimports.abut._kernel.crowd.neighbours import (
    BUCKETS_PER_MEMBER,
    GRID_LEVELS,
    LEAST_BUCKETS,
    GridEntry,
    Neighbours,
    pairs_in,
)
from cython.cimports.abut._kernel.crowd.outcome import DONE, OUT_OF_MEMORY, TOO_MANY_PAIRS
from cython.cimports.abut._kernel.shape.body import Body, layers_meet, same_root
from cython.cimports.abut._kernel.shape.compound import wholes_meet
from cython.cimports.abut._kernel.world.find_pairs import MAX_PAIRS
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import int64_t, uint32_t
from cython.cimports.libc.string import memset

# All the cells that are farther out than this are one, so that a cell's number fits in 64 bits.
LAST_CELL = cython.declare(cython.double, 1e18)


def neighbours_open(grid: pointer[Neighbours], members: pointer[Members], arena: pointer[Arena]) -> None:
    """The arena fails if memory runs out."""
    buffer_open(address(grid.round_pairs))
    buffer_open(address(grid.shaped_pairs))
    buckets: cython.int = LEAST_BUCKETS
    while buckets < BUCKETS_PER_MEMBER * members.count:
        buckets *= 2
    grid.members = members
    grid.bucket_mask = cast(uint32_t, buckets - 1)
    grid.row_stride = cast(uint32_t, sqrt(buckets)) | 1
    grid.unsorted = cast(pointer[GridEntry], arena_take(arena, members.count, sizeof(GridEntry)))
    grid.entries = cast(pointer[GridEntry], arena_take(arena, members.count, sizeof(GridEntry)))
    grid.near = cast(cython.p_int, arena_take(arena, members.count + 1, sizeof(cython.int)))
    grid.bucket_starts = cast(cython.p_int, arena_take(arena, buckets + 1, sizeof(cython.int)))


def neighbours_close(grid: pointer[Neighbours]) -> None:
    buffer_close(address(grid.round_pairs))
    buffer_close(address(grid.shaped_pairs))


def find_neighbours(grid: pointer[Neighbours], margin_share: float, least_depth: float) -> cython.int:
    """Lists the pairs that may be so deep, with each box grown by a share of its member's radius. Gives the outcome."""
    fill_grid(grid, margin_share, least_depth)
    sort_by_bucket(grid)
    grid.round_pairs.count = grid.shaped_pairs.count = 0
    for place in range(grid.members.count):
        search_around(grid, place)
        if grid.round_pairs.failed or grid.shaped_pairs.failed:
            return OUT_OF_MEMORY
        if grid.round_pairs.count + grid.shaped_pairs.count > MAX_PAIRS:
            return TOO_MANY_PAIRS
    return DONE


def fill_grid(grid: pointer[Neighbours], margin_share: float, least_depth: float) -> None:
    widest = 0.0
    for index in range(grid.members.count):
        member, entry = address(grid.members.items[index]), address(grid.unsorted[index])
        share = margin_share if member.measured == NULL else margin_share / 2  # masks get planes only when nearer
        margin = share * grid.members.particles[index].radius - least_depth / 2
        entry.half = Vec(max(member.half.x + margin, 0.0) + TOLERANCE, max(member.half.y + margin, 0.0) + TOLERANCE)
        entry.center, entry.member = center_of(member), index
        entry.is_round, entry.slot = member.is_round, member.body.slot
        widest = max(widest, 2 * max(entry.half.x, entry.half.y))
    level: cython.int
    grid.cells_per_unit[0] = 1 / widest
    for level in range(1, GRID_LEVELS):
        grid.cells_per_unit[level] = 2 * grid.cells_per_unit[level - 1]
    grid.levels_in_use = 0
    for index in range(grid.members.count):
        entry = address(grid.unsorted[index])
        width = 2 * max(entry.half.x, entry.half.y)
        level = 0
        while level + 1 < GRID_LEVELS and width * grid.cells_per_unit[level + 1] <= 1:
            level += 1
        entry.level, entry.bucket = level, bucket_of(grid, entry.center, level)
        grid.levels_in_use |= cast(uint32_t, 1) << level


def sort_by_bucket(grid: pointer[Neighbours]) -> None:
    """A counting sort, which keeps the order of the rows within a bucket."""
    starts = grid.bucket_starts
    buckets = cast(cython.int, grid.bucket_mask + 1)
    memset(starts, 0, (buckets + 1) * sizeof(cython.int))
    index: cython.int
    for index in range(grid.members.count):
        starts[grid.unsorted[index].bucket] += 1
    for index in range(buckets):
        starts[index + 1] += starts[index]
    for index in range(grid.members.count - 1, -1, -1):
        bucket = grid.unsorted[index].bucket
        starts[bucket] -= 1
        grid.entries[starts[bucket]] = grid.unsorted[index]


def bucket_of(grid: pointer[Neighbours], point: Vec, level: cython.int) -> uint32_t:
    scale = grid.cells_per_unit[level]
    return (cell_of(point.x * scale) + cell_of(point.y * scale) * grid.row_stride) & grid.bucket_mask


def cell_of(coordinate: float) -> uint32_t:
    """The low bits of a coordinate, in cells, rounded down."""
    cell = cast(int64_t, clamped(coordinate, -LAST_CELL, LAST_CELL))
    return cast(uint32_t, cell - (coordinate < 0))


def search_around(grid: pointer[Neighbours], place: cython.int) -> None:
    """Pairs an entry with those of its own level that are after it or below it, and with all of the coarser levels."""
    entry = address(grid.entries[place])
    stride, grid.near_count = grid.row_stride, 0
    search_entries(grid, entry, entry.level, place + 1, grid.bucket_starts[entry.bucket + 1])
    search_buckets(grid, entry, entry.level, entry.bucket + 1, 1)
    search_buckets(grid, entry, entry.level, entry.bucket + stride - 1, 3)
    level: cython.int
    for level in range(entry.level):
        if grid.levels_in_use >> level & 1:
            left: uint32_t = bucket_of(grid, entry.center, level) - 1
            search_buckets(grid, entry, level, left - stride, 3)
            search_buckets(grid, entry, level, left, 3)
            search_buckets(grid, entry, level, left + stride, 3)
    for index in range(grid.near_count):
        add_pair(grid, entry, address(grid.entries[grid.near[index]]))


def search_buckets(
    grid: pointer[Neighbours], entry: pointer[GridEntry], level: cython.int, first: uint32_t, count: uint32_t
) -> None:
    """Consecutive buckets, which may wrap round the end of the table."""
    buckets: uint32_t = grid.bucket_mask + 1
    first &= grid.bucket_mask
    search_entries(grid, entry, level, grid.bucket_starts[first], grid.bucket_starts[min(first + count, buckets)])
    if first + count > buckets:
        search_entries(grid, entry, level, 0, grid.bucket_starts[first + count - buckets])


def search_entries(
    grid: pointer[Neighbours], entry: pointer[GridEntry], level: cython.int, start: cython.int, end: cython.int
) -> None:
    count: cython.int = grid.near_count
    for place in range(start, end):
        other = address(grid.entries[place])
        meet_across: cython.bint = abs(other.center.x - entry.center.x) <= other.half.x + entry.half.x
        meet_down: cython.bint = abs(other.center.y - entry.center.y) <= other.half.y + entry.half.y
        grid.near[count] = place  # it is written anyway, which spares a branch
        count += meet_across & meet_down & (other.level == level)
    grid.near_count = count


def add_pair(grid: pointer[Neighbours], first: pointer[GridEntry], second: pointer[GridEntry]) -> None:
    members = grid.members.items
    if not (grid.members.all_meet or may_be_neighbours(members[first.member].body, members[second.member].body)):
        return
    if not (first.is_round and second.is_round):
        swap: cython.int = (first.member ^ second.member) * (first.slot > second.slot)
        pair = MemberPair(first.member ^ swap, second.member ^ swap)  # as in `find_pairs`, `a` has the lower id
        buffer_append(address(grid.shaped_pairs), address(pair), sizeof(MemberPair))
        return
    pairs = address(grid.round_pairs)
    if buffer_reserve(pairs, pairs.count + 1, sizeof(MemberPair)):  # it is written anyway, which spares a branch
        offset, reach = sub(first.center, second.center), first.half.x + second.half.x
        pairs_in(pairs)[pairs.count] = MemberPair(first.member, second.member)
        pairs.count += dot(offset, offset) <= reach * reach


def may_be_neighbours(a: pointer[Body], b: pointer[Body]) -> bool:
    meet: cython.bint = wholes_meet(a, b) and not same_root(a, b) if a.attached or b.attached else layers_meet(a, b)
    return meet and not (a.is_static and b.is_static)
