"""Finding the bodies on several rays from one point, in one walk of a prepared index, nearest first.

Each node is given the set of rays that can still reach it. All the rays reach a box that holds their start, so they are
tested one by one only where their ways part.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import EACH_BYTE, lowest_bit
from cython.cimports.abut._kernel.base.vec import Aabb, Path, Vec, aabb_union, add, scaled
from cython.cimports.abut._kernel.bitmap.layout import gather_flags
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, LaneBounds, measure_gaps, nearest_lane, passes
from cython.cimports.abut._kernel.broadphase.fan_query import FAN_SIZE, FanEntries, FanVisitor, RayFan
from cython.cimports.abut._kernel.store.body_store import LAST_TREE, MOVING, BodyStore, tree_of
from cython.cimports.abut._kernel.tree.float_boxes import WideNode, overlapping_lanes
from cython.cimports.abut._kernel.tree.lane_slabs import axis_travel, entered_lanes
from cython.cimports.abut._kernel.tree.wide_node import Bvh, float_box
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset


def open_ray_fan(
    fan: pointer[RayFan], start: pointer[Vec], filter: pointer[Filter], visit: FanVisitor, query: cython.p_void
) -> None:
    fan.start, fan.origin = start[0], float_box(Aabb(start[0], start[0]))
    fan.filter, fan.visit, fan.query, fan.count = filter, visit, query, 0


def add_to_ray_fan(fan: pointer[RayFan], path: pointer[Path]) -> None:
    ray = address(fan.rays[fan.count])
    ray.across = axis_travel(fan.origin.min_x, fan.origin.max_x, path.direction.x)
    ray.down = axis_travel(fan.origin.min_y, fan.origin.max_y, path.direction.y)
    ray.delta, ray.limit = scaled(path.direction, path.length), path.length
    fan.count += 1


def run_ray_fan(store: pointer[BodyStore], fan: pointer[RayFan]) -> None:
    """It has at least one ray."""
    covered = Aabb(Vec(0, 0), Vec(0, 0))
    for index in range(fan.count):
        covered = aabb_union(covered, Aabb(fan.rays[index].delta, fan.rays[index].delta))
    fan.reach = float_box(Aabb(add(fan.start, covered.low), add(fan.start, covered.high)))
    tag: cython.int
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count > 0:
            ray_fan_under(tree, tree.height - 1, 0, fan, ~cast(uint64_t, 0) >> (FAN_SIZE - fan.count))


def ray_fan_under(
    tree: pointer[Bvh], level: cython.int, node: cython.int, fan: pointer[RayFan], rays: uint64_t
) -> None:
    lanes, gaps, entries = address(tree.levels[level][node]), declare(LaneBounds), declare(FanEntries)
    waiting: cython.uint = overlapping_lanes(lanes, address(fan.reach))
    measure_gaps(address(fan.start), lanes, waiting, address(gaps))
    has_entries: cython.bint = False
    while waiting:
        lane = nearest_lane(address(gaps), waiting)
        waiting ^= 1 << lane
        entering: uint64_t = rays
        if gaps.distances[lane] > 0:
            if not has_entries:
                find_fan_entries(fan, lanes, rays, address(entries))
                has_entries = True
            entering = rays_entering(fan, address(entries), lane)
        if entering == 0:
            continue
        child: cython.int = 8 * node + lane
        if level > 0:
            ray_fan_under(tree, level - 1, child, fan, entering)
        elif passes(fan.filter, tree.items[child]):
            fan.visit(fan, tree.items[child], entering)


def find_fan_entries(
    fan: pointer[RayFan], node: pointer[WideNode], rays: uint64_t, entries: pointer[FanEntries]
) -> None:
    lanes = cast(cython.p_uchar, address(entries.lanes[0]))
    memset(lanes, 0, FAN_SIZE)
    while rays:
        index = lowest_bit(rays)
        rays &= rays - 1
        ray, distances = address(fan.rays[index]), address(entries.bounds[index].distances[0])
        met = entered_lanes(node, address(ray.across), address(ray.down), cast(cython.float, ray.limit), distances)
        lanes[index] = cast(cython.uchar, met)


def rays_entering(fan: pointer[RayFan], entries: pointer[FanEntries], lane: cython.int) -> uint64_t:
    """Their limits may have fallen since their entries were found."""
    met: uint64_t = 0
    word: cython.int
    for word in range((fan.count + 7) >> 3):
        met |= cast(uint64_t, gather_flags(entries.lanes[word] >> lane & EACH_BYTE)) << 8 * word
    entering: uint64_t = 0
    while met:
        index = lowest_bit(met)
        met &= met - 1
        entering |= cast(uint64_t, entries.bounds[index].distances[lane] <= fan.rays[index].limit) << index
    return entering
