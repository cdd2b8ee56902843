"""What every source of pixels shares: the limits on size, and the checks of arguments."""

from __future__ import annotations

import reprlib
from itertools import islice
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from abut._hints import Bytes

MAX_SIDE = 65_535
MAX_AREA = 2**30
# Unless the caller says otherwise, a pixel is clear up to this alpha, and dark up to this grey level.
CLEAR_ALPHA, DARK_GREY = 20, 127
# The shares of red, green and blue in a grey level, out of 2^16: the luma of ITU-R BT.601, as Pillow rounds it.
LUMA_WEIGHTS = (19_595, 38_470, 7_471)
# An attribute of a file, a pygame Surface, a pyglet image and an arcade Texture.
_MARKS_OF_IMAGES = ("read", "get_colorkey", "get_image_data", "atlas_name")

Plane: TypeAlias = "Bytes"
Color = tuple[int, int, int]
Region = tuple[int, int, int, int]


class Key(NamedTuple):
    """The pixels that count as clear whatever their alpha: those of `color`, and those with a level not in `greys`."""

    color: Color | None
    greys: range | None = None


def grey_level(red: Any, green: Any, blue: Any) -> Any:
    """Of whole numbers, or of arrays that have 32 bits or more."""
    return (red * LUMA_WEIGHTS[0] + green * LUMA_WEIGHTS[1] + blue * LUMA_WEIGHTS[2] + 2**15) >> 16


def read_solidity(solid: object, threshold: object, colorkey: object) -> tuple[Key | None, int]:
    """The arguments of `Mask.from_image` as a key, and the alpha above which any other pixel is solid."""
    color = None if colorkey is None else read_color(colorkey)
    if not isinstance(solid, str) or solid not in ("alpha", "dark", "light"):
        kind = ValueError if isinstance(solid, str) else TypeError
        raise kind(f"solid must be 'alpha', 'dark' or 'light', not {reprlib.repr(solid)}")
    if solid == "alpha":
        return color and Key(color), CLEAR_ALPHA if threshold is None else check_threshold(threshold)
    first_light = 1 + (DARK_GREY if threshold is None else check_threshold(threshold))
    return Key(color, range(first_light) if solid == "dark" else range(first_light, 256)), CLEAR_ALPHA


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


def read_color(colorkey: object) -> Color:
    red, green, blue, *_ = channels = whole_numbers("colorkey", colorkey, "(red, green, blue)", (3, 4))
    if not all(0 <= channel <= 255 for channel in channels):
        raise ValueError(f"colorkey must have channels from 0 to 255, not {reprlib.repr(colorkey)}")
    return red, green, blue


def read_region(region: object) -> Region:
    x, y, width, height = whole_numbers("region", region, "(x, y, width, height)", (4,))
    return x, y, width, height


def region_within(region: object, width: int, height: int) -> Region:
    """A caller's region of a frame; None is all of it."""
    area = (0, 0, width, height) if region is None else read_region(region)
    check_region(area, width, height)
    return area


def ragged_error(array: object) -> ValueError:
    return ValueError(f"array must be rows of numbers, all of one length, not {reprlib.repr(array)}")


def cell_type_error(array: object, is_text: bool) -> TypeError:
    is_image = isinstance(array, PathLike) or any(hasattr(array, name) for name in _MARKS_OF_IMAGES)
    hint = " (Mask.from_image reads an image)" if is_image else ""
    if is_text:
        hint = " (Mask.from_text reads text, and Mask.from_image a file)"
    return TypeError(f"array must be rows of numbers or booleans, not {reprlib.repr(array)}{hint}")


def infinite_cell_error(cell: object) -> ValueError:
    return ValueError(f"array must hold finite numbers, not {cell}")


def check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        hint = " (Mask.from_image reads an image)" if len(shape) == 3 else ""
        if shape == (2,):
            hint = " (Mask.blank(width, height) makes a mask of a size)"
        raise ValueError(f"array must have two dimensions, not the shape {shape}{hint}")
    check_size("array", shape[1], shape[0])
