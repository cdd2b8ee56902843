"""Draws very many copies of a few small pictures at once. A call to Pillow for each would take too long."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_PIXELS_AT_ONCE = 2**18


class Stamp(NamedTuple):
    """The pixels that a picture sets: their places in the sheet, counted from where it is put, and their colours."""

    places: NDArray[np.intp]
    colors: NDArray[np.uint32]


class Sheet:
    """A clear RGBA picture. A stamp replaces what lies under it, and must lie within the sheet."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._pixels = np.zeros(size[0] * size[1], np.uint32)

    def stamp_of(self, image: Image.Image, corner: tuple[int, int], least_alpha: int) -> Stamp:
        """`corner` is where the image's top left corner lies from the place that the stamp is put."""
        pixels = np.asarray(image)
        rows, columns = np.nonzero(pixels[:, :, 3] >= least_alpha)
        return Stamp(
            (rows + corner[1]) * self._size[0] + columns + corner[0], pixels[rows, columns].view(np.uint32).ravel()
        )

    def put(self, stamps: list[Stamp], kinds: NDArray[np.intp], points: NDArray[Any]) -> None:
        """Puts `stamps[kinds[k]]` at `points[k]`, in order."""
        x, y = np.floor(points + 0.5).astype(np.intp).T
        sizes = np.array([len(stamp.places) for stamp in stamps])
        all_places, all_colors = (np.concatenate(arrays) for arrays in zip(*stamps, strict=True))
        firsts, anchors = np.cumsum(sizes) - sizes, y * self._size[0] + x
        step = max(1, _PIXELS_AT_ONCE // max(int(sizes.max()), 1))
        for start in range(0, len(kinds), step):
            some = kinds[start : start + step]
            counts = sizes[some]
            sources = np.arange(counts.sum()) + np.repeat(firsts[some] - (np.cumsum(counts) - counts), counts)
            places = all_places[sources] + np.repeat(anchors[start : start + step], counts)
            self._pixels[places.clip(0, len(self._pixels) - 1, out=places)] = all_colors[sources]

    def paste_onto(self, image: Image.Image) -> None:
        sheet = Image.fromarray(self._pixels.view(np.uint8).reshape(self._size[1], self._size[0], 4))
        image.paste(sheet, None, sheet)
