"""The pixels of a mask as a 2-D buffer of bytes, `[row][column]`, from an image, an array, lists or text.

Surfaces, pygame's masks, lists, text and stored masks are read without NumPy or Pillow.
"""

from __future__ import annotations

import os
import reprlib
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from abut._base.libraries import is_available, require
from abut._shapes.images.pixel_checks import CLEAR_ALPHA as CLEAR_ALPHA
from abut._shapes.images.pixel_checks import (
    Key,
    Plane,
    Region,
    check_size,
    check_threshold,
    read_region,
    read_solidity,
    whole_numbers,
)
from abut._shapes.images.planes import (
    BytePlane,
    plane_of_bytes,
    plane_of_lists,
    plane_of_packed_rows,
    plane_of_pygame_mask,
)
from abut._shapes.images.sequences import sequence_cells
from abut._shapes.images.surfaces import surface_alpha as surface_alpha
from abut._shapes.images.texts import text_plane as text_plane


def read_alpha(
    source: object, threshold: object, colorkey: object, region: object, solid: object
) -> tuple[Plane | BytePlane, int]:
    """Check the arguments of `Mask.from_image`. A pixel is solid where the plane exceeds the integer.

    The plane may be a view of the source, which keeps a pygame Surface locked while it lives.
    """
    key, limit = read_solidity(solid, threshold, colorkey)
    window = None if region is None else read_region(region)
    if _is_a(source, "pygame.surface", "Surface"):
        return surface_alpha(source, key, window), limit
    if _is_a(source, "numpy", "ndarray"):
        return _arrays().array_alpha(source, key, window), limit
    return _reader_for(source)(source, key, window), limit


def alpha_plane(source: object, threshold: object, colorkey: object, region: object) -> tuple[Plane, int]:
    """`read_alpha`, with the plane as a NumPy array."""
    require("numpy")
    import numpy as np

    plane, limit = read_alpha(source, check_threshold(threshold), colorkey, region, "alpha")
    return np.asarray(plane), limit


def _reader_for(source: object) -> Callable[[Any, Key | None, Region | None], Plane]:
    if "pyglet" in sys.modules and _is_pyglet_image(source):
        require("numpy")
        from abut._shapes.images.engine_images import pyglet_alpha

        return pyglet_alpha
    if _is_a(source, "arcade", "Texture"):
        require("numpy")
        from abut._shapes.images.engine_images import texture_alpha

        return texture_alpha
    if _is_a(source, "PIL.Image", "Image") or isinstance(source, (str, os.PathLike)) or hasattr(source, "read"):
        require("PIL", "numpy")
        from abut._shapes.images.image_files import image_alpha

        return image_alpha
    raise TypeError(
        "source must be a path, a binary file, a Pillow image, a pygame Surface, a pyglet image, "
        f"an arcade Texture or an (h, w, 4) array, not {reprlib.repr(source)}"
    )


def solid_plane(array: Any) -> object:
    """Check the argument of `Mask(array)`. A pixel is solid where the plane is not zero."""
    if _is_a(array, "numpy", "ndarray"):
        return _arrays().array_cells(array)
    if _is_a(array, "pygame.mask", "Mask"):
        width, height = array.get_size()
        check_size("array", width, height)
        return plane_of_pygame_mask(array, width, height)
    if isinstance(array, (list, tuple)):
        rows = tuple(array)
        _check_rows(rows)
        plane = plane_of_lists(rows) if rows else plane_of_bytes(b"", 0, 0)
        if plane is not None:
            return plane
    return _arrays().array_cells(array) if is_available("numpy") else sequence_cells(array)


@cache
def _arrays() -> Any:
    """The module that reads NumPy's arrays. An import statement would add half to the time of a small one."""
    from abut._shapes.images import arrays

    return arrays


def unpacked_plane(width: object, height: object, bits: object) -> BytePlane:
    """The pixels of a pickled mask."""
    columns, rows = whole_numbers("a stored mask's size", (width, height), "(width, height)", (2,))
    check_size("a stored mask", columns, rows)
    row_bytes = (columns + 7) // 8
    if not isinstance(bits, bytes) or min(columns, rows) < 0 or len(bits) != rows * row_bytes:
        raise ValueError(f"a stored {columns} x {rows} mask cannot have the bits {reprlib.repr(bits)}")
    return plane_of_packed_rows(bits, columns, rows)


def _is_a(value: object, module: str, name: str) -> bool:
    """`isinstance` without the import: no instance can exist before its module is loaded."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_pyglet_image(value: object) -> bool:
    """pyglet 3's images have no public base class, and its `TextureGrid` is a grid over an image."""
    names = {kind.__name__ for kind in type(value).__mro__ if kind.__module__.startswith("pyglet.")}
    return bool(names) and (hasattr(value, "get_image_data") or "TextureGrid" in names)


def _check_rows(rows: tuple[Any, ...]) -> None:
    """Refuse ragged or oversized nested lists before they are copied."""
    lengths = [len(row) for row in rows if isinstance(row, (list, tuple, range)) or getattr(row, "shape", None)]
    check_size("array", max(lengths, default=0), len(rows))
    for length in lengths:
        if length != lengths[0]:
            raise ValueError(f"array has rows of unequal length: {lengths[0]} and {length}")
