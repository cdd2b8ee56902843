"""`abut show`: what would collide in an image, atlas or map, over its art."""

from __future__ import annotations

import math
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from abut import AssetError, Box, Collider, Mask
from abut._cli.canvas import BLUE, GREEN, VIOLET, WHITE, YELLOW, Bounds, Canvas, Color, check_output, union
from abut._cli.crowded_canvas import CROWD, CrowdedCanvas
from abut._cli.wording import counted
from abut.assets import load_atlas
from abut.assets._art import Art, LdtkWorld, atlas_art, file_kind, image_art, tiled_art
from abut.assets._plans import Copies, collector_paused, make_copies
from abut.assets._tiled.colliders import tiled_plans
from abut.assets._tiled.maps import TiledMap


class _Group(NamedTuple):
    """Colliders that are drawn in one colour, and what the caption calls them and it."""

    noun: str
    hue: str
    color: Color
    members: list[Copies]

    @property
    def size(self) -> int:
        return sum(len(item.shifts) for item in self.members)


def run(arguments: Namespace) -> None:
    path: Path = arguments.file
    output = arguments.output or Path(f"{path.stem}-collision.png")
    check_output(output, path)
    kind, layers = file_kind(path), arguments.layer and set(arguments.layer)
    if layers and kind == "image":
        raise ValueError(f"{path}: a file of this kind has no layers")
    if kind != "ldtk" and (arguments.world, arguments.depth) != (None, None):
        raise ValueError(f"{path}: a file of this kind has no {'depths' if arguments.world is None else 'worlds'}")
    with collector_paused():
        if kind == "image":
            canvas, caption = _image(path)
        elif kind == "atlas":
            canvas, caption = _atlas(path, layers)
        elif kind == "ldtk":
            canvas, caption = _ldtk(path, arguments.world, arguments.depth, layers, arguments.tiles)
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
    played = []
    try:
        played.append(counted(len(atlas.animations), "animation"))
        for frame, (x, y) in zip(atlas.values(), corners, strict=True):
            slices += [Collider(Box(*box[2:]), (x + box[0], y + box[1])) for box in frame.slices.values()]
            if any(frame.origin):
                origins.append((x + frame.origin[0], y + frame.origin[1]))
    except AssetError as error:
        print(f"abut: drawing the frames alone: {error}", file=sys.stderr)
    canvas.colliders(masks, GREEN)
    canvas.colliders(slices, VIOLET, 0.1)
    for origin in origins:
        canvas.dot(origin, YELLOW, 4)
    key = ["slices in violet"] * bool(slices) + ["origins in yellow"] * bool(origins)
    return canvas, ", ".join([counted(len(atlas), "frame"), *played, *key])


def _ldtk(path: Path, name: str | None, depth: int | None, layers: set[str] | None, tiles: str) -> tuple[Canvas, str]:
    if tiles == "shapes":
        raise ValueError("--tiles shapes is for Tiled maps; the tiles of LDtk have a cell and pixels")
    world = LdtkWorld(path, name, depth)
    found = list(make_copies(world.plans(layers, "pixels" if tiles == "pixels" else "cell")))
    groups = [
        _Group("cell", "green", GREEN, [item for item in found if item.is_in_cells]),
        _Group("object", "yellow", YELLOW, [item for item in found if not item.is_in_cells]),
    ]
    canvas, caption = _map(groups, world.art())
    caption += f", at depth {world.depth}" * world.has_other_depths
    return canvas, caption if world.is_the_only_one else f"{caption}, of the world {world.name}"


def _tiled(path: Path, layers: set[str] | None, tiles: str) -> tuple[Canvas, str]:
    found = list(make_copies(tiled_plans(TiledMap(path), layers, tiles)))
    blocking = [item for item in found if item.collider.blocks]
    groups = [
        _Group("tile shape", "green", GREEN, [item for item in blocking if item.is_in_cells]),
        _Group("object shape", "blue", BLUE, [item for item in blocking if not item.is_in_cells]),
        _Group("point", "yellow", YELLOW, [item for item in found if not item.collider.blocks]),
    ]
    return _map(groups, tiled_art(path))


def _map(groups: list[_Group], layers: Iterator[Art]) -> tuple[Canvas, str]:
    try:
        art = [layer for layer in layers if len(layer.kinds)]
    except AssetError as error:
        print(f"abut: drawing without the art: {error}", file=sys.stderr)
        art = []
    extents = [_copies_bounds(item) for group in groups for item in group.members] + list(map(_art_bounds, art))
    is_crowded = max(sum(group.size for group in groups), sum(len(layer.kinds) for layer in art)) > CROWD
    canvas = (CrowdedCanvas if is_crowded else Canvas)(union(extents))
    canvas.layers(art)
    for group in groups:
        canvas.copies(group.members, group.color)
    counts = [f"{counted(group.size, group.noun)} in {group.hue}" for group in groups if group.members]
    return canvas, ", ".join(counts) or "no colliders"


def _copies_bounds(copies: Copies) -> Bounds:
    left, top, right, bottom = copies.collider.bounds
    (least_x, least_y), (most_x, most_y) = copies.shifts.min(axis=0).tolist(), copies.shifts.max(axis=0).tolist()
    return left + least_x, top + least_y, right + most_x, bottom + most_y


def _art_bounds(art: Art) -> Bounds:
    frames = [Collider(Box(*image.size), pose[:2], angle=pose.angle, scale=pose.scale) for image, pose in art.looks]
    left, top, right, bottom = np.array([frame.bounds for frame in frames])[art.kinds].T
    return (left + art.x).min(), (top + art.y).min(), (right + art.x).max(), (bottom + art.y).max()
