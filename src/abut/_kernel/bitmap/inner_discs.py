"""Eight discs inside a sprite, which between them fill most of it. They only save time, and show in no answer.

They are measured once a mask has been asked for them often enough to repay that, and an edit forgets them. The thread
that moves the state to MEASURING_DISCS owns them until it moves it on, and the others do without meanwhile.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.atomic import shared_load, shared_replace, shared_store
from cython.cimports.abut._kernel.base.simd import spread_bits
from cython.cimports.abut._kernel.bitmap.inner_discs import (
    DISC_SAMPLES,
    DISCS_KNOWN,
    MAX_DISC_MASK_SIDE,
    MEASURING_DISCS,
    Clearances,
    StripRuns,
)
from cython.cimports.abut._kernel.bitmap.layout import DISC_UNITS, INNER_DISCS, Bitmap, byte_at, row_flags
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import int16_t, uint8_t, uint64_t

# In pixels, off each radius. It covers the rounding of a test in single precision, and leaves a depth that is sure.
DISC_INSET = declare(cython.double, 0.05)


def ask_for_discs(bitmap: pointer[Bitmap]) -> bool:
    """True if it has now measured them. A mask whose samples are all clear has none."""
    state = shared_load(address(bitmap.disc_state))
    if state >= MEASURING_DISCS or max(bitmap.width, bitmap.height) > MAX_DISC_MASK_SIDE:
        return False
    if not shared_replace(address(bitmap.disc_state), state, state + 1) or state + 1 < MEASURING_DISCS:
        return False
    clearances = declare(Clearances)
    measure_clearances(bitmap, address(clearances))
    if not choose_discs(bitmap, address(clearances)):
        return False
    shared_store(address(bitmap.disc_state), DISCS_KNOWN)
    return True


def measure_clearances(bitmap: pointer[Bitmap], clearances: pointer[Clearances]) -> None:
    """The exact distance transform, at the samples alone. The distances are squared until the end."""
    step = clearances.step = cast(cython.int, max(bitmap.width, bitmap.height) // (DISC_SAMPLES + 1) + 1)
    row: cython.int
    column: cython.int
    for column in range(DISC_SAMPLES):
        place: cython.double = column * step + step // 2 + 0.5
        clearances.places.values[column] = cast(cython.float, place)
        to_frame = cast(cython.float, max(min(place, bitmap.width - place), 0.0))
        for row in range(DISC_SAMPLES):
            clearances.rows[row].values[column] = to_frame * to_frame
            if row * step + step // 2 >= bitmap.height:
                clearances.rows[row].values[column] = 0
    for column in range(bitmap.columns):
        take_in_strip(bitmap, column, clearances)
    for row in range(DISC_SAMPLES):
        for column in range(DISC_SAMPLES):
            clearances.rows[row].values[column] = cast(cython.float, sqrt(clearances.rows[row].values[column]))


def longer_runs(runs: uint64_t, pixels: uint8_t) -> uint64_t:
    """Counts a row of eight pixels into a byte each. A clear pixel ends its column's run, and a count stops at 128."""
    solid: uint64_t = row_flags(spread_bits(pixels))
    return (runs & solid * 255) + (solid & ~(runs >> 7))


def take_in_strip(bitmap: pointer[Bitmap], strip: cython.int, clearances: pointer[Clearances]) -> None:
    """Lowers the clearances to the clear pixels in and beyond eight columns."""
    runs, pixels = declare(StripRuns), byte_at(bitmap, strip, 0)
    run: uint64_t = 0
    y: cython.int
    x: cython.int
    for y in range(bitmap.height):
        run = runs.above[y] = longer_runs(run, pixels[y])
    run = 0
    for y in range(bitmap.height - 1, -1, -1):
        run = longer_runs(run, pixels[y])
        if y % clearances.step == clearances.step // 2 and y // clearances.step < DISC_SAMPLES:
            for x in range(8):
                shorter_run = cast(cython.int, min(run >> 8 * x & 255, runs.above[y] >> 8 * x & 255))
                take_in_column(clearances, y // clearances.step, 8 * strip + x, max(shorter_run - 0.5, 0.0))


def take_in_column(clearances: pointer[Clearances], row: cython.int, x: cython.int, down: float) -> None:
    """The nearest clear pixel of column `x` is so far above or below a row of samples."""
    left, right, squared = cast(cython.float, x), cast(cython.float, x + 1), cast(cython.float, down * down)
    values = address(clearances.rows[row].values[0])
    column: cython.int
    for column in range(DISC_SAMPLES):
        place: cython.float = clearances.places.values[column]
        across: cython.float = place - min(max(place, left), right)
        values[column] = min(values[column], across * across + squared)


def choose_discs(bitmap: pointer[Bitmap], clearances: pointer[Clearances]) -> bool:
    """The largest, and then each time the one that sticks out farthest from those before it."""
    gains, places = clearances[0], address(clearances.places.values[0])
    disc: cython.int
    row: cython.int
    column: cython.int
    for disc in range(INNER_DISCS):
        best_row: cython.int = 0
        best_column: cython.int = 0
        best_gain: cython.float = -1e5
        for row in range(DISC_SAMPLES):
            for column in range(DISC_SAMPLES):
                if clearances.rows[row].values[column] > 0 and gains.rows[row].values[column] > best_gain:
                    best_row, best_column, best_gain = row, column, gains.rows[row].values[column]
        radius, x, y = clearances.rows[best_row].values[best_column], places[best_column], places[best_row]
        if radius == 0:
            return False
        bitmap.discs[disc] = cast(int16_t, (x - bitmap.center_x) * DISC_UNITS)
        bitmap.discs[INNER_DISCS + disc] = cast(int16_t, (y - bitmap.center_y) * DISC_UNITS)
        bitmap.discs[2 * INNER_DISCS + disc] = cast(int16_t, (radius - DISC_INSET) * DISC_UNITS)
        for row in range(DISC_SAMPLES):
            for column in range(DISC_SAMPLES):
                across: cython.float = places[column] - x
                down: cython.float = places[row] - y
                reach = cast(cython.float, sqrt(across * across + down * down)) + clearances.rows[row].values[column]
                gains.rows[row].values[column] = (
                    reach - radius if disc == 0 else min(gains.rows[row].values[column], reach - radius)
                )
    return True
