"""Alpha from the image types of pygame, pyglet and arcade."""

# Each image is typed `Any` because none of these libraries need be installed.

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from abut._shapes.images.pixel_checks import (
    Color,
    Plane,
    Region,
    channels_alpha,
    check_region,
    clear_where,
    crop,
    opaque,
)


def surface_alpha(surface: Any, key: Color | None, region: Region | None) -> Plane:
    """Per-pixel alpha and the colour key both count. `set_alpha` fades a sprite and leaves its shape alone."""
    own_key = surface.get_colorkey()
    red_bits, green_bits, blue_bits, alpha_bits = surface.get_masks()
    if key is None and own_key is None and alpha_bits in (0xFF000000, 0xFF):
        return crop(np.asarray(surface.get_view("a")).T, region)

    check_region(region, *surface.get_size())
    if region is not None:
        surface = surface.subsurface(region)
    width, height = surface.get_size()
    if not width or not height:
        return opaque((height, width))
    surfarray = sys.modules["pygame"].surfarray
    values = surfarray.array2d(surface).T.astype(np.uint32)
    if surface.get_bytesize() == 1:
        palette = np.array([[tuple(surface.unmap_rgb(index)) for index in range(256)]], np.uint8)
        alpha: Plane = channels_alpha(palette, "RGBA", key)[0][values & 0xFF]
        # The surface's own key is an index, and other entries may have the same colour.
        return alpha if own_key is None else clear_where(alpha, surfarray.array_colorkey(surface).T == 0)

    if alpha_bits:
        step = alpha_bits & -alpha_bits
        alpha = ((values & alpha_bits) // step * 255 // (alpha_bits // step)).astype(np.uint8)
    else:
        alpha = opaque(values.shape)
    color_bits = red_bits | green_bits | blue_bits
    for color in (own_key, key):
        if color is not None:
            alpha = clear_where(alpha, values & color_bits == surface.map_rgb(color) & color_bits)
    return alpha


def pyglet_alpha(image: Any, key: Color | None, region: Region | None) -> Plane:
    check_region(region, image.width, image.height)
    if not image.width or not image.height:
        return crop(opaque((image.height, image.width)), region)
    data = image.get_image_data()
    # Keep the image's own layout: pyglet's conversions invent alpha from a colour, and garble padded rows.
    channels, row = data.format, data.width * len(data.format)
    pitch = data.pitch if abs(data.pitch) >= row else row
    rows = np.frombuffer(data.get_bytes(channels, pitch), np.uint8, data.height * abs(pitch)).reshape(data.height, -1)
    top_down = rows[::-1, :row] if pitch > 0 else rows[:, :row]
    return channels_alpha(crop(top_down.reshape(data.height, data.width, -1), region), channels, key)


def texture_alpha(texture: Any, key: Color | None, region: Region | None) -> Plane:
    """A flipped or turned arcade Texture shares its image with the original, and differs in the order of corners."""
    from abut._shapes.images.image_files import image_alpha

    alpha = image_alpha(texture.image, key, None)
    # Corners are numbered in reading order, so bit 0 means right and bit 1 means bottom.
    top_left, top_right, _, _ = texture._vertex_order
    alpha = alpha[:: -1 if top_left & 2 else 1, :: -1 if top_left & 1 else 1]
    return crop(alpha.T if top_left ^ top_right == 2 else alpha, region)
