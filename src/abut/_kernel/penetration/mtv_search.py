"""The shortest shift that frees a posed shape from obstacles: its minimum translation vector.

The shifts that are not free are the union of the Minkowski outlines of all pairs of pieces. The search pools only the
outlines that it runs into, and keeps a queue of the stretches of their sides. It takes the stretch nearest (0, 0). If
its nearest point is inside an outline, from the pool or newly found there, that outline is cut out of the stretch.

The pool's union holds (0, 0) and no free shift, and the queue always holds the nearest point of its boundary. So no
free shift is nearer than the head of the queue, and the first free point is the answer. An outline cuts a side at most
twice, and there are only so many, so the search ends. A limit that the answer is within changes no bit of it.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Uint64s
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    dot,
    negated,
)
from cython.cimports.abut._kernel.bitmap.cover_layout import LANES
from cython.cimports.abut._kernel.midphase.lanes import LaneSpans
from cython.cimports.abut._kernel.penetration.dense_area import widen_to_dense_area
from cython.cimports.abut._kernel.penetration.mtv_search import (
    BEYOND_LIMIT,
    FOUND,
    GROWTH,
    MAX_EXTRA_PAIRS,
    MAX_NOISE_OUTLINES,
    MAX_OUTLINES,
    MAX_SLABS,
    MAX_STEPS,
    PLAIN_OUTLINES,
    UNDECIDED,
)
from cython.cimports.abut._kernel.penetration.outline_pool import (
    FIRST_LEAVES,
    SLABS_ON_STACK,
    SLABS_PER_OUTLINE,
    Outline,
    Pool,
    PoolRoom,
    Slab,
    Stretch,
    exit_from,
    nearest_point,
    nearest_slot,
    no_key,
    queue_stretch,
    skip_blocked,
)
from cython.cimports.abut._kernel.penetration.pair_outlines import add_outline, most_slabs
from cython.cimports.abut._kernel.penetration.probe import Probe, probe_deeply
from cython.cimports.abut._kernel.shape.posed_shape import PIXELS
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset

# Of the squared distance of the nearest stretch, the share that is less than any other's, whatever its key left out.
SURE_SHARE = declare(cython.double, 1 - 1e-8)


def mtv_search(probe: pointer[Probe], limit: float, push: pointer[Vec]) -> cython.int:
    """For a probe that has just found a penetration at no shift.

    FOUND with the push; BEYOND_LIMIT if none is within `limit`; UNDECIDED if it gives up.
    """
    room = declare(PoolRoom)
    pool = declare(Pool)
    pool.capacity, pool.allocated, pool.squared_limit = SLABS_ON_STACK, NULL, limit * limit
    pool.slab_count = pool.outline_count = pool.stretch_count = 0
    pool.slabs, pool.outlines, pool.stretches = room.slabs, room.outlines, room.stretches
    pool.spans, pool.keys, pool.leaves, pool.squared_reach = room.spans, room.keys, FIRST_LEAVES, 0
    memset(pool.keys, 0xFF, 2 * FIRST_LEAVES * sizeof(uint64_t))
    pool.rotations[0], pool.rotations[1] = probe.found.pair.a.pose.rotation, probe.found.pair.b.pose.rotation
    outcome = search_pool(address(pool), probe, push)
    if pool.allocated != NULL:
        PyMem_RawFree(pool.allocated)
    return outcome


def search_pool(pool: pointer[Pool], probe: pointer[Probe], push: pointer[Vec]) -> cython.int:
    if not pool_pair(pool, probe):
        return UNDECIDED
    _: cython.int
    for _ in range(MAX_STEPS):
        if pool.keys[1] == no_key():
            return BEYOND_LIMIT if pool.squared_limit < INFINITY else UNDECIDED
        slot = nearest_slot(pool)
        point = nearest_point(address(pool.stretches[slot]))
        if not skip_blocked(pool, address(pool.stretches[slot]), point):
            # The larger the pool, the more an outline costs, and the more it pays to look on for a deeper one.
            extra_pairs: cython.int = (pool.outline_count >> 1) * (probe.by_covers and not probe.met_noise)
            if not probe_deeply(probe, point, min(extra_pairs, MAX_EXTRA_PAIRS)):
                push[0] = point
                return FOUND
            pool.squared_reach = dot(point, point) * SURE_SHARE
            if not pool_pair(pool, probe):
                break
            stretch = address(pool.stretches[slot])
            stretch.along.low = exit_from(pool, address(pool.outlines[pool.outline_count - 1]), stretch)
        queue_stretch(pool, slot)
    return UNDECIDED


def pool_pair(pool: pointer[Pool], probe: pointer[Probe]) -> bool:
    """Takes in the pair that the probe has found. False if it is one too many."""
    found, pair = probe.found, address(probe.found.pair)
    masks: cython.int = (found.a.shape_type == PIXELS) + (found.b.shape_type == PIXELS)
    if pool.outline_count >= (MAX_NOISE_OUTLINES if probe.met_noise and masks == 2 else MAX_OUTLINES):
        return False
    if pool.outline_count >= PLAIN_OUTLINES and masks == 1 and not probe.obstacles.heed_one_way:
        if found.b.shape_type == PIXELS:
            widen_to_dense_area(address(pair.a), address(pair.b), found.b.bitmap, pair.a.pose.position)
        else:
            widen_to_dense_area(address(pair.b), address(pair.a), found.a.bitmap, negated(pair.a.pose.position))
    if not grow_search(pool, most_slabs(pair)):
        return False
    add_outline(pool, pair, -found.gap)
    return True


def grow_search(pool: pointer[Pool], slabs: cython.int) -> bool:
    """For an outline with so many slabs, each of which may have two sides."""
    for_outlines: cython.int = (pool.outline_count + 1) * SLABS_PER_OUTLINE
    needed: cython.int = max(pool.slab_count + slabs, pool.stretch_count + 2 * slabs, for_outlines)
    if needed <= pool.capacity:
        return True
    if needed > MAX_SLABS:
        return False
    while pool.capacity < needed:
        pool.capacity *= GROWTH
    allocated = PyMem_RawMalloc(pool.capacity // SLABS_ON_STACK * sizeof(PoolRoom))
    if allocated == NULL:
        return False
    moved_slabs = cast(pointer[Slab], allocated)
    stretches = cast(pointer[Stretch], address(moved_slabs[pool.capacity]))
    keys = cast(Uint64s, address(stretches[pool.capacity]))
    outlines = cast(pointer[Outline], address(keys[2 * pool.capacity]))
    memcpy(keys, pool.keys, 2 * pool.leaves * sizeof(uint64_t))
    spans = cast(pointer[LaneSpans], address(outlines[pool.capacity // SLABS_PER_OUTLINE]))
    memcpy(spans, pool.spans, (pool.outline_count + LANES - 1) // LANES * sizeof(LaneSpans))
    memcpy(moved_slabs, pool.slabs, pool.slab_count * sizeof(Slab))
    memcpy(stretches, pool.stretches, pool.stretch_count * sizeof(Stretch))
    memcpy(outlines, pool.outlines, pool.outline_count * sizeof(Outline))
    PyMem_RawFree(pool.allocated)
    pool.allocated, pool.slabs, pool.stretches, pool.outlines = allocated, moved_slabs, stretches, outlines
    pool.spans, pool.keys = spans, keys
    return True
