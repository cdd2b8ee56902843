"""Alpha from the images of pyglet 2 and 3, and the textures of arcade."""

# Each image is typed `Any` because neither library need be installed.

from __future__ import annotations

import reprlib
import sys
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from abut._shapes.images.arrays import channels_alpha, crop, opaque
from abut._shapes.images.pixel_checks import Key, Plane, Region, check_region

# The (u, v) of the bottom left, bottom right and top left corners of a texture that shows itself, whole and upright.
_WHOLE_TEXTURE = ((0, 0), (1, 0), (0, 1))


def pyglet_alpha(image: Any, key: Key | None, region: Region | None) -> Plane:
    """An image as pyglet draws it. A grid counts as the whole image that it cuts up."""
    if hasattr(image, "rows"):
        image = getattr(image, "image", getattr(image, "texture", image))
    check_region(region, image.width, image.height)
    if not image.width or not image.height:
        return crop(opaque((image.height, image.width)), region)
    try:
        if hasattr(image, "tex_coords"):
            return crop(_drawn_alpha(image, key), region)
        return channels_alpha(*_pixels(image.get_image_data(), region), key)
    except NotImplementedError:
        raise ValueError(f"source is an image whose pixels pyglet cannot give: {reprlib.repr(image)}") from None


def _pixels(data: Any, region: Region | None) -> tuple[Plane, str]:
    """The `[row][column][channel]` bytes of an `ImageData`, from the top down, and the order of the channels."""
    if not hasattr(data, "get_bytes") or getattr(data, "data_type", "B") != "B":
        raise ValueError(f"source must be uncompressed, with a byte for each channel, not {reprlib.repr(data)}")
    top_down = _rows(data)[::-1].reshape(data.height, data.width, -1)
    return (top_down if region is None else crop(top_down, region)), data.format


def _rows(data: Any) -> Plane:
    """From the bottom up, in the image's own layout: pyglet's conversions invent alpha, and garble padded rows."""
    row_bytes = data.width * len(data.format)
    pitch = data.pitch if abs(data.pitch) >= row_bytes else row_bytes
    image = sys.modules["pyglet.image"]
    # Until it is first read, a region holds all of its parent's bytes, and pyglet 3 cuts top-down rows wrongly.
    whole = image.ImageData.get_bytes(data) if isinstance(data, image.ImageDataRegion) else b""
    if len(whole) > data.height * row_bytes:
        left, bottom, values = data.x * len(data.format), data.y, np.frombuffer(whole, np.uint8)
    else:
        left = bottom = 0
        values = np.frombuffer(data.get_bytes(data.format, pitch), np.uint8)[: data.height * abs(pitch)]
    rows = values[: len(values) - len(values) % abs(pitch)].reshape(-1, abs(pitch))
    rows = (rows if pitch > 0 else rows[::-1])[bottom : bottom + data.height, left : left + row_bytes]
    if rows.shape != (data.height, row_bytes):
        raise ValueError(f"source has too few bytes, or reaches outside its parent: {reprlib.repr(data)}")
    return rows


def _drawn_alpha(texture: Any, key: Key | None) -> Plane:
    """A texture shows the part of its owner that lies between its `tex_coords`, which may flip or turn it."""
    owner = texture
    while getattr(owner, "owner", None) not in (None, owner):  # in pyglet 3, a whole texture owns itself
        owner = owner.owner
    data = owner.get_image_data(texture.z) if getattr(texture, "z", 0) else owner.get_image_data()
    alpha = channels_alpha(*_pixels(data, None), key)
    start, right, _, top = (tuple(texture.tex_coords[index : index + 2]) for index in range(0, 12, 3))
    if (start, right, top) == _WHOLE_TEXTURE and alpha.shape == (texture.height, texture.width):
        return alpha
    across = (np.arange(texture.width)[None, :] + 0.5) / texture.width
    up = (np.arange(texture.height)[::-1, None] + 0.5) / texture.height

    def texels(axis: int, count: int) -> NDArray[np.intp]:
        """The column (axis 0) or the row (axis 1) of the owner that lies under the centre of each pixel."""
        place = np.full((1, 1), float(start[axis]))
        for corner, share in ((right, across), (top, up)):
            if corner[axis] != start[axis]:
                place = place + share * (corner[axis] - start[axis])
        index: NDArray[np.intp] = np.floor(place * count).astype(np.intp) % count
        return index

    drawn = alpha[::-1][texels(1, data.height), texels(0, data.width)]
    return np.broadcast_to(drawn, (texture.height, texture.width))


def texture_alpha(texture: Any, key: Key | None, region: Region | None) -> Plane:
    """A flipped or turned arcade Texture shares its image with the original, and differs in the order of corners."""
    from abut._shapes.images.image_files import image_alpha

    alpha = image_alpha(texture.image, key, None)
    # The order is public only as the end of the texture's name in an atlas.
    top_left, top_right, _, _ = next(
        order for order in permutations(range(4)) if texture.atlas_name.endswith(texture.create_atlas_name("", order))
    )
    # Corners are numbered in reading order, so bit 0 means right and bit 1 means bottom.
    alpha = alpha[:: -1 if top_left & 2 else 1, :: -1 if top_left & 1 else 1]
    return crop(alpha.T if top_left ^ top_right == 2 else alpha, region)
