"""Painting with a mask under any pose, by looking up the centre of each pixel in it."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import lowest_bit
from cython.cimports.abut._kernel.base.tolerances import SEPARATED, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, aabb_half, inv_rotate, mul_add, scaled
from cython.cimports.abut._kernel.bitmap.layout import PixelRect, block_part, is_solid, rect_aabb, rect_area
from cython.cimports.abut._kernel.midphase.cover_choice import scales_are_moderate
from cython.cimports.abut._kernel.overlap.classify import point_kind
from cython.cimports.abut._kernel.overlap.disc_on_mask import MOST_READ_REACH, kind_around, pixel_at
from cython.cimports.abut._kernel.overlap.early_out import UNSURE
from cython.cimports.abut._kernel.overlap.pixel_scan import blocks_near
from cython.cimports.abut._kernel.region.edits import Edit, finish_strip, put_word, start_strip
from cython.cimports.abut._kernel.region.resample import Sampler
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, is_mask, relative_to, to_local, to_world
from cython.cimports.libc.stdint import uint64_t

# Scanning a brush's pieces costs about as much as looking up so many blocks, for each pixel of its width and height.
BLOCKS_PER_PIXEL = declare(cython.double, 6)


def resample_mask(edit: pointer[Edit], mask: pointer[PosedShape], brush: pointer[PosedShape]) -> bool:
    """False, with nothing painted, for any other brush, and for one whose pieces are few beside the area it covers."""
    if not (is_mask(brush) and scales_are_moderate(mask, brush)):
        return False
    sampler, size = sampler_for(mask, brush), aabb_half(rect_aabb(brush.geometry.bitmap.content))
    if cast(cython.double, rect_area(sampler.blocks)) > BLOCKS_PER_PIXEL * 2 * (size.x + size.y):
        return False
    frame = PixelRect(0, 0, edit.bitmap.width, edit.bitmap.height)
    painted: uint64_t = ~cast(uint64_t, 0) if edit.may_add else 0
    for column in range(sampler.blocks.left, sampler.blocks.right):
        strip = start_strip(edit.bitmap, column)
        for row in range(sampler.blocks.top, sampler.blocks.bottom):
            unpainted: uint64_t = (strip.words[row] ^ painted) & block_part(frame, column, row)
            put_word(address(strip), row, strip.words[row] ^ covered_bits(address(sampler), unpainted, column, row))
        finish_strip(edit, address(strip), column)
    return True


def sampler_for(mask: pointer[PosedShape], brush: pointer[PosedShape]) -> Sampler:
    sampler = declare(Sampler)
    sampler.mask, sampler.brush = relative_to(mask, mask.pose.position), relative_to(brush, mask.pose.position)
    sampler.blocks = blocks_near(address(sampler.mask), address(sampler.brush), mask.geometry.local_aabb)
    rotation, scale = inv_rotate(mask.pose.rotation, brush.pose.rotation), brush.pose.scale
    sampler.zero = to_local(address(sampler.brush.pose), to_world(address(sampler.mask.pose), Vec(0.5, 0.5)))
    sampler.step_x = scaled(Vec(rotation.x / scale.x, rotation.y / scale.y), mask.pose.scale.x)
    sampler.step_y = scaled(Vec(-rotation.y / scale.x, rotation.x / scale.y), mask.pose.scale.y)
    sampler.margin = Vec(2 * TOLERANCE / abs(scale.x) + 1e-9, 2 * TOLERANCE / abs(scale.y) + 1e-9)
    return sampler


def covered_bits(sampler: pointer[Sampler], wanted: uint64_t, column: cython.int, row: cython.int) -> uint64_t:
    """Of some pixels of a block, those whose centres the brush contains."""
    bitmap, step_x, step_y = sampler.brush.geometry.bitmap, sampler.step_x, sampler.step_y
    first = mul_add(mul_add(sampler.zero, step_x, 8 * column), step_y, 8 * row)
    reach = Vec(3.5 * (abs(step_x.x) + abs(step_y.x)) + 0.5, 3.5 * (abs(step_x.y) + abs(step_y.y)) + 0.5)
    if wanted and max(reach.x, reach.y) <= MOST_READ_REACH:
        kind = kind_around(bitmap, mul_add(mul_add(first, step_x, 3.5), step_y, 3.5), reach)
        if kind != UNSURE:
            return 0 if kind == SEPARATED else wanted
    covered: uint64_t = 0
    margin = sampler.margin
    while wanted:
        bit = lowest_bit(wanted)
        wanted &= wanted - 1
        place = mul_add(mul_add(first, step_x, bit & 7), step_y, bit >> 3)
        x, y = pixel_at(place.x), pixel_at(place.y)
        contained: cython.bint = is_solid(bitmap, x, y)
        on_edge: cython.bint = is_near_whole(place.x - x, margin.x) | is_near_whole(place.y - y, margin.y)
        if on_edge and not contained:
            center = to_world(address(sampler.mask.pose), Vec(8 * column + (bit & 7) + 0.5, 8 * row + (bit >> 3) + 0.5))
            contained = point_kind(address(sampler.brush), center) != SEPARATED
        covered |= cast(uint64_t, contained) << bit
    return covered


def is_near_whole(share: float, margin: float) -> bool:
    return abs(abs(share - 0.5) - 0.5) <= margin
