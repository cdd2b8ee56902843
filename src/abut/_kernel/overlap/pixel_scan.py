"""The kind of two masks when one is noise, which no tree can prune: each pixel of one looks at its place in the other.

A pixel that reaches less than one of the other's pixels from its centre lies within a window of 3 x 3 of them. Most
windows are clear. The pixels in the others are tested as squares. Like `sure_kind`, it answers only where it is sure.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import lowest_bit
from cython.cimports.abut._kernel.base.tolerances import INFINITY, SEPARATED
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_around,
    aabb_center,
    add,
    clamped,
    inv_rotate,
    mul_add,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.bitmap.layout import (
    PixelRect,
    is_solid,
    rect_aabb,
    rect_area,
    word_at,
)
from cython.cimports.abut._kernel.convex.closed_forms import rect_axes
from cython.cimports.abut._kernel.overlap.early_out import UNSURE
from cython.cimports.abut._kernel.overlap.pixel_scan import (
    BLOCK_REACH,
    LEAST_STEPS,
    MOST_SCANNED_SHARE,
    PIXELS_PER_STEP,
    PLACE_BIAS,
    PixelScan,
    place_of,
    place_x,
    place_y,
    window_bits,
)
from cython.cimports.abut._kernel.overlap.sure_kind import OUT_OF_STEPS, sure_kind, sure_kind_of
from cython.cimports.abut._kernel.shape.piece import rect_piece
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, relative_to, to_local, to_world
from cython.cimports.libc.stdint import int64_t, uint64_t

# Pixels. It is more than TOLERANCE at the least scale that gets here, and the rounding of fixed point, put together.
REACH_MARGIN = declare(cython.double, 0.02)


def noise_kind(a: pointer[PosedShape], b: pointer[PosedShape]) -> cython.int:
    """SEPARATED, OVERLAPPING or UNSURE. The traversal goes first, for a fraction of the scan's time."""
    fewest: int64_t = min(a.geometry.bitmap.count, b.geometry.bitmap.count)
    kind = sure_kind(a, b, LEAST_STEPS + fewest // PIXELS_PER_STEP)
    if kind != OUT_OF_STEPS:
        return kind
    seen_a, seen_b = relative_to(a, a.pose.position), relative_to(b, a.pose.position)
    of_a = declare(PixelScan)
    of_b = declare(PixelScan)
    a_pixels = open_scan(address(of_a), address(seen_a), address(seen_b))
    b_pixels = open_scan(address(of_b), address(seen_b), address(seen_a))
    if min(a_pixels, b_pixels) > MOST_SCANNED_SHARE * cast(cython.double, fewest + LEAST_STEPS * PIXELS_PER_STEP):
        return UNSURE
    return run_scan(address(of_a) if a_pixels <= b_pixels else address(of_b))


def open_scan(scan: pointer[PixelScan], scanned: pointer[PosedShape], other: pointer[PosedShape]) -> float:
    """Gives about how many pixels it would take, counting a block as one more; infinity if they are too large."""
    scan.scanned, scan.other = scanned.geometry.bitmap, other.geometry.bitmap
    rotation, scale = inv_rotate(scanned.pose.rotation, other.pose.rotation), other.pose.scale
    scan.step_x = scaled(Vec(rotation.x / scale.x, rotation.y / scale.y), scanned.pose.scale.x)
    scan.step_y = scaled(Vec(-rotation.y / scale.x, rotation.x / scale.y), scanned.pose.scale.y)
    scan.reach.x = (abs(scan.step_x.x) + abs(scan.step_y.x)) / 2 + REACH_MARGIN
    scan.reach.y = (abs(scan.step_x.y) + abs(scan.step_y.y)) / 2 + REACH_MARGIN
    if max(scan.reach.x, scan.reach.y) > 1 - REACH_MARGIN:
        return INFINITY
    scan.zero = to_local(address(other.pose), to_world(address(scanned.pose), Vec(0.5, 0.5)))
    scan.pair.a = rect_piece(address(scanned.pose), scanned.geometry.local_aabb)
    scan.pair.b = rect_piece(address(other.pose), other.geometry.local_aabb)
    scan.blocks = blocks_near(scanned, other, rect_aabb(scan.scanned.content))
    density = cast(cython.double, scan.scanned.count) / cast(cython.double, rect_area(scan.scanned.content))
    return cast(cython.double, rect_area(scan.blocks)) * (64 * density + 1)


def blocks_near(scanned: pointer[PosedShape], other: pointer[PosedShape], own: Aabb) -> PixelRect:
    """The blocks within both a box of the scanned mask and, with a pixel to spare, the box round the other's."""
    others = rect_aabb(other.geometry.bitmap.content)
    center = to_local(address(scanned.pose), to_world(address(other.pose), aabb_center(others)))
    half = rect_axes(address(scanned.pose), Aabb(center, center), address(other.pose), others).half_extent_in_a
    near = aabb_around(center, Vec(half.x / abs(scanned.pose.scale.x) + 1, half.y / abs(scanned.pose.scale.y) + 1))
    end = add(near.high, Vec(1, 1))  # the casts round down, and the range must include the pixel that holds `high`
    return PixelRect(
        cast(cython.int, clamped(near.low.x, own.low.x, own.high.x)) >> 3,
        cast(cython.int, clamped(near.low.y, own.low.y, own.high.y)) >> 3,
        (cast(cython.int, clamped(end.x, own.low.x, own.high.x)) + 7) >> 3,
        (cast(cython.int, clamped(end.y, own.low.y, own.high.y)) + 7) >> 3,
    )


def run_scan(scan: pointer[PixelScan]) -> cython.int:
    bit: cython.int
    for bit in range(64):
        scan.offsets[bit] = place_of(mul_add(scaled(scan.step_x, bit & 7), scan.step_y, bit >> 3))
    for column in range(scan.blocks.left, scan.blocks.right):
        words = word_at(scan.scanned, column, 0)
        top = mul_add(sub(scan.zero, scan.reach), scan.step_x, 8 * column)
        for row in range(scan.blocks.top, scan.blocks.bottom):
            alarms: uint64_t = alarms_in(scan, words[row], mul_add(top, scan.step_y, 8 * row)) if words[row] else 0
            while alarms:
                kind = pixel_kind(scan, 8 * column + (lowest_bit(alarms) & 7), 8 * row + (lowest_bit(alarms) >> 3))
                if kind != SEPARATED:
                    return kind
                alarms &= alarms - 1
    return SEPARATED


def alarms_in(scan: pointer[PixelScan], word: uint64_t, corner: Vec) -> uint64_t:
    """The pixels of a block whose windows may not be clear. `corner` is that of its first pixel's window."""
    other = scan.other
    middle = mul_add(corner, add(scan.step_x, scan.step_y), 3.5)
    beyond_x = abs(middle.x - other.width / 2.0) - other.width / 2.0
    beyond_y = abs(middle.y - other.height / 2.0) - other.height / 2.0
    beyond = max(beyond_x, beyond_y)
    if beyond > BLOCK_REACH + 3:
        return 0
    first: uint64_t = place_of(add(corner, Vec(PLACE_BIAS, PLACE_BIAS)))
    alarms: uint64_t = 0
    x: cython.int
    y: cython.int
    while word:
        bit = lowest_bit(word)
        word &= word - 1
        x, y = place_x(first + scan.offsets[bit]), place_y(first + scan.offsets[bit])
        if beyond > -BLOCK_REACH:
            if min(x, y) < -2 or x >= other.width or y >= other.height:
                continue
            x, y = x * (x > 0), y * (y > 0)
        if window_bits(other, x, y):
            alarms |= cast(uint64_t, 1) << bit
    return alarms


def pixel_kind(scan: pointer[PixelScan], x: cython.int, y: cython.int) -> cython.int:
    """Tests a scanned pixel against each solid pixel within its reach."""
    near = aabb_around(mul_add(mul_add(scan.zero, scan.step_x, x), scan.step_y, y), scan.reach)
    scan.pair.a.box = rect_aabb(PixelRect(x, y, x + 1, y + 1))
    column: cython.int
    row: cython.int
    for column in range(cast(cython.int, near.low.x), cast(cython.int, near.high.x) + 1):
        for row in range(cast(cython.int, near.low.y), cast(cython.int, near.high.y) + 1):
            if is_solid(scan.other, column, row):
                scan.pair.b.box = rect_aabb(PixelRect(column, row, column + 1, row + 1))
                if (kind := sure_kind_of(address(scan.pair))) != SEPARATED:
                    return kind
    return SEPARATED
