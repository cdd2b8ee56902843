"""Alpha from image files and Pillow images."""

from __future__ import annotations

import io
import os
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from abut._base.errors import AssetError
from abut._shapes.images.arrays import channels_alpha, clear_where, crop
from abut._shapes.images.pixel_checks import Key, Plane, Region, check_region

# Pillow stretches 2- and 4-bit grey to 0..255, but leaves the transparent value as the file has it.
_GREY_STRETCH = {"L;4": 17, "L;2": 85}
# Converting takes a dozen bytes a pixel, so a large image is converted a band of rows at a time.
_BAND_PIXELS = 2**20


def image_alpha(source: Any, key: Key | None, region: Region | None) -> Plane:
    """`source` is a Pillow image, a path or a binary file."""
    if isinstance(source, Image.Image):
        name = getattr(source, "filename", "") or "image"
        check_region(region, *source.size)
        with _decoding(name):
            return _alpha(source, key, region)
    if isinstance(source, io.TextIOBase):
        raise TypeError(f"source must be opened in binary mode, not {reprlib.repr(source)}")
    name = _name(source)
    with _decoding(name):
        opened = Image.open(source)
    with opened as image:
        try:
            check_region(region, *image.size)
        except ValueError as error:
            raise (AssetError if region is None else ValueError)(f"{name}: {error}") from None
        with _decoding(name):
            return _alpha(image, key, region)


def image_size(file: Any) -> tuple[int, int]:
    """Reads only the header of a path or binary file."""
    with _decoding(_name(file)), Image.open(file) as image:
        return int(image.width), int(image.height)


def _name(file: object) -> object:
    return os.fsdecode(file) if isinstance(file, (str, os.PathLike)) else getattr(file, "name", "image file")


@contextmanager
def _decoding(name: object) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, MemoryError):
        raise
    except UnidentifiedImageError:
        raise AssetError(f"{name}: not an image in a format that Pillow reads") from None
    except Exception as error:  # Pillow's decoders raise a dozen unrelated types
        raise AssetError(f"{name}: cannot read the image: {str(error) or type(error).__name__}") from error


def _alpha(image: Image.Image, key: Key | None, region: Region | None) -> Plane:
    transparent = image.info.get("transparency")
    hidden = None
    if transparent is not None and (image.mode in ("1", "L", "RGB") or image.mode.startswith("I")):
        if image.format == "PNG" and getattr(image, "tile", None):
            # Loading makes an image forget its depth, so leave the caller's as it is for the next call.
            image = _reopened(image)
        hidden = crop(_matches(image, transparent), region)
    x, y, width, height = region or (0, 0, *image.size)
    image.load()
    alpha = np.empty((height, width), np.uint8)
    rows = _BAND_PIXELS // max(width, 1)
    for top in range(0, height if width else 0, rows):
        band = image.crop((x, y + top, x + width, y + min(top + rows, height)))
        alpha[top : top + rows] = _band_alpha(band, key)
    return alpha if hidden is None else clear_where(alpha, hidden)


def _band_alpha(image: Image.Image, key: Key | None) -> Plane:
    if key is None and image.mode == "RGBA":
        return _bytes(image.getchannel("A"))[:, :, 0]
    if image.mode.startswith("I"):
        pixels, channels = (np.asarray(image) >> 8).astype(np.uint8)[:, :, None], "L"
    elif image.mode in ("L", "LA", "RGB", "RGBA"):
        pixels, channels = _bytes(image), image.mode
    else:
        channels = "LA" if image.mode == "La" else "RGBA"
        pixels = _bytes(image.convert(channels))
    return channels_alpha(pixels, channels, key)


def _bytes(image: Image.Image) -> Plane:
    return np.frombuffer(image.tobytes(), np.uint8).reshape(image.height, image.width, len(image.getbands()))


def _matches(image: Image.Image, transparent: Any) -> NDArray[np.bool_]:
    """Where a grey or RGB image has its transparent value, compared at the file's own depth."""
    samples: NDArray[Any]
    unread = getattr(image, "tile", None) if image.format == "PNG" else None
    layout = unread[0][3] if unread else None
    if layout == "RGB;16B":
        samples = _low_bytes(image) | _bytes(image).astype(np.uint16) << 8
    else:
        samples = np.asarray(image)
        if image.mode == "1":
            transparent = bool(transparent)
        elif image.mode == "L":
            transparent *= _GREY_STRETCH.get(layout, 1) if layout else _guess_stretch(samples, transparent)
        elif image.mode == "RGB" and max(transparent) > 255:
            transparent = [level >> 8 for level in transparent]
    matches: NDArray[np.bool_] = samples == transparent
    return np.asarray(matches.all(axis=2)) if image.mode == "RGB" else matches


def _reopened(image: Any) -> Image.Image:
    twin = Image.open(image.fp)
    twin.seek(image.tell())
    return twin


def _low_bytes(image: Image.Image) -> Plane:
    """Pillow keeps the high byte of a 16-bit colour. Told the opposite byte order, it keeps the low one."""
    twin: Any = _reopened(image)
    tile, layout = twin.tile[0], "RGB;16L"
    twin.tile = [tile._replace(args=layout) if hasattr(tile, "_replace") else (*tile[:3], layout)]
    return _bytes(twin)


def _guess_stretch(samples: NDArray[Any], transparent: int) -> int:
    """A loaded image has forgotten its depth, but a stretched one holds only multiples of the stretch."""
    for stretch in sorted(_GREY_STRETCH.values(), reverse=True):
        if transparent * stretch <= 255 and not (samples % stretch).any():
            return stretch
    return 1
