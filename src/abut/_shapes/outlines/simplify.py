"""Drops corners from pixel outlines without changing how they nest or touch.

This is Douglas-Peucker, one level of every ring at a time, with Saalfeld's rule: a chord may stand for a
chain of corners only if no other vertex lies between the two. GEOS has the like, but takes quadratic time on noise.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Past this depth a chain is split in its middle half, so that combs and spirals take n log n.
_FREE_SPLITS = 20
# Keeping a corner can crowd another chord, and so on across the image. After this many passes
# every corner counts as an obstacle, kept or not, which ends the cascade.
_PASSES = 6
# A point's key is x * _COLUMN + y.
_COLUMN = 1 << 17


def simplify(x: Indices, y: Indices, bounds: Indices, tolerance: float) -> Indices:
    """The indices of the corners to keep. Ring k is `bounds[k]:bounds[k + 1]`, and ends with its first corner."""
    if tolerance == 0:
        return np.arange(len(x))
    rings = _Rings(x, y, bounds, tolerance)
    rings.refine(None)
    rings.part_twin_chords()
    for _ in range(_PASSES):
        if not rings.refine(rings.kept.copy()):
            break
    else:
        rings.refine(np.ones(len(x), np.bool_))
    return np.flatnonzero(rings.kept)


def _ranges(starts: Indices, counts: Indices) -> tuple[Indices, Indices, Indices]:
    """Ranges laid end to end: their values, the range that each value is from, and where each range begins."""
    offsets = np.cumsum(counts) - counts
    owner = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owner)) + (starts - offsets)[owner], owner, offsets


class _Chains:
    """Runs of corners from `starts` to `ends` inclusive, each measured against its chord."""

    def __init__(self, x: Indices, y: Indices, starts: Indices, ends: Indices) -> None:
        self.starts, self.ends = starts, ends
        self.corners, self.chain, self.offsets = _ranges(starts, ends - starts + 1)
        self.origin_x, self.origin_y = x[starts], y[starts]
        self.chord_x, self.chord_y = x[ends] - x[starts], y[ends] - y[starts]
        self.x, self.y = x[self.corners] - self.origin_x[self.chain], y[self.corners] - self.origin_y[self.chain]
        chord_x, chord_y = self.chord_x[self.chain], self.chord_y[self.chain]
        self.across = chord_x * self.y - chord_y * self.x
        along = (chord_x * self.x + chord_y * self.y) / np.maximum(chord_x * chord_x + chord_y * chord_y, 1)
        along = along.clip(0, 1)
        self.error = np.sqrt(np.square(self.x - along * chord_x) + np.square(self.y - along * chord_y))

    def too_far(self, tolerance: float) -> Flags:
        is_loop: Flags = (self.chord_x == 0) & (self.chord_y == 0)
        # The margin keeps rounding from deciding a corner that is exactly `tolerance` away.
        return is_loop | (np.maximum.reduceat(self.error, self.offsets) >= tolerance - 1e-9)

    def obstacles_near(self, keys: Indices) -> Indices:
        """How many of the sorted points lie in both the chain's bounding box and its strip along the chord."""
        left, right = self._extent(self.x)
        column, chain, offsets = _ranges(left, right - left + 1)
        top, bottom = (edge[chain] for edge in self._extent(self.y))
        low, high = (edge[chain] + self.chord_y[chain] * column for edge in self._extent(self.across))
        # In each column the strip is low <= chord_x * y <= high.
        run = self.chord_x[chain]
        low, high = np.where(run < 0, -high, low), np.where(run < 0, -low, high)
        slanted, divisor = run != 0, np.maximum(abs(run), 1)
        top = np.where(slanted, np.maximum(top, -(-low // divisor)), top)
        bottom = np.where(slanted, np.minimum(bottom, high // divisor), bottom)
        base = (self.origin_x[chain] + column) * _COLUMN + self.origin_y[chain]
        found = np.searchsorted(keys, base + bottom, side="right") - np.searchsorted(keys, base + top)
        return np.add.reduceat(np.maximum(found, 0), offsets)

    def farthest(self, middle_only: bool) -> Indices:
        """The inner corner to split each chain at; of equals, the one nearest the middle."""
        length = (self.ends - self.starts)[self.chain]
        off_middle = abs(2 * self.corners - (self.starts + self.ends)[self.chain])
        allowed = 2 * off_middle <= length if middle_only else off_middle < length
        score = np.where(allowed, self.error - 1e-6 * off_middle / length, -1)
        best = score == np.maximum.reduceat(score, self.offsets)[self.chain]
        return np.maximum.reduceat(np.where(best, self.corners, 0), self.offsets)

    def _extent(self, values: Indices) -> tuple[Indices, Indices]:
        return np.minimum.reduceat(values, self.offsets), np.maximum.reduceat(values, self.offsets)


class _Rings:
    def __init__(self, x: Indices, y: Indices, bounds: Indices, tolerance: float) -> None:
        self._x, self._y, self._tolerance = x, y, tolerance
        self._keys, self._point, uses = np.unique(x * _COLUMN + y, return_inverse=True, return_counts=True)
        self._closes_ring = np.zeros(len(x), np.bool_)
        self._closes_ring[bounds[1:] - 1] = True
        # A point used twice is where a ring starts and ends, or where two rings touch.
        self.kept: Flags = uses[self._point] > 1

    def refine(self, obstacles: Flags | None) -> bool:
        """Split chords until each is within tolerance and clear of other chains' obstacles. True if any split."""
        starts, ends = self._chords()
        if obstacles is not None:
            keys = self._keys[np.bincount(self._point[obstacles], minlength=len(self._keys)) > 0]
        before, depth = np.count_nonzero(self.kept), 0
        while (has_inner := ends - starts > 1).any():
            chains = _Chains(self._x, self._y, starts[has_inner], ends[has_inner])
            unfit = chains.too_far(self._tolerance)
            if obstacles is not None:
                own = np.add.reduceat(obstacles[chains.corners], chains.offsets, dtype=np.int64)
                unfit |= chains.obstacles_near(keys) > own
            splits = chains.farthest(middle_only=depth >= _FREE_SPLITS)[unfit]
            self.kept[splits] = True
            starts, ends = np.concatenate([chains.starts[unfit], splits]), np.concatenate([splits, chains.ends[unfit]])
            depth += 1
        return bool(np.count_nonzero(self.kept) > before)

    def part_twin_chords(self) -> None:
        """Split chords that join the same two points: a ring gone flat, or two rings that touch twice."""
        starts, ends = self._chords()
        first, last = self._point[starts], self._point[ends]
        pair = np.minimum(first, last) * len(self._keys) + np.maximum(first, last)
        _, which, uses = np.unique(pair, return_inverse=True, return_counts=True)
        twins = (uses[which] > 1) & (ends - starts > 1)
        if twins.any():
            self.kept[_Chains(self._x, self._y, starts[twins], ends[twins]).farthest(middle_only=False)] = True

    def _chords(self) -> tuple[Indices, Indices]:
        vertices = np.flatnonzero(self.kept)
        within_ring = ~self._closes_ring[vertices[:-1]]
        return vertices[:-1][within_ring], vertices[1:][within_ring]
