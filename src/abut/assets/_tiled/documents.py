"""Opens a map, tileset or template. XML is recast in the form of Tiled's JSON, so the rest reads one format."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from abut import AssetError
from abut.assets._files import read_document
from abut.assets._limits import check_nesting
from abut.assets._node import Node, quoted

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

Fields = dict[str, Any]

# A field that every file of the kind has, for the old JSON files that do not state their type.
_TELLTALES = {"map": "layers", "tileset": "tilewidth", "template": "object"}
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def open_document(path: Path, kind: str) -> Node:
    document = read_document(path)
    if isinstance(document, Node):
        found = document.text("type", kind if _TELLTALES[kind] in document else "")
        if found == kind and _TELLTALES[kind] not in document:
            raise document.wrong(_TELLTALES[kind], "present")
    else:
        found = str(document.tag)
    if found != kind:
        instead = f", but a {found}" if found in _TELLTALES else f": its type is {quoted(found)}" * bool(found)
        raise AssetError(f"{path}: not a Tiled {kind}{instead}")
    return document if isinstance(document, Node) else Node(_Recaster(path).fields(document, 0), path)


class _Recaster:
    def __init__(self, path: Path) -> None:
        self._file = Node({}, path)

    def fields(self, element: Element, depth: int) -> Fields:
        check_nesting(depth, "XML elements", self._file)
        fields: Fields = dict(element.items())
        # These come from children, and must not be mistaken for an attribute of the same name.
        for key in ("layers", "tilesets", "tiles", "objects"):
            fields[key] = []
        for child in element:
            self._add(fields, str(element.tag), child, depth + 1)
        return fields

    def _add(self, fields: Fields, parent: str, child: Element, depth: int) -> None:
        tag = str(child.tag)
        if tag == "properties":
            fields[tag] = [self._property(item, depth) for item in child.iterchildren("property")]
        elif parent == "object":
            fields.update(_object_form(child))
        elif parent in ("tile", "template") and tag in ("objectgroup", "tileset", "object"):
            fields[tag] = self.fields(child, depth)
        elif tag in ("tileset", "tile", "object"):
            fields[tag + "s"].append(self.fields(child, depth))
        elif tag in ("tileoffset", "grid"):
            fields[tag] = dict(child.items())
        elif tag == "animation":
            fields[tag] = [dict(frame.items()) for frame in child]
        elif tag == "image":
            fields.update(_image(child))
        elif tag == "data":
            fields.update(_layer_data(child))
        elif tag in _LAYER_TYPES or child.find("data") is not None or child.find("object") is not None:
            fields["layers"].append(self.fields(child, depth) | {"type": _LAYER_TYPES.get(tag, tag)})

    def _property(self, element: Element, depth: int) -> Fields:
        check_nesting(depth, "XML elements", self._file)
        fields: Fields = dict(element.items())
        if element.get("type") == "class":
            fields["value"] = [self._property(member, depth + 1) for member in element.findall("properties/property")]
        elif element.get("type") == "list":
            fields["value"] = [self._property(item, depth + 1) for item in element.findall("item")]
        elif not element.get("value") and element.text and not element.text.isspace():
            fields["value"] = element.text
        return fields


def _object_form(element: Element) -> Fields:
    """A `fault` is told when the object is read, since its place is known then."""
    if element.tag == "polyline" and "points" not in element.attrib:
        return {"fault": "the polyline has no points"}
    if element.tag in ("polygon", "polyline"):
        pairs = (pair.partition(",") for pair in element.get("points", "").split())
        return {element.tag: [{"x": x, "y": y} for x, _, y in pairs]}
    if element.tag in ("ellipse", "capsule", "point"):
        return {element.tag: True}
    if element.tag == "text":
        return {"text": {}}
    return {"fault": f"<{element.tag!s}> is not a kind of object that abut knows"}


def _image(element: Element) -> Fields:
    return {
        "image": element.get("source"),
        "imagedata": element.findtext("data"),
        "imagewidth": element.get("width"),
        "imageheight": element.get("height"),
        "transparentcolor": element.get("trans"),
    }


def _layer_data(element: Element) -> Fields:
    def cells(holder: Element) -> object:
        text = (holder.text or "").strip()
        return text if text else [tile.get("gid", "0") for tile in holder.iterchildren("tile")]

    fields: Fields = {"encoding": element.get("encoding"), "compression": element.get("compression")}
    chunks = [{**dict(chunk.items()), "data": cells(chunk)} for chunk in element.findall("chunk")]
    return fields | {"chunks": chunks, "data": cells(element)}
