"""Writes Aseprite files from the format's specification, for the asset tests."""

import struct
import zlib

import numpy as np
from made_files import rgba

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def layer(name="art", flags=VISIBLE, level=0, opacity=255, kind=0, blend=0, tail=b""):
    return chunk(0x2004, struct.pack("<3H4xHB3x", flags, kind, level, blend, opacity) + text(name) + tail)


def group(name, **options):
    return layer(name, kind=1, **options)


def tile_layer(name="tiles", tileset=0):
    return layer(name, kind=2, tail=struct.pack("<I", tileset))


def any_cel(kind, data, index=0, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, x, y, opacity, kind, z) + data)


def cel(pixels, index=0, raw=False, **options):
    pixels = rgba(pixels) if isinstance(pixels, str) else np.array(pixels, np.uint8)
    data = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
    return any_cel(0 if raw else 2, struct.pack("<HH", pixels.shape[1], pixels.shape[0]) + data, index, **options)


def link(frame, index=0, **options):
    return any_cel(1, struct.pack("<H", frame), index, **options)


def tilemap(numbers, index=0, **options):
    numbers = np.array(numbers, "<u4")
    header = struct.pack("<3H4I10x", *numbers.shape[::-1], 32, DIAGONAL - 1, FLIP_X, FLIP_Y, DIAGONAL)
    return any_cel(3, header + zlib.compress(numbers.tobytes()), index, **options)


def tileset(*tiles, flags=6):
    pixels = np.array([rgba(tile) for tile in tiles])
    data = zlib.compress(pixels.tobytes())
    header = struct.pack("<3I2H16x", 0, flags, len(tiles), pixels.shape[2], pixels.shape[1]) + text("set")
    return chunk(0x2023, header + bytes(8 * (flags & 1)) + struct.pack("<I", len(data)) + data)


def palette(*alphas):
    colors = b"".join(struct.pack("<H4B", 1, 9, 9, 9, alpha) + text("named") for alpha in alphas)
    return chunk(0x2019, struct.pack("<3I8x", len(alphas), 0, len(alphas) - 1) + colors)


def tags(*spans):
    """Each is a name, the first and last frames, and a direction."""
    listed = b"".join(struct.pack("<HHB12x", *numbers) + text(name) for name, *numbers in spans)
    return chunk(0x2018, struct.pack("<H8x", len(spans)) + listed)


def slice_with_pivots(name, *keys):
    """Each key is a frame, a rectangle and a pivot. The slice is a nine-patch too."""
    listed = b"".join(struct.pack("<IiiII16xii", *key) for key in keys)
    return chunk(0x2022, struct.pack("<II4x", len(keys), 3) + text(name) + listed)


def sprite(*frames, size=(4, 2), depth=32, flags=1, transparent=0, durations=()):
    body = b""
    for index, chunks in enumerate(frames):
        data, duration = b"".join(chunks), durations[index] if durations else 100
        body += struct.pack("<I3H2xI", len(data) + 16, 0xF1FA, len(chunks), duration, len(chunks)) + data
    header = struct.pack("<I5HIH8xB3xH", 128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 70, transparent, 0)
    return header.ljust(128, b"\0") + body


def write_sprite(folder, *frames, name="hero.aseprite", **options):
    (folder / name).write_bytes(sprite(*frames, **options))
    return folder / name
