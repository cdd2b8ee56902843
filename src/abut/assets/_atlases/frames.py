"""The entries of an atlas as frames with masks."""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from abut import Mask
from abut._shapes.images.pixel_checks import check_size, check_threshold
from abut.assets._arguments import checked_names, checked_path
from abut.assets._atlases.entries import Entry
from abut.assets._atlases.layout import Layout
from abut.assets._limits import Budget
from abut.assets._picture import given_picture
from abut.assets._results import Atlas, Frame, FrozenMapping


def load_atlas(
    path: str | os.PathLike[str],
    *,
    threshold: float = 20,
    image: object = None,
    layers: str | Iterable[str] | None = None,
) -> Atlas:
    """Reads an `Atlas`: a read-only mapping of name to `Frame`, in file order, with `animations` by tag.

    Args:
        path: Aseprite's or TexturePacker's JSON, Starling's, Kenney's or generic XML, or an .aseprite file.
        threshold: A pixel is solid where its alpha is above this.
        image: Any source of `Mask.from_image`, in place of the file that the atlas names.
        layers: The layers or groups of an Aseprite file to draw, hidden ones too, by name or by a path such as
            "left/hit". The default is what is visible.

    Raises FileNotFoundError for a missing file, `AssetError` for a broken one, and ValueError for a layer that it does
    not have. If Aseprite's JSON does not tell which frames its tags and slices mean, the frames load, and it is reading
    `animations`, `slices` or an `origin` from a slice that raises `AssetError`.

    >>> frame = load_atlas("knight.json").animations["walk"][-1]
    >>> frame.duration, Collider(frame.mask, origin=frame.origin).shape.width
    (0.12, 16)
    """
    file, limit, names = checked_path(path), check_threshold(threshold), checked_names("layers", layers)
    picture = None if image is None else given_picture("image", image, limit)
    budget = Budget()
    layout = Layout(file, budget, picture, names)
    entries = dict.fromkeys(chain(layout.entries.values(), *layout.animations.values()))
    for entry in entries:
        _check(entry, budget)
    frames = {entry: _frame(entry, limit, layout.doubts) for entry in entries}
    return Atlas(
        {name: frames[entry] for name, entry in layout.entries.items()},
        layout.doubts.get("animations")
        or {name: tuple(frames[entry] for entry in steps) for name, steps in layout.animations.items()},
    )


def _check(entry: Entry, budget: Budget) -> None:
    """Counts the largest mask that the entry may need."""
    width, height = (
        max(side, start + length) - min(start, 0) if all(entry.trimmed_size) else side
        for side, start, length in zip(entry.size, entry.offset, entry.trimmed_size, strict=True)
    )
    with entry.node.blamed():
        check_size("the frame", width, height)
    entry.picture.check_region(entry.region, entry.node)
    budget.spend(width * height, "mask pixels", entry.node)


def _frame(entry: Entry, threshold: int, doubts: dict[str, str]) -> Frame:
    """Solid pixels that overhang the untrimmed frame enlarge the mask. The origin and slices stay with the pixels."""
    trimmed = entry.picture.solid(entry.region, threshold, entry.node)
    if entry.rotated:
        trimmed = np.rot90(trimmed)
    (x, y), (width, height) = entry.offset, entry.size
    if entry.mirrored[0]:
        trimmed, x = trimmed[:, ::-1], width - x - trimmed.shape[1]
    if entry.mirrored[1]:
        trimmed, y = trimmed[::-1], height - y - trimmed.shape[0]
    (left, right), (top, bottom) = _extent(trimmed, 0, x, width), _extent(trimmed, 1, y, height)
    x, y = x - left, y - top
    solid = np.zeros((bottom - top, right - left), np.bool_)
    inside = trimmed[max(-y, 0) :, max(-x, 0) :]
    target = solid[max(y, 0) :, max(x, 0) :][: inside.shape[0], : inside.shape[1]]
    target[:] = inside[: target.shape[0], : target.shape[1]]
    origin_x, origin_y = entry.origin or (0.0, 0.0)
    slices = FrozenMapping({name: (box[0] - left, box[1] - top, *box[2:]) for name, box in entry.slices.items()})
    placed: dict[str, Any] = {"origin": (origin_x - left, origin_y - top), "slices": slices} | doubts
    return Frame(Mask(solid), placed["origin"], placed["slices"], entry.duration, entry.region, (x, y), entry.rotated)


def _extent(trimmed: NDArray[np.bool_], axis: int, start: int, side: int) -> tuple[int, int]:
    """Along x (axis 0) or y, the span of the frame together with the solid pixels, which are placed from `start`."""
    if start >= 0 and start + trimmed.shape[1 - axis] <= side:
        return 0, side
    used = np.flatnonzero(trimmed.any(axis=axis))
    return (min(0, start + int(used[0])), max(side, start + int(used[-1]) + 1)) if len(used) else (0, side)
