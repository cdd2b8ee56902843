"""The islands of a mask that reach into a region, by flooding from all their shores at once.

The flood steps from patch to patch, and a solid node of the pyramid is one patch however large, so it crosses deep
ground in a few steps. Each patch in the region starts a front. The fronts take turns to spread from one patch each, and
two that meet become one. A front with no patch left to spread from is a whole island. Each patch is spread from once,
so the flood ends; it ends sooner when the only front left is known to be the largest island, which is thus never
flooded whole. The cost is about the number of fronts times the patches of the loose islands, or of the way round a cut.

A front serves its levels in rotation. Large patches find a join that is far away, and small ones a neck that is near.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_append, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.disjoint_sets import find_set
from cython.cimports.abut._kernel.base.simd import EACH_BYTE, count_bits, highest_bit, lowest_bit
from cython.cimports.abut._kernel.bitmap.layout import (
    Bitmap,
    PixelRect,
    block_part,
    is_empty,
    node_rect,
    pyramid_node,
    rect_area,
    rect_intersection,
    rect_moved,
    rect_union,
    word_at,
    word_rect,
)
from cython.cimports.abut._kernel.region.anchors import Anchors, meets_anchor
from cython.cimports.abut._kernel.region.edits import draw_rect, draw_word, finish_drawing
from cython.cimports.abut._kernel.region.islands import (
    FIRST_BUCKETS,
    KEY_BITS,
    NO_INDEX,
    QUEUES,
    Flood,
    Front,
    Island,
    Patch,
    front_at,
    joined_bits,
    key_bucket,
    node_key,
    patch_at,
)
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.stdlib import qsort
from cython.cimports.libc.string import memset


def flood_open(flood: pointer[Flood], bitmap: pointer[Bitmap], anchors: pointer[Anchors]) -> None:
    flood.bitmap, flood.anchors, flood.failed = bitmap, anchors, False
    buffer_open(address(flood.patches))
    buffer_open(address(flood.fronts))
    buffer_open(address(flood.parents))
    buffer_open(address(flood.buckets))
    buffer_open(address(flood.islands))


def flood_close(flood: pointer[Flood]) -> None:
    buffer_close(address(flood.patches))
    buffer_close(address(flood.fronts))
    buffer_close(address(flood.parents))
    buffer_close(address(flood.buckets))
    buffer_close(address(flood.islands))


def find_islands(flood: pointer[Flood], region: PixelRect, max_area: int64_t, spare_largest: bint) -> None:
    """Lists those of at most `max_area` pixels that reach into the region, less the largest of all if it is spared.

    An island that meets one of the flood's anchors is not listed.
    """
    if grow_table(flood):
        reach_area(flood, region, NO_INDEX)
    # The list of islands is not needed yet, and lends its memory.
    if flood.failed or not buffer_reserve(address(flood.islands), flood.fronts.count, sizeof(Island)):
        flood.failed = True
        return
    content = flood.bitmap.content
    if rect_area(rect_union(content, region)) == rect_area(region):
        spared = join_all(flood)
    else:
        spared = take_turns(flood, cast(cython.p_int, flood.islands.items), max_area, spare_largest)
    if spare_largest and spared != NO_INDEX:
        front_at(flood, spared).found.area = max_area + 1
    if not flood.failed:
        list_islands(flood, max_area)


def take_turns(flood: pointer[Flood], racing: cython.p_int, max_area: int64_t, spare_largest: bint) -> cython.int:
    """Spreads the fronts until the fate of each is known. Gives the one spared as the largest, or NO_INDEX.

    A front that outgrows `max_area` or meets an anchor stops, since it stays whatever it is joined to. None smaller is
    then the largest.
    """
    count = cast(cython.int, flood.fronts.count)
    for front in range(count):
        racing[front] = front
    largest: cython.int = NO_INDEX  # of the whole islands
    while count > 0 and not flood.failed:
        unfinished: cython.int = 0
        for place in range(count):
            front = racing[place]
            state = front_at(flood, front)
            if cast(cython.p_int, flood.parents.items)[front] != front:
                continue
            if state.found.area > max_area or state.found.is_anchored:
                spare_largest = False
            elif state.waiting:
                racing[unfinished] = front
                unfinished += 1
                advance(flood, front)
            else:
                largest = larger_front(flood, largest, front)
        count = unfinished
        if spare_largest and count == 1:
            front = find_set(cast(cython.p_int, flood.parents.items), racing[0])
            if largest == NO_INDEX or front_at(flood, front).found.area > front_at(flood, largest).found.area:
                return front
    return largest if spare_largest else NO_INDEX


def join_all(flood: pointer[Flood]) -> cython.int:
    """When the region holds every patch, each need only look onward. Gives the largest island's front, or NO_INDEX."""
    for index in range(cast(cython.int, flood.fronts.count)):
        front_at(flood, index).waiting = 0
    for index in range(cast(cython.int, flood.patches.count)):
        reach_onward(flood, patch_at(flood, index)[0], patch_at(flood, index).front)
    largest: cython.int = NO_INDEX
    for index in range(cast(cython.int, flood.fronts.count)):
        if cast(cython.p_int, flood.parents.items)[index] == index:
            largest = larger_front(flood, largest, index)
    return largest


def larger_front(flood: pointer[Flood], first: cython.int, second: cython.int) -> cython.int:
    """The first may be NO_INDEX."""
    if first == NO_INDEX:
        return second
    order = compare_islands(address(front_at(flood, first).found), address(front_at(flood, second).found))
    return first if order < 0 else second


def list_islands(flood: pointer[Flood], max_area: int64_t) -> None:
    parents = cast(cython.p_int, flood.parents.items)
    for index in range(cast(cython.int, flood.patches.count)):
        patch = patch_at(flood, index)
        island = address(front_at(flood, find_set(parents, patch.front)).found)
        patch.next, island.first_patch = island.first_patch, index
    for index in range(cast(cython.int, flood.fronts.count)):
        island = address(front_at(flood, index).found)
        if parents[index] == index and island.area <= max_area and not island.is_anchored:
            buffer_append(address(flood.islands), island, sizeof(Island))
    qsort(flood.islands.items, flood.islands.count, sizeof(Island), compare_islands)


def compare_islands(first: cython.p_const_void, second: cython.p_const_void) -> cython.int:
    """The larger comes first, and of equals the one that starts first in reading order. No two islands tie."""
    a, b = cast(pointer[Island], first), cast(pointer[Island], second)
    if a.area != b.area:
        return -1 if a.area > b.area else 1
    return (a.first_pixel > b.first_pixel) - (a.first_pixel < b.first_pixel)


def draw_island(flood: pointer[Flood], island: pointer[Island], bitmap: pointer[Bitmap]) -> None:
    """Into a clear bitmap of the size of its box. It does not read the mask again."""
    index = island.first_patch
    while index != NO_INDEX:
        patch = patch_at(flood, index)
        box = rect_moved(patch.box, -island.box.left, -island.box.top)
        if patch.bits:
            draw_word(bitmap, patch.bits, box.left, box.top)
        else:
            draw_rect(bitmap, box)
        index = patch.next
    finish_drawing(bitmap, island.area)


def advance(flood: pointer[Flood], front: cython.int) -> None:
    """Takes the oldest patch of the front's next queue, and reaches all that lies along its four sides."""
    state = front_at(flood, front)
    later: cython.int = state.waiting & ~((2 << state.last_served) - 1)
    queue = state.last_served = lowest_bit(later if later else state.waiting)
    newest = patch_at(flood, state.newest[queue])
    if newest.next == state.newest[queue]:
        state.waiting ^= 1 << queue
    patch = patch_at(flood, newest.next)[0]
    newest.next = patch.next
    reach_back(flood, patch, front)
    reach_onward(flood, patch, front)


def reach_back(flood: pointer[Flood], patch: Patch, front: cython.int) -> None:
    """To the left of a patch, and above it."""
    box = patch.box
    if patch.bits:
        reach_bits(flood, (box.left >> 3) - 1, box.top >> 3, (patch.bits & EACH_BYTE) << 7, front)
        reach_bits(flood, box.left >> 3, (box.top >> 3) - 1, patch.bits << 56, front)
    else:
        reach_area(flood, PixelRect(box.left - 1, box.top, box.left, box.bottom), front)
        reach_area(flood, PixelRect(box.left, box.top - 1, box.right, box.top), front)


def reach_onward(flood: pointer[Flood], patch: Patch, front: cython.int) -> None:
    """To the right of a patch, and below it."""
    box = patch.box
    if patch.bits:
        reach_bits(flood, box.right >> 3, box.top >> 3, (patch.bits >> 7) & EACH_BYTE, front)
        reach_bits(flood, box.left >> 3, box.bottom >> 3, patch.bits >> 56, front)
    else:
        reach_area(flood, PixelRect(box.right, box.top, box.right + 1, box.bottom), front)
        reach_area(flood, PixelRect(box.left, box.bottom, box.right, box.bottom + 1), front)


def reach_area(flood: pointer[Flood], area: PixelRect, front: cython.int) -> None:
    """Joins to a front every patch that has a pixel in the area. With NO_INDEX, each starts a front of its own."""
    area = rect_intersection(area, flood.bitmap.content)
    if not is_empty(area):
        # The lowest node that holds the whole area: a node of level n is 2^(n + 3) pixels across.
        shift: cython.int = highest_bit((area.left ^ (area.right - 1)) | (area.top ^ (area.bottom - 1)) | 15) + 1
        reach_node(flood, shift - 3, area.left >> shift, area.top >> shift, area, front)


def reach_node(
    flood: pointer[Flood], level: cython.int, column: cython.int, row: cython.int, area: PixelRect, front: cython.int
) -> None:
    node = pyramid_node(flood.bitmap, level, column, row)
    area = rect_intersection(area, node_rect(node))
    if is_empty(area):
        return
    if node.solid:
        reach_solid_node(flood, level, column, row, front)
        return
    shift: cython.int = level + 2
    child_column: cython.int
    child_row: cython.int
    for child_column in range(area.left >> shift, ((area.right - 1) >> shift) + 1):
        for child_row in range(area.top >> shift, ((area.bottom - 1) >> shift) + 1):
            if level > 1:
                reach_node(flood, level - 1, child_column, child_row, area, front)
            else:
                reach_bits(flood, child_column, child_row, block_part(area, child_column, child_row), front)


def reach_bits(flood: pointer[Flood], column: cython.int, row: cython.int, seeds: uint64_t, front: cython.int) -> None:
    if not (seeds and 0 <= column < flood.bitmap.columns and 0 <= row < flood.bitmap.rows):
        return
    word = word_at(flood.bitmap, column, row)[0]
    seeds &= word
    if seeds and pyramid_node(flood.bitmap, 1, column >> 1, row >> 1).solid:
        reach_solid_node(flood, 1, column >> 1, row >> 1, front)
        return
    key = node_key(0, column, row)
    index = key_bucket(flood, key)[0]
    while seeds and index != NO_INDEX:
        patch = patch_at(flood, index)
        if patch.key == key and patch.bits & seeds:
            seeds &= ~patch.bits
            join_fronts(flood, front, patch.front)
        index = patch.next_in_bucket
    while seeds:
        bits = joined_bits(word, seeds & ~(seeds - 1))
        seeds &= ~bits
        add_patch(flood, rect_moved(PixelRect(0, 0, 8, 8), 8 * column, 8 * row), bits, key, front)


def reach_solid_node(
    flood: pointer[Flood], level: cython.int, column: cython.int, row: cython.int, front: cython.int
) -> None:
    """The patch is the highest solid node over this one. All that lies under a solid node is solid or empty."""
    while level < flood.bitmap.top_level and pyramid_node(flood.bitmap, level + 1, column >> 1, row >> 1).solid:
        level += 1
        column >>= 1
        row >>= 1
    key = node_key(level, column, row)
    index = key_bucket(flood, key)[0]
    while index != NO_INDEX and patch_at(flood, index).key != key:
        index = patch_at(flood, index).next_in_bucket
    if index == NO_INDEX:
        add_patch(flood, node_rect(pyramid_node(flood.bitmap, level, column, row)), 0, key, front)
    else:
        join_fronts(flood, front, patch_at(flood, index).front)


def add_patch(flood: pointer[Flood], box: PixelRect, bits: uint64_t, key: cython.int, front: cython.int) -> None:
    if flood.patches.count == flood.buckets.count and not grow_table(flood):
        return
    part = Island(rect_area(box), (cast(int64_t, box.top) << 16) + box.left, box, NO_INDEX, False)
    if bits:
        part.area = count_bits(bits)
        part.first_pixel += (lowest_bit(bits) >> 3 << 16) + (lowest_bit(bits) & 7)
        part.box = rect_moved(word_rect(bits), box.left, box.top)
    part.is_anchored = flood.anchors is not NULL and meets_anchor(flood.anchors, box, bits)
    if front == NO_INDEX:
        front = cast(cython.int, flood.fronts.count)
        state = declare(Front)
        memset(address(state), 0, sizeof(Front))
        state.found = part
        buffer_append(address(flood.fronts), address(state), sizeof(Front))
        buffer_append(address(flood.parents), address(front), sizeof(cython.int))
        flood.failed = flood.failed or flood.fronts.failed or flood.parents.failed
        if flood.failed:
            return
    else:
        front = find_set(cast(cython.p_int, flood.parents.items), front)
        absorb(address(front_at(flood, front).found), part)
    index = cast(cython.int, flood.patches.count)
    bucket = key_bucket(flood, key)
    patch_at(flood, index)[0] = Patch(box, bits, key, front, index, bucket[0])
    bucket[0] = index
    flood.patches.count += 1
    level: cython.int = key >> (2 * KEY_BITS)
    append_queue(flood, front_at(flood, front), min(level, cast(cython.int, QUEUES - 1)), index)


def grow_table(flood: pointer[Flood]) -> bool:
    """Doubles the room for patches, and the hash table, which has a bucket for each."""
    count: cython.Py_ssize_t = max(2 * flood.buckets.count, FIRST_BUCKETS)
    if flood.failed or not (
        buffer_reserve(address(flood.patches), count, sizeof(Patch))
        and buffer_reserve(address(flood.buckets), count, sizeof(cython.int))
    ):
        flood.failed = True
        return False
    flood.buckets.count = count
    memset(flood.buckets.items, NO_INDEX, count * sizeof(cython.int))
    for index in range(cast(cython.int, flood.patches.count)):
        bucket = key_bucket(flood, patch_at(flood, index).key)
        patch_at(flood, index).next_in_bucket, bucket[0] = bucket[0], index
    return True


def join_fronts(flood: pointer[Flood], first: cython.int, second: cython.int) -> None:
    """The earlier front takes in the later."""
    parents = cast(cython.p_int, flood.parents.items)
    first, second = find_set(parents, first), find_set(parents, second)
    if first == second:
        return
    parents[max(first, second)] = min(first, second)
    kept, ended = front_at(flood, min(first, second)), front_at(flood, max(first, second))
    absorb(address(kept.found), ended.found)
    while ended.waiting:
        queue = lowest_bit(ended.waiting)
        ended.waiting ^= 1 << queue
        append_queue(flood, kept, queue, ended.newest[queue])


def absorb(island: pointer[Island], part: Island) -> None:
    island.area += part.area
    island.is_anchored = island.is_anchored or part.is_anchored
    island.first_pixel = min(island.first_pixel, part.first_pixel)
    island.box = rect_union(island.box, part.box)


def append_queue(flood: pointer[Flood], front: pointer[Front], queue: cython.int, newest: cython.int) -> None:
    """Splices a ring of patches onto the end of one of a front's. The newest of a ring links to the oldest."""
    if front.waiting & (1 << queue):
        old, new = patch_at(flood, front.newest[queue]), patch_at(flood, newest)
        old.next, new.next = new.next, old.next
    front.waiting |= 1 << queue
    front.newest[queue] = newest
