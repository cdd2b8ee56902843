"""Pixels in NumPy arrays: cropping, colour keys, and the arrays that callers pass."""

from __future__ import annotations

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from abut._shapes.images.pixel_checks import (
    Key,
    Plane,
    Region,
    cell_type_error,
    check_region,
    check_shape,
    grey_level,
    infinite_cell_error,
    ragged_error,
)

_Scalar = TypeVar("_Scalar", bound=np.generic)


def crop(pixels: NDArray[_Scalar], region: Region | None) -> NDArray[_Scalar]:
    check_region(region, pixels.shape[1], pixels.shape[0])
    if region is None:
        return pixels
    x, y, width, height = region
    return pixels[y : y + height, x : x + width]


def clear_where(alpha: Plane, hidden: NDArray[np.bool_]) -> Plane:
    return np.where(hidden, np.uint8(0), alpha)


def opaque(shape: tuple[int, ...]) -> Plane:
    return np.broadcast_to(np.uint8(255), shape[:2])


def channels_alpha(pixels: Plane, channels: str, key: Key | None) -> Plane:
    """The alpha of `[row][column][channel]` bytes whose order is spelled like "BGRA" or "LA"."""
    alpha = pixels[:, :, channels.index("A")] if "A" in channels else opaque(pixels.shape)
    if key is None:
        return alpha
    indices = [max(channels.find(letter), channels.find("L")) for letter in "RGB"]
    red, green, blue = (pixels[:, :, index] if index >= 0 else np.zeros_like(alpha) for index in indices)
    if key.color is not None:
        alpha = clear_where(alpha, (red == key.color[0]) & (green == key.color[1]) & (blue == key.color[2]))
    if key.greys is not None:
        grey = red if "L" in channels else grey_level(*(levels.astype(np.uint32) for levels in (red, green, blue)))
        alpha = clear_where(alpha, (grey < key.greys.start) | (grey >= key.greys.stop))
    return alpha


def array_alpha(array: np.ndarray[Any, Any], key: Key | None, region: Region | None) -> Plane:
    is_grey = array.ndim == 2 and key is not None and key.greys is not None
    if not is_grey and (array.ndim != 3 or array.shape[2] not in ((4,) if key is None else (3, 4))):
        raise ValueError(
            "source must have the shape (h, w, 4), or (h, w, 3) with a colorkey, "
            f"or for solid 'dark' or 'light' also (h, w), not {array.shape}"
        )
    if array.dtype.kind not in "iuf":
        raise TypeError(f"source must be an array of numbers, not of {array.dtype}")
    pixels = crop(np.asarray(array), region)
    if pixels.dtype != np.uint8:
        full = 1 if pixels.dtype.kind == "f" else 255
        inside = (pixels >= 0) & (pixels <= full)
        if not inside.all():
            raise ValueError(f"source of type {pixels.dtype} must hold 0 to {full}, not {pixels[~inside][0]}")
        pixels = (np.rint(pixels * 255) if full == 1 else pixels).astype(np.uint8)
    if is_grey:
        return channels_alpha(pixels[:, :, None], "L", key)
    return channels_alpha(pixels, "RGBA"[: pixels.shape[2]], key)


def array_cells(array: object) -> Plane:
    """Not zero where the array is not."""
    try:
        cells = np.asarray(array)
    except ValueError:
        raise ragged_error(array) from None
    if cells.dtype.kind not in "biufc":
        raise cell_type_error(array, cells.dtype.kind in "US")
    check_shape(cells.shape)
    if cells.dtype.kind in "fc" and not np.isfinite(cells).all():
        raise infinite_cell_error(cells[~np.isfinite(cells)][0])
    plane: Plane = (cells if cells.itemsize == 1 else cells != 0).view(np.uint8)
    return plane
