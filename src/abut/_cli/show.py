"""`abut show`: what would collide in an image, atlas or map, over its art."""

from __future__ import annotations

import math
import sys
from argparse import Namespace
from pathlib import Path
from typing import Literal

from abut import AssetError, Box, Collider, Mask
from abut._cli.canvas import BLUE, GREEN, VIOLET, WHITE, YELLOW, Canvas, check_output, union
from abut._cli.wording import counted
from abut.assets import load_atlas, load_tiled
from abut.assets._art import atlas_art, file_kind, image_art, map_art


def run(arguments: Namespace) -> None:
    path: Path = arguments.file
    output = arguments.output or Path(f"{path.stem}-collision.png")
    check_output(output, path)
    kind = file_kind(path)
    if kind == "image":
        canvas, caption = _image(path)
    elif kind == "atlas":
        canvas, caption = _atlas(path)
    else:
        canvas, caption = _map(path, arguments.tiles)
    canvas.save(output, path.name, caption)
    encoding = sys.stdout.encoding or "utf-8"
    print(f"{output}: {caption}".encode(encoding, "backslashreplace").decode(encoding))


def _image(path: Path) -> tuple[Canvas, str]:
    mask = Mask.from_image(path)
    canvas = Canvas((0, 0, mask.width, mask.height))
    canvas.art(image_art(path), Collider(mask))
    canvas.colliders([Collider(mask)], GREEN)
    return canvas, f"{mask.width} x {mask.height} pixels, {mask.count:,} solid"


def _atlas(path: Path) -> tuple[Canvas, str]:
    """The frames as a game gets them, untrimmed and upright, in rows."""
    atlas, art = load_atlas(path), atlas_art(path)
    sizes = [(frame.mask.width, frame.mask.height) for frame in atlas.values()]
    row_width = 1.7 * math.sqrt(sum(width * height for width, height in sizes)) + 1
    gap = math.ceil(max(row_width / 30, max((width for width, _ in sizes), default=0) / 24))
    corners, x, y, bottom = [], 0, 0, 0
    for width, height in sizes:
        if x and x + width > row_width:
            x, y = 0, bottom + gap
        corners.append((x, y))
        x, bottom = x + width + gap, max(bottom, y + height)

    canvas = Canvas(
        union((x, y, x + width, y + height) for (x, y), (width, height) in zip(corners, sizes, strict=True))
    )
    masks, slices, origins = [], [], []
    frames = [Collider(Box(*size), corner) for size, corner in zip(sizes, corners, strict=True)]
    canvas.tint(canvas.coverage(frames), WHITE, 0.08)
    for (name, frame), (x, y) in zip(atlas.items(), corners, strict=True):
        canvas.art(art[name], Collider(frame.mask, (x + frame.offset[0], y + frame.offset[1])))
        canvas.label((x + frame.mask.width / 2, y + frame.mask.height), name, frame.mask.width + 0.8 * gap)
        masks.append(Collider(frame.mask, (x, y)))
        slices += [Collider(Box(*box[2:]), (x + box[0], y + box[1])) for box in frame.slices.values()]
        if any(frame.origin):
            origins.append((x + frame.origin[0], y + frame.origin[1]))
    canvas.colliders(masks, GREEN)
    canvas.colliders(slices, VIOLET, 0.1)
    for origin in origins:
        canvas.dot(origin, YELLOW, 4)
    key = ["slices in violet"] * bool(slices) + ["origins in yellow"] * bool(origins)
    return canvas, ", ".join([counted(len(atlas), "frame"), counted(len(atlas.animations), "animation"), *key])


def _map(path: Path, tiles: Literal["auto", "shapes", "cell", "pixels"]) -> tuple[Canvas, str]:
    colliders = load_tiled(path, tiles=tiles)
    try:
        art = [
            (image, Collider(Box(*image.size), (x, y), angle=angle, scale=scale))
            for image, (x, y, angle, scale) in map_art(path)
        ]
    except AssetError as error:
        print(f"abut: drawing without the art: {error}", file=sys.stderr)
        art = []
    canvas = Canvas(union(posed.bounds for posed in [*colliders, *(frame for _, frame in art)]))
    for image, frame in art:
        canvas.art(image, frame)
    groups = [
        ("tile shape", "green", GREEN, [item for item in colliders if item.blocks and item.data.cell is not None]),
        ("object shape", "blue", BLUE, [item for item in colliders if item.blocks and item.data.cell is None]),
        ("point", "yellow", YELLOW, [item for item in colliders if not item.blocks]),
    ]
    for _, _, color, members in groups:
        canvas.colliders(members, color)
    counts = [f"{counted(len(members), noun)} in {hue}" for noun, hue, _, members in groups if members]
    return canvas, ", ".join(counts) or "no colliders"
