"""What every source of pixels shares: limits, argument checks, cropping and colour keys."""

from __future__ import annotations

import reprlib
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

MAX_SIDE = 65_535
MAX_AREA = 2**30

Plane = NDArray[np.uint8]
Color = tuple[int, int, int]
Region = tuple[int, int, int, int]
_Scalar = TypeVar("_Scalar", bound=np.generic)


def check_size(name: str, width: int, height: int) -> None:
    if width > MAX_SIDE or height > MAX_SIDE or width * height > MAX_AREA:
        raise ValueError(f"{name} is {width} x {height} pixels, past a mask's limit of 65,535 a side and 2^30 in all")


def check_threshold(threshold: Any) -> int:
    """Alpha is whole, so rounding the threshold down changes no comparison."""
    if type(threshold) is not int and not isinstance(threshold, Real):
        raise TypeError(f"threshold must be a number, not {reprlib.repr(threshold)}")
    level: Any = threshold
    if not 0 <= level <= 255:
        raise ValueError(f"threshold must be from 0 to 255, not {reprlib.repr(threshold)}")
    return int(level)


def whole_numbers(name: str, value: Any, form: str, lengths: tuple[int, ...]) -> list[int]:
    """The items of an argument such as a rectangle or a colour."""
    complaint = f"{name} must be {form} in whole numbers, not "
    try:
        items = list(islice(value, max(lengths) + 1))
    except TypeError:
        raise TypeError(complaint + reprlib.repr(value)) from None
    if not all(isinstance(item, Real) for item in items):
        raise TypeError(complaint + reprlib.repr(value))
    if len(items) not in lengths or not all(abs(item) <= 1e9 and item == int(item) for item in items):
        raise ValueError(complaint + reprlib.repr(value))
    return [int(item) for item in items]


def check_region(region: Region | None, width: int, height: int) -> None:
    """Check that the part of a `width` by `height` image that is asked for exists and fits in a mask."""
    if region is None:
        check_size("source", width, height)
        return
    x, y, columns, rows = region
    if min(region) < 0 or x + columns > width or y + rows > height:
        raise ValueError(f"region must lie within the {width} x {height} image, not {region}")
    check_size("region", columns, rows)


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


def channels_alpha(pixels: Plane, channels: str, key: Color | None) -> Plane:
    """The alpha of `[row][column][channel]` bytes whose order is spelled like "BGRA" or "LA"."""
    alpha = pixels[:, :, channels.index("A")] if "A" in channels else opaque(pixels.shape)
    if key is None:
        return alpha
    keyed = np.ones(alpha.shape, np.bool_)
    for letter, level in zip("RGB", key, strict=True):
        index = max(channels.find(letter), channels.find("L"))
        keyed &= (pixels[:, :, index] if index >= 0 else 0) == level
    return clear_where(alpha, keyed)


def read_region(region: object) -> Region:
    x, y, width, height = whole_numbers("region", region, "(x, y, width, height)", (4,))
    return x, y, width, height


def region_within(region: object, width: int, height: int) -> Region:
    """A caller's region of a frame; None is all of it."""
    area = (0, 0, width, height) if region is None else read_region(region)
    check_region(area, width, height)
    return area
