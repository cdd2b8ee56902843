# cython: annotation_typing=False
"""The pixels and the alpha of a pygame Surface, without NumPy. Pixels are little-endian."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.simd import lowest_bit
from cython.cimports.abut._shapes.images.planes import BytePlane, new_plane, plane_over
from cython.cimports.abut._shapes.images.surfaces import AlphaRule, Channel
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.string import memcpy, memset

from abut._shapes.images.pixel_checks import LUMA_WEIGHTS, check_region, grey_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._shapes.images.pixel_checks import Color, Key, Region


def surface_pixels(surface: Any) -> BytePlane:
    """The first byte of each pixel; the column stride is the size of a pixel. The surface is locked while this lives.

    SDL frees the pixels of an `RLEACCEL` surface when it is blitted, and makes new ones when it is locked. So a
    subsurface's own pointer may dangle, and its pixels are found through the surface that owns them. Of pygame's
    views, the 2-D one reads the pointer after it locks, and those of one channel read it before.
    """
    owner = surface if surface.get_parent() is None else surface.get_abs_parent()
    plane = plane_over(owner.get_view())
    columns = address(plane._memory)
    is_grid = columns.ndim == 2 and 1 <= columns.itemsize <= 4 and columns.strides[0] == columns.itemsize
    if not is_grid or columns.strides[1] < columns.shape[0] * columns.itemsize:
        raise ValueError("a Surface must have 8, 16, 24 or 32 bits a pixel")
    plane._lay_out(columns.shape[0], columns.shape[1], columns.strides[1], columns.strides[0])
    if owner is not surface:
        (x, y), (width, height) = surface.get_abs_offset(), surface.get_size()
        crop_plane(plane, x, y, width, height)
    return plane


def crop_plane(plane: BytePlane, x: int, y: int, width: int, height: int) -> None:
    if min(x, y, width, height) < 0 or width > plane._shape[1] - x or height > plane._shape[0] - y:
        raise ValueError("a subsurface must lie within its parent, which has changed size")
    plane._first = address(plane._first[y * plane._strides[0] + x * plane._strides[1]])
    plane._shape[0], plane._shape[1] = height, width


def surface_alpha(surface: Any, key: Key | None, region: Region | None) -> BytePlane:
    """Per-pixel alpha and the colour key both count. `set_alpha` fades a sprite and leaves its shape alone."""
    try:
        pixels = surface_pixels(surface)
    except RuntimeError as error:  # pygame.error is one
        raise ValueError(f"source is a Surface with no pixels: {error}") from None
    # A sprite is far within the limits, and is spared the call.
    if region is not None or max(pixels._shape[0], pixels._shape[1]) > 4096:
        check_region(region, pixels._shape[1], pixels._shape[0])
    if region is not None:
        crop_plane(pixels, region[0], region[1], region[2], region[3])

    own_key, pixel_bytes = surface.get_colorkey(), pixels._strides[1]
    if key is None and own_key is None and pixel_bytes == 4:
        alpha_bits = cast(uint32_t, surface.get_masks()[3])
        if alpha_bits >> 24 == 0xFF or alpha_bits == 0xFF:
            pixels._first = address(pixels._first[0 if alpha_bits == 0xFF else 3])
            return pixels
    rule = declare(AlphaRule)
    memset(address(rule), 0, sizeof(AlphaRule))
    if pixel_bytes == 1:
        set_palette_rule(address(rule), surface, own_key, key)
        return alpha_by_rule(pixels, address(rule))
    set_color_rule(address(rule), surface, (own_key, None if key is None else key.color))
    alpha = alpha_by_rule(pixels, address(rule))
    if key is not None and key.greys is not None:
        clear_other_greys(alpha, pixels, surface.get_masks(), key.greys.start, key.greys.stop)
    return alpha


def set_color_rule(rule: pointer[AlphaRule], surface: Any, keys: tuple[Any, Any]) -> None:
    """A key is compared at the surface's own depth."""
    red_bits, green_bits, blue_bits, alpha_bits = surface.get_masks()
    rule.color_bits, rule.alpha_bits = (red_bits | green_bits | blue_bits) & 0xFFFFFFFF, alpha_bits & 0xFFFFFFFF
    rule.alpha_shift = lowest_bit(rule.alpha_bits) if rule.alpha_bits else 0
    top_level = min(rule.alpha_bits >> rule.alpha_shift, cast(uint32_t, 255))
    rule.alpha_bits = top_level << rule.alpha_shift
    level = declare(uint32_t)
    for level in range(top_level + 1):
        rule.levels[level] = cast(uint8_t, level * 255 // top_level if top_level else 255)
    for key in keys:
        if key is not None:
            rule.keys[rule.key_count] = surface.map_rgb(key) & rule.color_bits
            rule.key_count += 1


def set_palette_rule(rule: pointer[AlphaRule], surface: Any, own_key: Any, key: Key | None) -> None:
    rule.alpha_bits = rule.color_bits = 0xFF
    color, greys = key or (None, None)
    palette = []
    index = declare(cython.int)
    for index in range(256):
        red, green, blue, alpha = surface.unmap_rgb(index)
        palette.append((red, green, blue))
        is_keyed = palette[index] == color or (greys is not None and grey_level(red, green, blue) not in greys)
        rule.levels[index] = 0 if is_keyed else alpha
    if own_key is not None:
        rule.keys[0], rule.key_count = key_index(surface, palette, tuple(own_key)[:3]), 1


def key_index(surface: Any, palette: list[Color], own_key: Any) -> Any:
    """A surface's own key is an index, but pygame gives only its colour, which other entries may share."""
    if palette.count(own_key) == 1:
        return palette.index(own_key)
    # An empty copy keeps the key. Under a palette of numbered reds, the key's colour tells its index.
    probe = surface.subsurface((0, 0, 0, 0)).copy()
    probe.set_palette([(red, 0, 0) for red in bytes(range(256))])
    return probe.get_colorkey()[0]


def alpha_by_rule(pixels: BytePlane, rule: pointer[AlphaRule]) -> BytePlane:
    alpha = new_plane(pixels._shape[1], pixels._shape[0])
    for y in range(pixels._shape[0]):
        row = address(pixels._first[y * pixels._strides[0]])
        apply_rule(rule, row, pixels._strides[1], pixels._shape[1], address(alpha._first[y * alpha._strides[0]]))
    return alpha


def apply_rule(
    shared_rule: pointer[AlphaRule], pixels: cython.p_uchar, pixel_bytes: int, count: int, alpha: cython.p_uchar
) -> None:
    """Works on a copy of the rule, which the compiler then knows that no write to `alpha` can change."""
    rule = shared_rule[0]
    for x in range(count):
        pixel = pixel_at(address(pixels[x * pixel_bytes]), pixel_bytes)
        color = pixel & rule.color_bits
        keyed = ((rule.key_count > 0) & (color == rule.keys[0])) | ((rule.key_count > 1) & (color == rule.keys[1]))
        alpha[x] = cast(uint8_t, rule.levels[(pixel & rule.alpha_bits) >> rule.alpha_shift] * (not keyed))


def pixel_at(first: cython.p_uchar, pixel_bytes: int) -> int:
    pixel = declare(uint32_t)
    if pixel_bytes == 4:
        memcpy(address(pixel), first, 4)
        return pixel
    pixel = first[0]
    if pixel_bytes > 1:
        pixel |= cast(uint32_t, first[1]) << 8
    if pixel_bytes > 2:
        pixel |= cast(uint32_t, first[2]) << 16
    return pixel


def clear_other_greys(alpha: BytePlane, pixels: BytePlane, masks: Any, start: int, stop: int) -> None:
    """Keeps the alpha of the pixels whose `grey_level` is from `start` up to `stop`."""
    red = declare(Channel)
    green = declare(Channel)
    blue = declare(Channel)
    set_channel(address(red), masks[0] & 0xFFFFFFFF, LUMA_WEIGHTS[0])
    set_channel(address(green), masks[1] & 0xFFFFFFFF, LUMA_WEIGHTS[1])
    set_channel(address(blue), masks[2] & 0xFFFFFFFF, LUMA_WEIGHTS[2])
    for y in range(pixels._shape[0]):
        row, kept = address(pixels._first[y * pixels._strides[0]]), address(alpha._first[y * alpha._strides[0]])
        for x in range(pixels._shape[1]):
            pixel = pixel_at(address(row[x * pixels._strides[1]]), pixels._strides[1])
            luma = share_of(address(red), pixel) + share_of(address(green), pixel) + share_of(address(blue), pixel)
            if not start <= (luma + 0x8000) >> 16 < stop:
                kept[x] = 0


def set_channel(channel: pointer[Channel], bits: int, weight: int) -> None:
    """A channel of fewer than eight bits is stretched to 0..255, and a wider one is read by its high eight."""
    channel.shift = lowest_bit(bits) if bits else 0
    while bits >> channel.shift > 255:
        channel.shift += 1
    channel.top_level = bits >> channel.shift
    level = declare(uint32_t)
    for level in range(channel.top_level + 1):
        channel.shares[level] = level * 255 // channel.top_level * weight if level else 0


def share_of(channel: pointer[Channel], pixel: int) -> int:
    return channel.shares[(pixel >> channel.shift) & channel.top_level]
