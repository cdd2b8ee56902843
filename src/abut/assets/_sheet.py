"""Sprite sheets that are plain grids."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import cast

from abut import Mask
from abut._shapes.images.pixel_checks import whole_numbers
from abut._shapes.images.sources import alpha_plane
from abut.assets._limits import MAX_FRAMES


def load_sheet(
    image: object, frame_size: int | Iterable[int], *, margin: int = 0, spacing: int = 0, threshold: float = 20
) -> list[Mask]:
    """Cuts an image into a grid of masks, row by row. A strip that is too narrow for a frame is left out.

    Args:
        image: Any source that `Mask.from_image` takes.
        frame_size: (width, height), or one number for both.
        margin: The border before the first row and column.
        spacing: The gap between frames.
        threshold: A pixel is solid where its alpha is above this.

    Raises what `Mask.from_image` does, and ValueError for a size that is not whole or is negative, or if there would be
    no frame or over 1,000,000.

    >>> len(load_sheet("knight.png", 16))
    2
    """
    sides = (frame_size, frame_size) if isinstance(frame_size, Real) else frame_size
    width, height = whole_numbers("frame_size", sides, "(width, height)", (2,))
    if width < 1 or height < 1:
        raise ValueError(f"frame_size must be positive, not {(width, height)}")
    margin, spacing = _pixels("margin", margin), _pixels("spacing", spacing)
    alpha, limit = alpha_plane(image, threshold, None, None)
    lefts = frame_starts(alpha.shape[1], width, margin, spacing)
    tops = frame_starts(alpha.shape[0], height, margin, spacing)
    if not 0 < len(lefts) * len(tops) <= MAX_FRAMES:
        raise ValueError(
            f"frame_size {(width, height)} with margin {margin} cuts the {alpha.shape[1]} x {alpha.shape[0]} image "
            f"into {len(lefts) * len(tops):,} frames; there must be from 1 to {MAX_FRAMES:,}"
        )
    return [Mask(alpha[y : y + height, x : x + width] > limit) for y in tops for x in lefts]


def frame_starts(length: int, side: int, margin: int, spacing: int) -> range:
    """Where whole frames begin along one axis of a grid."""
    return range(margin, length - side + 1, side + spacing)


def _pixels(name: str, value: object) -> int:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if value < 0 or value % 1 != 0:
        raise ValueError(f"{name} must be a whole number of at least 0, not {value!r}")
    return int(cast(int, value))
