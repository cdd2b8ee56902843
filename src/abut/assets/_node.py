"""Checked access to the fields of a document, with errors that name the file and the place."""

from __future__ import annotations

import reprlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from abut import AssetError

MAX_NUMBER = 1e9


class RepeatingFields(dict[str, Any]):
    """A JSON object that gives a name more than once. That does no harm unless it is read and its values differ."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs
        given: dict[str, list[Any]] = {}
        for name, value in pairs:
            given.setdefault(name, []).append(value)
        self.repeats = {name: values for name, values in given.items() if len(values) > 1}


def keep_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A hook for the JSON parser."""
    fields = dict(pairs)
    return fields if len(fields) == len(pairs) else RepeatingFields(pairs)


class Node:
    """A JSON object, or an XML element's attributes. A field with no default is required.

    XML spells every value as text, so numbers and flags may be strings.
    """

    __slots__ = ("fields", "file", "place")

    def __init__(self, fields: object, file: Path, place: str = "") -> None:
        self.file = file
        self.place = place or str(file)
        if not isinstance(fields, dict):
            raise self.error(f"expected an object, not {reprlib.repr(fields)}")
        self.fields: dict[str, Any] = fields

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def error(self, cause: str) -> AssetError:
        return AssetError(f"{self.place}: {cause}")

    def wrong(self, key: str, expected: str) -> AssetError:
        if key not in self:
            return self.error(f"{key} is missing")
        return self.error(f"{key} must be {expected}, not {reprlib.repr(self.fields[key])}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report at this place a value that a shape or collider refuses."""
        try:
            yield
        except AssetError:
            raise
        except ValueError as error:
            raise self.error(str(error)) from None

    def inside(self, fields: object, label: str) -> Node:
        return Node(fields, self.file, f"{self.place}, {label}")

    def child(self, key: str) -> Node:
        """The object under `key`, or an empty one."""
        return self.inside(self.get(key, {}), key)

    def children(self, key: str, label: str, identifier: str = "name") -> Iterator[Node]:
        """The objects listed under `key`, each known by its `identifier` field, or else by its number."""
        for index, fields in enumerate(self.items(key)):
            name = fields.get(identifier) if isinstance(fields, dict) else None
            if name is None or name == "":
                yield self.inside(fields, f"{label} number {index + 1}")
            else:
                yield self.inside(fields, f"{label} {quoted(name)}")

    def items(self, key: str) -> list[Any]:
        value = self.get(key, [])
        if not isinstance(value, list):
            raise self.wrong(key, "a list")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        value = self.get(key, default)
        if not isinstance(value, str):
            raise self.wrong(key, "text")
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default) or default
        if value is None or value not in choices:
            raise self.wrong(key, f"one of {', '.join(filter(None, choices))}")
        return value

    def flag(self, key: str, default: bool = False) -> bool:
        spelling = self.get(key, default)
        if isinstance(spelling, str):
            spelling = spelling.strip().lower()
        if spelling not in (True, "true", "1", False, "false", "0", ""):
            raise self.wrong(key, "true or false")
        return spelling in (True, "true", "1")

    def number(self, key: str, default: float | None = None, *, limit: float = MAX_NUMBER) -> float:
        value = self.get(key, default)
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            raise self.wrong(key, "a number") from None
        if isinstance(value, bool) or not abs(number) <= limit:
            raise self.wrong(key, f"a number within ±{limit:,.0f}")
        return number

    def integer(
        self, key: str, default: int | None = None, *, minimum: int | None = 0, limit: float = MAX_NUMBER
    ) -> int:
        number = self.number(key, default, limit=limit)
        if not number.is_integer() or (minimum is not None and number < minimum):
            raise self.wrong(key, "a whole number" if minimum is None else f"a whole number of at least {minimum}")
        return int(number)

    def pair(self, key: str, default: tuple[float, float] | None = None) -> tuple[float, float]:
        """Two numbers in a list."""
        values = self.get(key, default)
        if not isinstance(values, (list, tuple)) or len(values) != 2:
            raise self.wrong(key, "a list of two numbers")
        point = self.inside({"x": values[0], "y": values[1]}, key)
        return point.number("x"), point.number("y")

    def get(self, key: str, default: object = None) -> Any:
        value = self.fields.get(key)
        if type(self.fields) is RepeatingFields and any(other != value for other in self.fields.repeats.get(key, ())):
            raise self.error(f"the name {quoted(key)} is used twice, with different values")
        return default if value is None else value


def quoted(name: object) -> str:
    """A name or id as an error shows it: the same from XML and JSON, and never long."""
    if isinstance(name, str):
        return name if name.isdecimal() and len(name) < 12 else repr(name[:80])
    return reprlib.repr(name)
