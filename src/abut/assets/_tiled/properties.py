"""Custom properties, as immutable Python values."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from abut.assets._limits import Budget, check_nesting
from abut.assets._node import Node
from abut.assets._results import FrozenMapping

Properties = Mapping[str, Any]
NO_PROPERTIES: Properties = FrozenMapping({})
# A path from a root or a drive, or a URL.
_ABSOLUTE = re.compile(r"[/\\:]|[A-Za-z][\w+.-]*:")


def read_properties(node: Node, map_folder: Path, key: str = "properties", depth: int = 0) -> Properties:
    if not node.fields.get(key):
        return NO_PROPERTIES
    # Members of a JSON class are a plain object with no types. So were all properties before Tiled 1.2, with their
    # types in another object.
    if isinstance(node.fields[key], dict):
        values = {name: _untyped(value, node, map_folder, depth + 1) for name, value in node.fields[key].items()}
        files = [name for name, kind in node.child("propertytypes").fields.items() if kind == "file" and name in values]
        return FrozenMapping(values | {name: _path_from_map(values[name], node, map_folder) for name in files})
    return FrozenMapping(
        {item.text("name"): _typed(item, map_folder, depth + 1) for item in node.children(key, "property")}
    )


def inherit(base: Properties, overrides: Properties, budget: Budget, place: Node) -> Properties:
    if not base or not overrides:
        return base or overrides
    budget.spend(len(base) + len(overrides), "inherited properties", place)
    return FrozenMapping({**base, **overrides})


def class_name(node: Node) -> str:
    """Tiled 1.9 alone wrote "class" where other versions write "type"."""
    return node.text("class", "") or node.text("type", "")


def _typed(item: Node, map_folder: Path, depth: int) -> object:
    check_nesting(depth, "properties", item)
    kind, value = item.text("type", "string"), item.fields.get("value")
    if kind == "class":
        return read_properties(item, map_folder, "value", depth)
    if kind == "list":
        return tuple(_typed(member, map_folder, depth + 1) for member in item.children("value", "item"))
    if kind == "bool":
        return item.flag("value")
    if kind in ("int", "object"):
        return item.integer("value", 0, minimum=None, limit=2**53)
    if kind == "float":
        try:
            return float(value or 0)
        except (TypeError, ValueError, OverflowError):
            raise item.wrong("value", "a number") from None
    if kind == "file" and isinstance(value, str):
        return _path_from_map(value, item, map_folder)
    return "" if value is None else _untyped(value, item, map_folder, depth)


def _untyped(value: object, place: Node, map_folder: Path, depth: int) -> object:
    check_nesting(depth, "properties", place)
    if isinstance(value, dict):
        return FrozenMapping({name: _untyped(member, place, map_folder, depth + 1) for name, member in value.items()})
    if not isinstance(value, list):
        return value
    # The items of a list carry their types, even inside a class.
    return tuple(
        _typed(place.inside(item, "item"), map_folder, depth + 1)
        if isinstance(item, dict) and "value" in item
        else _untyped(item, place, map_folder, depth + 1)
        for item in value
    )


def _path_from_map(value: object, place: Node, map_folder: Path) -> object:
    """A tileset or template spells a path from its own folder, which the game does not know."""
    folder = place.file.parent
    if not isinstance(value, str) or not value or _ABSOLUTE.match(value) or folder == map_folder:
        return value
    if folder.absolute().drive == map_folder.absolute().drive:
        folder = Path(os.path.relpath(folder, map_folder))
    return posixpath.normpath(posixpath.join(folder.as_posix(), value.replace("\\", "/")))
