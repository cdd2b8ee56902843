"""Erasing and filling the pixels whose centres a brush contains.

The runs are all found before any is painted, since the brush may use the same mask.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.blocks import Area, Grid, area_union, is_empty
from cython.cimports.abut._kernel.bounds import gap_bound
from cython.cimports.abut._kernel.buffer import Buffer, buffer_append
from cython.cimports.abut._kernel.descent import Descent, descend, start_meeting
from cython.cimports.abut._kernel.figure import BOX, Figure, Geometry, plain_figure
from cython.cimports.abut._kernel.grid import paint_run, refresh_pyramid
from cython.cimports.abut._kernel.piece import Piece, PiecePair, support
from cython.cimports.abut._kernel.span import span_within
from cython.cimports.abut._kernel.tolerances import TOLERANCE
from cython.cimports.abut._kernel.vec import Rect, Vec, clamped, negated, perpendicular, scaled
from cython.cimports.libc.math import ceil


def find_runs(mask: pointer[Figure], brush: pointer[Figure], runs: pointer[Buffer]) -> None:
    """Lists an `Area` one pixel high for each row that each piece of the brush covers."""
    geometry = declare(Geometry)
    frame = plain_figure(address(geometry), BOX, mask.geometry.core, mask.pose.position)
    frame.pose = mask.pose
    descent = declare(Descent)
    start_meeting(address(descent), address(frame), brush, gap_bound, note_runs, runs, TOLERANCE)
    descend(address(descent))


def note_runs(descent: pointer[Descent], pair: pointer[PiecePair]) -> bool:
    runs = cast(pointer[Buffer], descent.query)
    pose = pair.a.pose
    brush = address(pair.b)
    width = cast(cython.int, pair.a.box.high.x)
    height = cast(cython.int, pair.a.box.high.y)
    across = scaled(pose.turn, 1 if pose.scale.x > 0 else -1)
    down = scaled(perpendicular(pose.turn), 1 if pose.scale.y > 0 else -1)
    top = pose.origin.y - (support(brush, negated(down)) + 2 * TOLERANCE) / abs(pose.scale.y)
    bottom = pose.origin.y + (support(brush, down) + 2 * TOLERANCE) / abs(pose.scale.y)
    for y in range(centers_before(top, height), centers_before(bottom + 1, height)):
        row_start = Vec(0, y + 0.5)
        scanner = Piece(pose, NULL, Rect(row_start, row_start), 1, 0)
        span = span_within(address(scanner), brush, across, TOLERANCE)
        left = centers_before(span.enter / abs(pose.scale.x), width)
        run = Area(left, y, centers_before(span.leave / abs(pose.scale.x), width), y + 1)
        if not is_empty(run):
            buffer_append(runs, address(run), sizeof(Area))
    return runs.failed


def centers_before(coordinate: float, size: cython.int) -> cython.int:
    return cast(cython.int, ceil(clamped(coordinate - 0.5, 0, size)))


def paint_runs(grid: pointer[Grid], runs: pointer[Buffer], solid: bint) -> Area:
    """Gives the box round what changed. The pyramid is refreshed band by band, so a long thin stroke stays cheap."""
    changed = stale = Area(0, 0, 0, 0)
    for index in range(runs.count):
        painted = paint_run(grid, cast(pointer[Area], runs.items)[index], solid)
        if is_empty(painted):
            continue
        if painted.top >> 4 != stale.top >> 4 or painted.left > stale.right + 64 or painted.right < stale.left - 64:
            refresh_pyramid(grid, stale)
            stale = painted
        stale = area_union(stale, painted)
        changed = area_union(changed, painted)
    refresh_pyramid(grid, stale)
    return changed
