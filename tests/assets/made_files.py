"""Small images and maps for the asset tests."""

import json
import struct
import zlib

import numpy as np
from PIL import Image

H, V, D, HEX = 1 << 31, 1 << 30, 1 << 29, 1 << 28


def cells(text):
    return np.array([[letter == "#" for letter in row] for row in text.split("/")])


def spelled(mask):
    return "/".join("".join("#" if solid else "." for solid in row) for row in mask.to_array())


def rgba(solid):
    solid = cells(solid) if isinstance(solid, str) else np.asarray(solid)
    pixels = np.full((*solid.shape, 4), (200, 120, 40, 0), np.uint8)
    pixels[solid, 3] = 255
    return pixels


def write_image(path, solid):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(rgba(solid)).save(path, "PNG")
    return path


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


def png(width, depth, color_type, rows, height=None, interlaced=False, **chunks):
    """A PNG of unfiltered rows of bytes, for the depths that Pillow does not write."""
    header = struct.pack(">IIBBBBB", width, height or len(rows), depth, color_type, 0, 0, interlaced)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"".join(b"\0" + row for row in rows)), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name.encode() + data + struct.pack(">I", zlib.crc32(name.encode() + data))
        for name, data in parts.items()
    )


def tag(element, /, *children, **attributes):
    spelled_attributes = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{element}{spelled_attributes}>{''.join(children)}</{element}>"


def tileset(*children, size=(16, 16), **attributes):
    """Four tiles in a row, on an image that need not exist."""
    attributes = {"firstgid": 1, "tilewidth": size[0], "tileheight": size[1], "tilecount": 4} | attributes
    return tag("tileset", tag("image", source="tiles.png", width=4 * size[0], height=size[1]), *children, **attributes)


def shaped_tile(*objects, **attributes):
    return tag("tile", tag("objectgroup", *objects), **{"id": 0} | attributes)


def layer(rows, *children, **attributes):
    data = tag("data", ",\n".join(",".join(map(str, row)) for row in rows), encoding="csv")
    return tag("layer", *children, data, **{"name": "ground", "width": len(rows[0]), "height": len(rows)} | attributes)


def objects(*children, **attributes):
    return tag("objectgroup", *children, **{"name": "things"} | attributes)


def properties(**values):
    return tag("properties", *(tag("property", name=name, value=value) for name, value in values.items()))


MAP = {"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16}


def write_tmx(folder, *children, **attributes):
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return write(folder / "level.tmx", declaration + tag("map", *children, **MAP | attributes))


def write_tmj(folder, *layers, **fields):
    tiles = {"firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16, "tilecount": 4}
    return write(folder / "level.tmj", {"type": "map", **MAP, "tilesets": [tiles], "layers": layers} | fields)


def boxes(colliders):
    """Each collider's bounds as x, y, width and height."""
    return [
        tuple(round(value, 6) for value in (left, top, right - left, bottom - top))
        for left, top, right, bottom in (collider.bounds for collider in colliders)
    ]


def ldtk_layer(kind, name, grid=8, offset=(0, 0), **fields):
    uid = {"IntGrid": 1, "Entities": 2}.get(kind, 3)
    place = {"__gridSize": grid, "__pxTotalOffsetX": offset[0], "__pxTotalOffsetY": offset[1]}
    return {"__identifier": name, "__type": kind, "layerDefUid": uid, "__tilesetDefUid": 7, **place, **fields}


def int_grid(rows, name="Walls", **options):
    values = [value for row in rows for value in row]
    return ldtk_layer("IntGrid", name, **{"__cWid": len(rows[0]), "__cHei": len(rows), "intGridCsv": values} | options)


def ldtk_level(*layers, name="Cave", at=(0, 0), **fields):
    place = {"worldX": at[0], "worldY": at[1], "pxWid": 40, "pxHei": 24}
    return {"identifier": name, "iid": f"{name}-iid", **place, "layerInstances": layers} | fields


def write_ldtk(folder, *levels, image="tiles.png", side=2, pivot=0, **fields):
    values = [{"value": 3, "identifier": "ice"}, {"value": 1, "identifier": "stone"}, {"value": 2, "identifier": None}]
    definitions = {
        "layers": [
            {"uid": 1, "identifier": "Walls", "intGridValues": values},
            {"uid": 3, "identifier": "Art", "tilePivotX": pivot, "tilePivotY": pivot},
        ],
        "tilesets": [{"uid": 7, "identifier": "Tiles", "relPath": image, "tileGridSize": side}],
    }
    project = {"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": definitions, "levels": levels, "worlds": []}
    return write(folder / "game.ldtk", project | fields)
