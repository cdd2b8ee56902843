"""Erasing and filling the pixels whose centres a brush contains, by scan conversion of its convex pieces."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, cross, dot, negated, perpendicular, scaled, sub
from cython.cimports.abut._kernel.bitmap.bitmap import paint_run
from cython.cimports.abut._kernel.bitmap.layout import PixelRect, is_empty
from cython.cimports.abut._kernel.convex.convex_cast import cast_interval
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
    widen_change,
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
from cython.cimports.abut._kernel.shape.piece import Piece, PiecePair, corner, support, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    Geometry,
    PosedShape,
    is_convex,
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
    edit = start_edit(mask.geometry.bitmap, solid)
    if is_convex(brush):
        paint_convex(address(edit), mask, brush)
    elif not (
        stamp_mask(address(edit), mask, brush)
        or resample_mask(address(edit), mask, brush)
        or paint_pieces(address(edit), mask, brush)
    ):
        return False
    changed[0] = finish_edit(address(edit))
    return True


def start_scan(mask: pointer[PosedShape], brush: pointer[Piece]) -> Scan:
    """The mask stands at (0, 0)."""
    pose = mask.pose
    width = cast(cython.int, mask.geometry.local_aabb.high.x)
    height = cast(cython.int, mask.geometry.local_aabb.high.y)
    across = scaled(pose.rotation, 1 if pose.scale.x > 0 else -1)
    down = scaled(perpendicular(pose.rotation), 1 if pose.scale.y > 0 else -1)
    top = pose.origin.y - (support(brush, negated(down)) + 2 * TOLERANCE) / abs(pose.scale.y)
    bottom = pose.origin.y + (support(brush, down) + 2 * TOLERANCE) / abs(pose.scale.y)
    first_row = rounded_up(place_among_centers(top, height))
    return Scan(pose, brush, across, width, first_row, rounded_up(place_among_centers(bottom + 1, height)))


def scan_rows(scan: pointer[Scan], top: cython.int, count: cython.int, left: cython.p_int, right: cython.p_int) -> None:
    """Casts a point along the middle of each of up to BATCH_ROWS rows, and writes the span that is on the piece.

    Each step is a loop of its own with no branch, which the compiler turns into vectors.
    """
    crossings = declare(Crossings)
    if scan.brush.count == 1:
        cross_disc(scan, top, count, address(crossings))
    else:
        for index in range(count):
            row_start = Vec(0, top + index + 0.5)
            point = Piece(scan.pose, NULL, Aabb(row_start, row_start), 1, False, 0)
            interval = cast_interval(address(point), scan.brush, scan.across, TOLERANCE)
            crossings.enter[index], crossings.leave[index] = interval.enter, interval.leave
    to_columns(scan, address(crossings.enter[0]), count, left)
    to_columns(scan, address(crossings.leave[0]), count, right)


def cross_disc(scan: pointer[Scan], top: cython.int, count: cython.int, crossings: pointer[Crossings]) -> None:
    """The arithmetic of `cast_interval`, for a point and a disc."""
    pose, across = scan.pose, scan.across
    center = corner(scan.brush, 0)
    radius = scan.brush.radius + TOLERANCE
    first_y = top + 0.5
    for index in range(count):
        offset = sub(center, to_world(address(pose), Vec(0, first_y + index)))
        miss = abs(cross(across, offset))
        squared = (radius - miss) * (radius + miss)
        half_chord = sqrt((squared + abs(squared)) * 0.5)
        middle = dot(offset, across)
        crossings.enter[index], crossings.leave[index] = middle - half_chord, middle + half_chord


def to_columns(scan: pointer[Scan], distances: cython.p_double, count: cython.int, columns: cython.p_int) -> None:
    """For each distance along a row, the number of pixel centres before it. The distances are overwritten."""
    pixel_width, width = abs(scan.pose.scale.x), scan.width
    if pixel_width != 1:
        for index in range(count):
            distances[index] /= pixel_width
    for index in range(count):
        distances[index] = place_among_centers(distances[index], width)
    for index in range(count):
        columns[index] = rounded_up(distances[index])


def paint_convex(edit: pointer[Edit], mask: pointer[PosedShape], brush: pointer[PosedShape]) -> None:
    seen_mask, seen_brush = relative_to(mask, mask.pose.position), relative_to(brush, mask.pose.position)
    piece = whole_piece(address(seen_brush))
    scan = start_scan(address(seen_mask), address(piece))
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
    if not are_parallel_masks(mask, brush) or brush.geometry.bitmap == edit.bitmap:
        return False
    offset = pixel_offset(mask, brush)
    whole = Vec(ceil(offset.x - 0.5), ceil(offset.y - 0.5))
    margin = stretched(address(mask.pose), Vec(0.5 - abs(offset.x - whole.x), 0.5 - abs(offset.y - whole.y)))
    if min(abs(margin.x), abs(margin.y)) < 2 * TOLERANCE:
        return False
    stamp(edit, brush.geometry.bitmap, cast(cython.int, whole.x), cast(cython.int, whole.y), False)
    return True


def paint_pieces(edit: pointer[Edit], mask: pointer[PosedShape], brush: pointer[PosedShape]) -> bool:
    """The runs are all found before any is painted, since the brush may use the same mask."""
    geometry = declare(Geometry)
    frame = plain_shape(address(geometry), BOX, mask.geometry.local_aabb, mask.pose.position)
    frame.pose = mask.pose
    runs = declare(Buffer)
    buffer_open(address(runs))
    traversal = declare(Traversal)
    start_overlap_traversal(address(traversal), address(frame), brush, gap_bound, visit_runs, address(runs), TOLERANCE)
    traverse(address(traversal))
    if not runs.failed:
        for index in range(runs.count):
            painted = paint_run(edit.bitmap, cast(pointer[PixelRect], runs.items)[index], edit.may_add)
            if not is_empty(painted):
                widen_change(edit, painted)
    buffer_close(address(runs))
    return not runs.failed


def visit_runs(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    """Lists a `PixelRect` one pixel high for each row that a piece of the brush covers."""
    runs = cast(pointer[Buffer], traversal.query)
    scan = start_scan(address(traversal.a), address(pair.b))
    spans = declare(Spans)
    top: cython.int = scan.top
    while top < scan.bottom:
        count: cython.int = min(scan.bottom - top, BATCH_ROWS)
        scan_rows(address(scan), top, count, address(spans.left[0]), address(spans.right[0]))
        for index in range(count):
            run = PixelRect(spans.left[index], top + index, spans.right[index], top + index + 1)
            if not is_empty(run):
                buffer_append(runs, address(run), sizeof(PixelRect))
        top += count
    return runs.failed
