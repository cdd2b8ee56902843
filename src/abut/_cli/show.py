"""`abut show`: what would collide in an image, atlas or map, over its art."""

from __future__ import annotations

import math
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import numpy as np

from abut import AssetError, Box, Collider, Mask
from abut._cli.canvas import BLUE, GREEN, VIOLET, WHITE, YELLOW, Bounds, Canvas, Color, check_output, union
from abut._cli.crowded_canvas import CROWD, CrowdedCanvas
from abut._cli.wording import counted
from abut.assets import load_atlas, load_tiled
from abut.assets._art import Art, LdtkWorld, atlas_art, file_kind, image_art, tiled_art
from abut.assets._plans import collector_paused


def run(arguments: Namespace) -> None:
    path: Path = arguments.file
    output = arguments.output or Path(f"{path.stem}-collision.png")
    check_output(output, path)
    kind, layers = file_kind(path), arguments.layer and set(arguments.layer)
    if (layers and kind == "image") or (arguments.world is not None and kind != "ldtk"):
        raise ValueError(f"{path}: a file of this kind has no {'layers' if kind == 'image' and layers else 'worlds'}")
    with collector_paused():
        if kind == "image":
            canvas, caption = _image(path)
        elif kind == "atlas":
            canvas, caption = _atlas(path, layers)
        elif kind == "ldtk":
            canvas, caption = _ldtk(path, arguments.world, layers, arguments.tiles)
        else:
            canvas, caption = _tiled(path, layers, arguments.tiles)
    canvas.save(output, path.name, caption)
    encoding = sys.stdout.encoding or "utf-8"
    print(f"{output}: {caption}".encode(encoding, "backslashreplace").decode(encoding))


def _image(path: Path) -> tuple[Canvas, str]:
    mask = Mask.from_image(path)
    canvas = Canvas((0, 0, mask.width, mask.height))
    canvas.art(image_art(path), Collider(mask))
    canvas.colliders([Collider(mask)], GREEN)
    return canvas, f"{mask.width} x {mask.height} pixels, {mask.count:,} solid"


def _atlas(path: Path, layers: set[str] | None) -> tuple[Canvas, str]:
    """The frames as a game gets them, untrimmed and upright, in rows."""
    atlas, art = load_atlas(path, layers=layers), atlas_art(path, layers)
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


def _ldtk(path: Path, name: str | None, layers: set[str] | None, tiles: str) -> tuple[Canvas, str]:
    if tiles == "shapes":
        raise ValueError("--tiles shapes is for Tiled maps; the tiles of LDtk have a cell and pixels")
    world = LdtkWorld(path, name)
    colliders = world.colliders(layers, "pixels" if tiles == "pixels" else "cell")
    groups = [
        ("cell", "green", GREEN, [item for item in colliders if item.blocks]),
        ("object", "yellow", YELLOW, [item for item in colliders if not item.blocks]),
    ]
    canvas, caption = _map(groups, world.art())
    return canvas, caption if world.is_the_only_one else f"{caption}, of the world {world.name}"


def _tiled(
    path: Path, layers: set[str] | None, tiles: Literal["auto", "shapes", "cell", "pixels"]
) -> tuple[Canvas, str]:
    colliders = load_tiled(path, layers=layers, tiles=tiles)
    blocking = [item for item in colliders if item.blocks]
    groups = [
        ("tile shape", "green", GREEN, [item for item in blocking if item.data.cell is not None]),
        ("object shape", "blue", BLUE, [item for item in blocking if item.data.cell is None]),
        ("point", "yellow", YELLOW, [item for item in colliders if not item.blocks]),
    ]
    return _map(groups, tiled_art(path))


def _map(groups: list[tuple[str, str, Color, list[Collider]]], layers: Iterator[Art]) -> tuple[Canvas, str]:
    """Each group has a noun, the name of its colour, the colour, and its colliders."""
    try:
        art = [layer for layer in layers if len(layer.kinds)]
    except AssetError as error:
        print(f"abut: drawing without the art: {error}", file=sys.stderr)
        art = []
    extents = [collider.bounds for *_, members in groups for collider in members]
    is_crowded = max(len(extents), sum(len(layer.kinds) for layer in art)) > CROWD
    canvas = (CrowdedCanvas if is_crowded else Canvas)(union(extents + [_art_bounds(layer) for layer in art]))
    canvas.layers(art)
    for _, _, color, members in groups:
        canvas.colliders(members, color)
    counts = [f"{counted(len(members), noun)} in {hue}" for noun, hue, _, members in groups if members]
    return canvas, ", ".join(counts) or "no colliders"


def _art_bounds(art: Art) -> Bounds:
    frames = [Collider(Box(*image.size), pose[:2], angle=pose.angle, scale=pose.scale) for image, pose in art.looks]
    left, top, right, bottom = np.array([frame.bounds for frame in frames])[art.kinds].T
    return (left + art.x).min(), (top + art.y).min(), (right + art.x).max(), (bottom + art.y).max()
