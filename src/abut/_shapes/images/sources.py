"""The pixels of a mask as a 2-D byte array, `[row][column]`, from an image, an array or text."""

from __future__ import annotations

import os
import reprlib
import sys
import textwrap
from typing import Any

import numpy as np

from abut._shapes.images.engine_images import pyglet_alpha, surface_alpha, texture_alpha
from abut._shapes.images.pixel_checks import (
    Color,
    Plane,
    Region,
    channels_alpha,
    check_size,
    check_threshold,
    crop,
    read_region,
    whole_numbers,
)


def alpha_plane(source: object, threshold: object, colorkey: object, region: object) -> tuple[Plane, int]:
    """Check the arguments of `Mask.from_image`. A pixel is solid where the plane exceeds the integer.

    The plane may be a view of the source, which keeps a pygame Surface locked while it lives.
    """
    limit = check_threshold(threshold)
    key = None if colorkey is None else _color(colorkey)
    window = None if region is None else read_region(region)
    if _is_a(source, "pygame.surface", "Surface"):
        return surface_alpha(source, key, window), limit
    if isinstance(source, np.ndarray):
        return _array_alpha(source, key, window), limit
    if _is_a(source, "pyglet.image", "AbstractImage"):
        return pyglet_alpha(source, key, window), limit
    if _is_a(source, "arcade", "Texture"):
        return texture_alpha(source, key, window), limit
    if _is_a(source, "PIL.Image", "Image") or isinstance(source, (str, os.PathLike)) or hasattr(source, "read"):
        from abut._shapes.images.image_files import image_alpha

        return image_alpha(source, key, window), limit
    raise TypeError(
        "source must be a path, a binary file, a Pillow image, a pygame Surface, a pyglet image, "
        f"an arcade Texture or an (h, w, 4) array, not {reprlib.repr(source)}"
    )


def solid_plane(array: object) -> Plane:
    """Check the argument of `Mask(array)`. A pixel is solid where the plane is not zero."""
    if _is_a(array, "pygame.mask", "Mask"):
        return _unpack_pygame_mask(array)
    if isinstance(array, (list, tuple)):
        _check_rows(array)
        if not array:
            return np.zeros((0, 0), np.uint8)
    try:
        cells = np.asarray(array)
    except ValueError:
        raise ValueError(f"array must be rows of numbers, all of one length, not {reprlib.repr(array)}") from None
    if cells.dtype.kind not in "biufc":
        hint = " (Mask.from_text reads text, and Mask.from_image a file)" if cells.dtype.kind in "US" else ""
        raise TypeError(f"array must be rows of numbers or booleans, not {reprlib.repr(array)}{hint}")
    if cells.ndim != 2:
        hint = " (Mask.from_image reads an image)" if cells.ndim == 3 else ""
        raise ValueError(f"array must have two dimensions, not the shape {cells.shape}{hint}")
    check_size("array", cells.shape[1], cells.shape[0])
    if cells.dtype.kind in "fc" and not np.isfinite(cells).all():
        raise ValueError(f"array must hold finite numbers, not {cells[~np.isfinite(cells)][0]}")
    plane: Plane = (cells if cells.itemsize == 1 else cells != 0).view(np.uint8)
    return plane


def text_plane(text: object) -> Plane:
    """Check the argument of `Mask.from_text`. Common indentation and blank lines do not count."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {reprlib.repr(text)}")
    lines = textwrap.dedent("\n".join(text.splitlines())).splitlines()
    rows = [row for line in lines if line for row in line.rstrip().removesuffix("/").split("/")]
    width = len(rows[0]) if rows else 0
    check_size("text", width, len(rows))
    for index, row in enumerate(rows):
        if stray := row.strip("#."):
            raise ValueError(f"text must be made of '#' (solid) and '.' (clear), but row {index} has {stray[0]!r}")
        if len(row) != width:
            raise ValueError(f"text has rows of unequal length: row 0 has {width} and row {index} has {len(row)}")
    letters = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), width)
    plane: Plane = (letters == ord("#")).view(np.uint8)
    return plane


def _is_a(value: object, module: str, name: str) -> bool:
    """`isinstance` without the import: no instance can exist before its module is loaded."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _color(colorkey: object) -> Color:
    red, green, blue, *_ = channels = whole_numbers("colorkey", colorkey, "(red, green, blue)", (3, 4))
    if not all(0 <= channel <= 255 for channel in channels):
        raise ValueError(f"colorkey must have channels from 0 to 255, not {reprlib.repr(colorkey)}")
    return red, green, blue


def _array_alpha(array: np.ndarray[Any, Any], key: Color | None, region: Region | None) -> Plane:
    if array.ndim != 3 or array.shape[2] not in ((4,) if key is None else (3, 4)):
        raise ValueError(f"source must have the shape (h, w, 4), or (h, w, 3) with a colorkey, not {array.shape}")
    if array.dtype.kind not in "iuf":
        raise TypeError(f"source must be an array of numbers, not of {array.dtype}")
    pixels = crop(np.asarray(array), region)
    if pixels.dtype != np.uint8:
        full = 1 if pixels.dtype.kind == "f" else 255
        inside = (pixels >= 0) & (pixels <= full)
        if not inside.all():
            raise ValueError(f"source of type {pixels.dtype} must hold 0 to {full}, not {pixels[~inside][0]}")
        pixels = (np.rint(pixels * 255) if full == 1 else pixels).astype(np.uint8)
    return channels_alpha(pixels, "RGBA"[: pixels.shape[2]], key)


def _check_rows(rows: list[Any] | tuple[Any, ...]) -> None:
    """Refuse ragged or oversized nested lists before NumPy copies them."""
    lengths = [len(row) for row in rows if isinstance(row, (list, tuple, range)) or getattr(row, "shape", None)]
    check_size("array", max(lengths, default=0), len(rows))
    for length in lengths:
        if length != lengths[0]:
            raise ValueError(f"array has rows of unequal length: {lengths[0]} and {length}")


def _unpack_pygame_mask(mask: Any) -> Plane:
    width, height = mask.get_size()
    check_size("array", width, height)
    if not width or not height:
        return np.zeros((height, width), np.uint8)
    # The buffer is [word][row], with the leftmost pixel in each word's lowest bit.
    words = np.asarray(memoryview(mask)).T
    packed = np.ascontiguousarray(words, words.dtype.newbyteorder("<")).view(np.uint8)
    return np.unpackbits(packed, axis=1, count=width, bitorder="little")


def unpacked_plane(width: object, height: object, bits: object) -> Plane:
    """The pixels of a pickled mask."""
    columns, rows = whole_numbers("a stored mask's size", (width, height), "(width, height)", (2,))
    check_size("a stored mask", columns, rows)
    row_bytes = (columns + 7) // 8
    if not isinstance(bits, bytes) or min(columns, rows) < 0 or len(bits) != rows * row_bytes:
        raise ValueError(f"a stored {columns} x {rows} mask cannot have the bits {reprlib.repr(bits)}")
    packed = np.frombuffer(bits, np.uint8).reshape(rows, row_bytes)
    return np.unpackbits(packed, axis=1, bitorder="little")[:, :columns]
