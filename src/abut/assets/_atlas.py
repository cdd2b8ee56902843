"""Texture atlases to frames."""

from __future__ import annotations

import os
from itertools import chain

import numpy as np

from abut import Mask
from abut._shapes.images.pixel_checks import check_size, check_threshold
from abut.assets._atlas_formats import Entry, Layout
from abut.assets._files import checked_path
from abut.assets._limits import Budget
from abut.assets._results import Atlas, Frame, FrozenMapping


def load_atlas(path: str | os.PathLike[str], *, threshold: float = 20) -> Atlas:
    """Read an Aseprite or TexturePacker JSON file, or a Starling or Kenney XML file, with its image.

    Gives a read-only mapping of name to `Frame`, in file order, whose `animations` maps each tag to its frames
    in playing order. A pixel is solid where its alpha is above `threshold`.
    """
    limit, budget = check_threshold(threshold), Budget()
    layout = Layout(checked_path(path), budget)
    entries = dict.fromkeys(chain(layout.entries.values(), *layout.animations.values()))
    for entry in entries:
        _check(entry)
        budget.spend(entry.size[0] * entry.size[1], "mask pixels", entry.node)
    frames = {entry: _frame(entry, limit) for entry in entries}
    return Atlas(
        {name: frames[entry] for name, entry in layout.entries.items()},
        {name: tuple(frames[entry] for entry in steps) for name, steps in layout.animations.items()},
    )


def _check(entry: Entry) -> None:
    with entry.node.blamed():
        check_size("the frame", *entry.size)
    entry.picture.check_region(entry.region, entry.node)
    width, height = entry.region[:1:-1] if entry.rotated else entry.region[2:]
    x, y = entry.offset
    if x < 0 or y < 0 or x + width > entry.size[0] or y + height > entry.size[1]:
        raise entry.node.error(
            f"{width} x {height} pixels at {entry.offset} do not fit its untrimmed {entry.size[0]} x {entry.size[1]}"
        )


def _frame(entry: Entry, threshold: int) -> Frame:
    trimmed = entry.picture.solid(entry.region, threshold, entry.node)
    if entry.rotated:
        trimmed = np.rot90(trimmed)
    x, y = entry.offset
    solid = np.zeros(entry.size[::-1], np.bool_)
    solid[y : y + trimmed.shape[0], x : x + trimmed.shape[1]] = trimmed
    origin, slices = entry.origin or (0.0, 0.0), FrozenMapping(entry.slices)
    return Frame(Mask(solid), origin, slices, entry.duration, entry.region, entry.offset, entry.rotated)
