"""Custom properties, as immutable Python values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from abut.assets._limits import Budget, check_nesting
from abut.assets._node import Node
from abut.assets._results import FrozenMapping

Properties = Mapping[str, Any]
NO_PROPERTIES: Properties = FrozenMapping({})


def read_properties(node: Node, key: str = "properties", depth: int = 0) -> Properties:
    if not node.fields.get(key):
        return NO_PROPERTIES
    # Members of a JSON class, and all properties before Tiled 1.2, are a plain object with no types.
    if isinstance(node.fields[key], dict):
        return FrozenMapping({name: _untyped(value, node, depth + 1) for name, value in node.fields[key].items()})
    return FrozenMapping({item.text("name"): _typed(item, depth + 1) for item in node.children(key, "property")})


def inherit(base: Properties, overrides: Properties, budget: Budget, place: Node) -> Properties:
    if not base or not overrides:
        return base or overrides
    budget.spend(len(base) + len(overrides), "inherited properties", place)
    return FrozenMapping({**base, **overrides})


def class_name(node: Node) -> str:
    """Tiled 1.9 alone wrote "class" where other versions write "type"."""
    return node.text("class", "") or node.text("type", "")


def _typed(item: Node, depth: int) -> object:
    check_nesting(depth, "properties", item)
    kind, value = item.text("type", "string"), item.fields.get("value")
    if kind == "class":
        return read_properties(item, "value", depth)
    if kind == "list":
        return tuple(_typed(member, depth + 1) for member in item.children("value", "item"))
    if kind == "bool":
        return item.flag("value")
    if kind in ("int", "object"):
        return item.integer("value", 0, minimum=None, limit=2**53)
    if kind == "float":
        try:
            return float(value or 0)
        except (TypeError, ValueError, OverflowError):
            raise item.wrong("value", "a number") from None
    return "" if value is None else _untyped(value, item, depth)


def _untyped(value: object, place: Node, depth: int) -> object:
    check_nesting(depth, "properties", place)
    if isinstance(value, dict):
        return FrozenMapping({name: _untyped(member, place, depth + 1) for name, member in value.items()})
    if not isinstance(value, list):
        return value
    # The items of a list carry their types, even inside a class.
    return tuple(
        _typed(place.inside(item, "item"), depth + 1)
        if isinstance(item, dict) and "value" in item
        else _untyped(item, place, depth + 1)
        for item in value
    )
