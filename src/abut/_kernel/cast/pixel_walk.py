"""A ray's walk over a mask, eight columns at a time, to the first solid pixel that it comes near.

The grid is mirrored and transposed so that the ray heads along the rows. The walk covers a band a little wider than
TOLERANCE, so if it finds nothing the ray misses. If the ray plainly crosses one side of the pixel that it finds, that
is the hit. Anything else is left to the general cast. It reads only the words and the pyramid, which edits keep true.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import highest_bit, lowest_bit
from cython.cimports.abut._kernel.base.vec import Path, Vec, clamped
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.pixel_walk import (
    FRACTION_BITS,
    LONGEST_SHARED,
    LOWEST_SKIPPED_LEVEL,
    MIRROR,
    SLOPE_RANGES,
    UNKNOWN,
    WORD_STRETCH,
    Pixel,
    PixelBand,
    PixelWalk,
    Reflection,
    Rows,
    WordGrid,
    has_node_at,
    in_mask,
    is_solid_at,
    is_solid_within,
    rows_between,
    solid_places,
    word_in,
)
from cython.cimports.abut._kernel.cast.ray_target import RayTarget, along_axes, cross_side, heading_in
from cython.cimports.libc.stdint import int64_t, uint64_t


def walk_pixels(target: pointer[RayTarget], path: pointer[Path], limit: float, hit: pointer[CastHit]) -> bool:
    """The shortcut for a mask. It may miss what lies past `limit`."""
    heading, walk, band = heading_in(target, path), address(target.walk), address(target.walk.band)
    rate = Vec(heading.x * walk.density.x, heading.y * walk.density.y)
    is_steep: cython.bint = abs(rate.y) > abs(rate.x)
    octant: cython.int = is_steep + 2 * (rate.x < 0) + 4 * (rate.y < 0)
    if octant != walk.octant:
        reflect_grid(walk, octant)
    speed: float = max(abs(rate.x), abs(rate.y))
    slope: float = min(abs(rate.x), abs(rate.y)) / speed
    if not lay_band(walk, slope, limit * speed):
        return True
    skip_shared_way(walk, slope)
    found = declare(Pixel)
    if not first_pixel(band, address(found)):
        return True
    through_left: cython.bint = slope * (found.column - walk.start.x) > found.row - walk.start.y
    if not enters_plainly(walk, slope, found, through_left):
        return False
    pixel = in_mask(band, found.column, found.row)
    side = along_axes(target, pixel.column + (rate.x < 0), pixel.row + (rate.y < 0))
    if through_left != is_steep:
        return cross_side(target, path, True, side.x, heading.x, hit)
    return cross_side(target, path, False, side.y, heading.y, hit)


def reflect_grid(walk: pointer[PixelWalk], octant: cython.int) -> None:
    """The bits of an octant say whether its rays are steep, go toward -x, and go toward -y."""
    start, area = walk.start_in_mask, walk.band.bitmap.content
    across: cython.int = MIRROR if octant & 2 else 0
    down: cython.int = MIRROR if octant & 4 else 0
    if across:
        start.x, area.left, area.right = MIRROR + 1 - start.x, MIRROR + 1 - area.right, MIRROR + 1 - area.left
    if down:
        start.y, area.top, area.bottom = MIRROR + 1 - start.y, MIRROR + 1 - area.bottom, MIRROR + 1 - area.top
    if octant & 1:
        start, area = Vec(start.y, start.x), PixelRect(area.top, area.left, area.bottom, area.right)
        across, down = down, across
    walk.octant, walk.start, walk.content, walk.slope_range = octant, start, area, UNKNOWN
    walk.band.reflection = Reflection(octant & 1 != 0, across, down)
    walk.band.words = reflected_words(walk.band.bitmap, walk.band.reflection)
    walk.band.first.row = cast(cython.int, clamped(start.y - 3 * walk.margin, area.top, area.bottom))
    walk.band.last.row = area.bottom - 1
    walk.band.thickness = in_fixed_point(6 * walk.margin)


def reflected_words(bitmap: pointer[Bitmap], reflection: Reflection) -> WordGrid:
    along: cython.Py_ssize_t = 1 if reflection.transposed else bitmap.rows
    across: cython.Py_ssize_t = bitmap.rows if reflection.transposed else 1
    origin: cython.Py_ssize_t = (reflection.column_mirror >> 3) * along + (reflection.row_mirror >> 3) * across
    return WordGrid(
        bitmap.words,
        origin,
        -along if reflection.column_mirror else along,
        -across if reflection.row_mirror else across,
    )


def in_fixed_point(pixels: float) -> int64_t:
    return cast(int64_t, pixels * (cast(int64_t, 1) << FRACTION_BITS))


def lay_band(walk: pointer[PixelWalk], slope: float, reach: float) -> bool:
    """Fits the band to a ray that goes `reach` columns. False if it meets none of the mask's content."""
    band, content, start = address(walk.band), address(walk.content), walk.start
    left: float = max(start.x - walk.margin, content.left)
    right: float = start.x + reach + walk.margin
    above: float = content.top - 2 * walk.margin - start.y
    if above > 0:
        left = max(left, start.x + above / slope)
    if not (left <= right and left < content.right and band.first.row <= band.last.row):
        return False
    column = cast(cython.int, left)
    top: float = start.y + slope * (column - start.x) - 3 * walk.margin
    if top >= content.bottom:
        return False
    band.first.column, band.last.column = column, cast(cython.int, min(right, content.right - 1))
    band.slope = in_fixed_point(slope)
    band.top = in_fixed_point(top) - column * band.slope
    return True


def skip_shared_way(walk: pointer[PixelWalk], slope: float) -> None:
    """Once rays come several to a range of slopes, finds how far those in a range are all clear. It only saves time."""
    slope_range = cast(cython.int, slope * SLOPE_RANGES)
    is_dense: cython.bint = walk.rays_in_range > 1
    if slope_range != walk.slope_range:
        walk.slope_range, walk.rays_in_range, walk.clear_until = slope_range, 0, UNKNOWN
    walk.rays_in_range += 1
    if walk.clear_until == UNKNOWN and (is_dense or walk.rays_in_range > 1):
        walk.clear_until = end_of_clear_wedge(walk)
    walk.band.first.column = max(walk.band.first.column, walk.clear_until)


def end_of_clear_wedge(walk: pointer[PixelWalk]) -> cython.int:
    """The first strip with a word that is not clear, in a wedge that holds the bands of a whole range of slopes."""
    band, start = address(walk.band), walk.start
    strip: cython.int = cast(cython.int, max(start.x - walk.margin, walk.content.left)) & ~7
    stop: cython.int = min(strip + LONGEST_SHARED, band.last.column)
    low, high = walk.slope_range / (1.0 * SLOPE_RANGES), (walk.slope_range + 1.0) / SLOPE_RANGES
    # A height that is clamped here stays outside the content for as far as the wedge goes.
    top = in_fixed_point(clamped(start.y + low * (strip - start.x) - 5 * walk.margin, -MIRROR, 2 * MIRROR))
    bottom = in_fixed_point(clamped(start.y + high * (strip - start.x) + 5 * walk.margin, -MIRROR, 2 * MIRROR))
    top_rise, bottom_rise = in_fixed_point(8 * low), in_fixed_point(8 * high)
    while strip < stop:
        bottom += bottom_rise
        row: cython.int = max(cast(cython.int, top >> FRACTION_BITS), band.first.row) & ~7
        last_row: cython.int = min(cast(cython.int, bottom >> FRACTION_BITS), band.last.row)
        words: uint64_t = 0
        while row <= last_row:
            words |= word_in(band, strip, row)
            row += 8
        if words:
            break
        strip, top = strip + 8, top + top_rise
    return strip


def first_pixel(band: pointer[PixelBand], found: pointer[Pixel]) -> bool:
    """Finds the band's first solid pixel, by column and then by row."""
    strip: cython.int = band.first.column & ~7
    while strip <= band.last.column:
        stop: cython.int = min(strip + WORD_STRETCH, band.last.column + 1)
        strip = skip_clear_words(band, strip, stop)
        if strip >= stop:
            strip = skip_clear_nodes(band, strip)
            continue
        rows = rows_between(band, strip, strip + 8)
        if rows.first > rows.last:
            return False
        if search_strip(band, strip, rows, found):
            return True
        strip += 8
    return False


def skip_clear_words(band: pointer[PixelBand], strip: cython.int, stop: cython.int) -> cython.int:
    """Passes each strip of eight columns that meets only one word or two, both clear. This is the innermost loop."""
    words, along, across = band.words.items, band.words.along, band.words.across
    index: cython.Py_ssize_t = band.words.origin + (strip >> 3) * along
    rise, thickness = 8 * band.slope, band.thickness
    highest, lowest = cast(int64_t, band.first.row >> 3), cast(int64_t, band.last.row >> 3)
    top: int64_t = band.top + strip * band.slope
    while strip < stop:
        first: int64_t = max(top >> (FRACTION_BITS + 3), highest)
        top += rise
        last: int64_t = min((top + thickness) >> (FRACTION_BITS + 3), lowest)
        if cast(uint64_t, last - first) > 1 or words[index + first * across] | words[index + last * across]:
            break
        strip, index = strip + 8, index + along
    return strip


def search_strip(band: pointer[PixelBand], strip: cython.int, rows: Rows, found: pointer[Pixel]) -> bool:
    """Looks only in the columns that have a pixel in some of the strip's rows."""
    places: cython.uint = 0
    row: cython.int = rows.first
    while row <= rows.last:
        places |= solid_places(band, word_in(band, strip, row), row, min(row | 7, rows.last))
        row = (row | 7) + 1
    mirror: cython.int = band.reflection.column_mirror & 7
    while places:
        place: cython.int = highest_bit(places) if mirror else lowest_bit(places)
        places ^= 1 << place
        column: cython.int = strip + (place ^ mirror)
        if band.first.column <= column <= band.last.column:
            met = rows_between(band, column, column + 1)
            for row in range(met.first, met.last + 1):
                if is_solid_within(band, column, row):
                    found[0] = Pixel(column, row)
                    return True
    return False


def skip_clear_nodes(band: pointer[PixelBand], column: cython.int) -> cython.int:
    """The first column, from this one on, at which the band meets a node with pixels. It climbs as it goes."""
    level: cython.int = min(LOWEST_SKIPPED_LEVEL, band.bitmap.top_level)
    while column <= band.last.column:
        size: cython.int = 8 << level
        stop: cython.int = (column | (size - 1)) + 1
        rows = rows_between(band, column, stop)
        row: cython.int = rows.first
        while row <= rows.last and not has_node_at(band, level, column, row):
            row = (row | (size - 1)) + 1
        if row > rows.last:
            column = stop
            level += level < band.bitmap.top_level and stop & size == 0
        elif level > LOWEST_SKIPPED_LEVEL:
            level -= 1
        else:
            break
    return column


def enters_plainly(walk: pointer[PixelWalk], slope: float, pixel: Pixel, through_left: cython.bint) -> bool:
    """Whether a ray enters its band's first pixel clear of the corners. Every other is then met later."""
    margin: float = 3 * walk.margin
    ahead = Vec(pixel.column - walk.start.x, pixel.row - walk.start.y)
    down_side: float = slope * ahead.x - ahead.y  # where the line passes the pixel's left side, from its top
    if through_left:
        return min(ahead.x, down_side) > margin and (down_side < 1 - margin or wall_goes_on(address(walk.band), pixel))
    return min(ahead.y, -down_side, down_side + slope) > margin


def wall_goes_on(band: pointer[PixelBand], pixel: Pixel) -> bool:
    """Whether the left side of a pixel is flush with that of the next row, so that their corner is only a seam."""
    return is_solid_at(band, pixel.column, pixel.row + 1) and not is_solid_at(band, pixel.column - 1, pixel.row + 1)
