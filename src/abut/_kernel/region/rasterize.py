"""Erasing and filling the pixels whose centres a brush contains, by scan conversion of its convex pieces."""

from __future__ import annotations

import cython
from cython import address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, add, dot, negated, perpendicular, scaled, sub
from cython.cimports.abut._kernel.bitmap.bitmap import bitmap_close, bitmap_copy
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_overlap_traversal, traverse
from cython.cimports.abut._kernel.region.edits import (
    Edit,
    finish_edit,
    finish_strip,
    put_word,
    stamp,
    start_edit,
    start_strip,
)
from cython.cimports.abut._kernel.region.parallel_masks import are_parallel_masks, pixel_offset
from cython.cimports.abut._kernel.region.rasterize import (
    BATCH_ROWS,
    BandReach,
    BandReaches,
    Crossings,
    Scan,
    Spans,
    bits_before,
    place_among_centers,
    rounded_up,
)
from cython.cimports.abut._kernel.region.resample import resample_mask
from cython.cimports.abut._kernel.shape.piece import (
    Piece,
    PiecePair,
    corner,
    edge_direction,
    next_corner,
    support,
    whole_piece,
)
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    Geometry,
    PosedShape,
    is_convex,
    is_mask,
    plain_shape,
    relative_to,
    stretched,
    to_world,
)
from cython.cimports.libc.math import ceil, sqrt
from cython.cimports.libc.stdint import uint64_t


def paint_brush(
    mask: pointer[PosedShape], brush: pointer[PosedShape], solid: bint, changed: pointer[PixelRect]
) -> bool:
    """False if memory ran out, and then nothing has changed."""
    if is_mask(brush) and brush.geometry.bitmap == mask.geometry.bitmap:
        return paint_with_copy(mask, brush, solid, changed)
    edit = start_edit(mask.geometry.bitmap, solid)
    if is_convex(brush):
        seen_brush = relative_to(brush, mask.pose.position)
        piece, seen_mask = whole_piece(address(seen_brush)), relative_to(mask, mask.pose.position)
        paint_piece(address(edit), address(seen_mask), address(piece))
    elif not (stamp_mask(address(edit), mask, brush) or resample_mask(address(edit), mask, brush)):
        paint_pieces(address(edit), mask, brush)
    changed[0] = finish_edit(address(edit))
    return True


def paint_with_copy(
    mask: pointer[PosedShape], brush: pointer[PosedShape], solid: bint, changed: pointer[PixelRect]
) -> bool:
    """For a brush whose pixels are those that it changes."""
    bitmap, geometry, copy = declare(Bitmap), brush.geometry[0], brush[0]
    geometry.bitmap, copy.geometry = address(bitmap), address(geometry)
    is_painted: bint = bitmap_copy(address(bitmap), mask.geometry.bitmap) and paint_brush(
        mask, address(copy), solid, changed
    )
    bitmap_close(address(bitmap))
    return is_painted


def start_scan(mask: pointer[PosedShape], brush: pointer[Piece]) -> Scan:
    """The mask stands at (0, 0)."""
    pose, size = address(mask.pose), mask.geometry.local_aabb.high
    across = scaled(pose.rotation, 1 if pose.scale.x > 0 else -1)
    down = scaled(perpendicular(pose.rotation), 1 if pose.scale.y > 0 else -1)
    pixel = Vec(abs(pose.scale.x), abs(pose.scale.y))
    top = pose.origin.y - (support(brush, negated(down)) + 2 * TOLERANCE) / pixel.y
    bottom = pose.origin.y + (support(brush, down) + 2 * TOLERANCE) / pixel.y
    first_row, stop = rounded_up(place_among_centers(top, size.y)), rounded_up(place_among_centers(bottom + 1, size.y))
    return Scan(brush, to_world(pose, Vec(0, 0)), across, down, pixel, cast(cython.int, size.x), first_row, stop)


def in_scan(scan: pointer[Scan], vector: Vec) -> Vec:
    return Vec(dot(vector, scan.across), dot(vector, scan.down))


def scan_rows(scan: pointer[Scan], top: cython.int, count: cython.int, left: cython.p_int, right: cython.p_int) -> None:
    """Writes the span of each of up to BATCH_ROWS rows whose centres are within TOLERANCE of the piece.

    The outline of that is a circle at each corner, and a pushed-out copy of each side. Each of those widens the rows
    that cross it, in a loop with no branch, which the compiler turns into vectors.
    """
    crossings, piece, growth = declare(Crossings), scan.brush, scan.brush.radius + TOLERANCE
    crossings.top, crossings.bottom = top, top + count
    for row in range(count):
        crossings.enter[row], crossings.leave[row] = INFINITY, -INFINITY
    start = in_scan(scan, sub(corner(piece, 0), scan.corner))
    for index in range(piece.count):
        cross_circle(scan, start, growth, address(crossings))
        if piece.count > 1:
            end = in_scan(scan, sub(corner(piece, next_corner(piece, index)), scan.corner))
            outward = in_scan(scan, scaled(perpendicular(edge_direction(piece, index)), -growth))
            cross_edge(scan, add(start, outward), add(end, outward), address(crossings))
            start = end
    to_columns(scan, address(crossings.enter[0]), count, left)
    to_columns(scan, address(crossings.leave[0]), count, right)


def row_from(scan: pointer[Scan], height: float, crossings: pointer[Crossings]) -> cython.int:
    """The first row of the batch whose centre is not above a height, or else its end."""
    return max(rounded_up(place_among_centers(height / scan.pixel.y, crossings.bottom)), crossings.top)


def cross_circle(scan: pointer[Scan], center: Vec, radius: float, crossings: pointer[Crossings]) -> None:
    first, stop = row_from(scan, center.y - radius, crossings), row_from(scan, center.y + radius, crossings)
    enter, leave = address(crossings.enter[first - crossings.top]), address(crossings.leave[first - crossings.top])
    pixel_height = scan.pixel.y
    index: cython.int
    for index in range(stop - first):
        miss = abs((first + index + 0.5) * pixel_height - center.y)
        squared = (radius - miss) * (radius + miss)
        half_chord = sqrt((squared + abs(squared)) * 0.5)
        enter[index], leave[index] = min(enter[index], center.x - half_chord), max(leave[index], center.x + half_chord)


def cross_edge(scan: pointer[Scan], start: Vec, end: Vec, crossings: pointer[Crossings]) -> None:
    first, stop = row_from(scan, min(start.y, end.y), crossings), row_from(scan, max(start.y, end.y), crossings)
    if first == stop:
        return
    enter, leave = address(crossings.enter[first - crossings.top]), address(crossings.leave[first - crossings.top])
    pixel_height, slope = scan.pixel.y, (end.x - start.x) / (end.y - start.y)
    least, most = min(start.x, end.x), max(start.x, end.x)  # rounding could take a nearly level edge far past its ends
    index: cython.int
    for index in range(stop - first):
        place = min(max(start.x + ((first + index + 0.5) * pixel_height - start.y) * slope, least), most)
        enter[index], leave[index] = min(enter[index], place), max(leave[index], place)


def to_columns(scan: pointer[Scan], distances: cython.p_double, count: cython.int, columns: cython.p_int) -> None:
    """For each distance along a row, the number of pixel centres before it. The distances are overwritten."""
    pixel_width, width = scan.pixel.x, scan.width
    if pixel_width != 1:
        for index in range(count):
            distances[index] /= pixel_width
    for index in range(count):
        distances[index] = place_among_centers(distances[index], width)
    for index in range(count):
        columns[index] = rounded_up(distances[index])


def paint_piece(edit: pointer[Edit], mask: pointer[PosedShape], piece: pointer[Piece]) -> None:
    """The mask stands at (0, 0)."""
    scan = start_scan(mask, piece)
    spans = declare(Spans)
    top: cython.int = scan.top
    index: cython.int
    while top < scan.bottom:
        skipped: cython.int = top & 7
        stop: cython.int = min(scan.bottom - top + skipped, BATCH_ROWS)
        for index in range(8):  # the rows of the first and the last block that lie beyond the piece
            spans.left[index] = spans.left[((stop - 1) & ~7) + index] = scan.width
            spans.right[index] = spans.right[((stop - 1) & ~7) + index] = 0
        scan_rows(address(scan), top, stop - skipped, address(spans.left[skipped]), address(spans.right[skipped]))
        paint_spans(edit, address(spans), top >> 3, (stop + 7) >> 3)
        top += stop - skipped


def paint_spans(edit: pointer[Edit], spans: pointer[Spans], first_row: cython.int, rows: cython.int) -> None:
    """Goes down each column of blocks. Only a block that the piece's edge crosses is built row by row."""
    bands = declare(BandReaches)
    left: cython.int = edit.bitmap.width
    right: cython.int = 0
    for row in range(rows):
        bands.items[row] = band_reach(address(spans.left[8 * row]), address(spans.right[8 * row]))
        left, right = min(left, bands.items[row].any_left), max(right, bands.items[row].any_right)
    painted: uint64_t = ~cast(uint64_t, 0) if edit.may_add else 0
    column: cython.int
    for column in range(left >> 3, (right + 7) >> 3):
        x: cython.int = 8 * column
        strip = start_strip(edit.bitmap, column)
        for row in range(rows):
            band, word = address(bands.items[row]), strip.words[first_row + row]
            if word == painted or x >= band.any_right or x + 8 <= band.any_left:
                continue
            covered: uint64_t = ~cast(uint64_t, 0)
            if band.all_right < x + 8:
                covered = bits_before(address(spans.right[8 * row]), x)
            if band.all_left > x:
                covered &= ~bits_before(address(spans.left[8 * row]), x)
            put_word(address(strip), first_row + row, word ^ ((word ^ painted) & covered))
        finish_strip(edit, address(strip), column)


def band_reach(left: cython.p_int, right: cython.p_int) -> BandReach:
    reach = BandReach(left[0], right[0], left[0], right[0])
    y: cython.int
    for y in range(1, 8):
        reach.any_left, reach.any_right = min(reach.any_left, left[y]), max(reach.any_right, right[y])
        reach.all_left, reach.all_right = max(reach.all_left, left[y]), min(reach.all_right, right[y])
    return reach


def stamp_mask(edit: pointer[Edit], mask: pointer[PosedShape], brush: pointer[PosedShape]) -> bool:
    """Paints with another, parallel mask, if each pixel centre is well inside one of its pixels. Otherwise False."""
    if not are_parallel_masks(mask, brush):
        return False
    offset = pixel_offset(mask, brush)
    whole = Vec(ceil(offset.x - 0.5), ceil(offset.y - 0.5))
    margin = stretched(address(mask.pose), Vec(0.5 - abs(offset.x - whole.x), 0.5 - abs(offset.y - whole.y)))
    if min(abs(margin.x), abs(margin.y)) < 2 * TOLERANCE:
        return False
    stamp(edit, brush.geometry.bitmap, cast(cython.int, whole.x), cast(cython.int, whole.y), False)
    return True


def paint_pieces(edit: pointer[Edit], mask: pointer[PosedShape], brush: pointer[PosedShape]) -> None:
    geometry = declare(Geometry)
    frame = plain_shape(address(geometry), BOX, mask.geometry.local_aabb, mask.pose.position)
    frame.pose = mask.pose
    traversal = declare(Traversal)
    start_overlap_traversal(address(traversal), address(frame), brush, gap_bound, visit_painting, edit, TOLERANCE)
    traverse(address(traversal))


def visit_painting(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    paint_piece(cast(pointer[Edit], traversal.query), address(traversal.a), address(pair.b))
    return False
