"""Pixels that are drawn in text."""

from __future__ import annotations

import reprlib
import textwrap
from typing import Any

from abut._shapes.images.pixel_checks import check_size
from abut._shapes.images.planes import BytePlane, plane_of_bytes

_CLEAR_DOTS = bytes.maketrans(b".", b"\0")


def text_plane(text: object, solid: object) -> BytePlane:
    """Check the arguments of `Mask.from_text`."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {reprlib.repr(text)}")
    return _plain_plane(text) if solid is None else _level_plane(text, _characters(solid))


def _plain_plane(text: str) -> BytePlane:
    """Common indentation and blank lines do not count."""
    lines = textwrap.dedent("\n".join(text.splitlines())).splitlines()
    rows = [row for line in lines if line for row in line.rstrip().removesuffix("/").split("/")]
    width = len(rows[0]) if rows else 0
    check_size("text", width, len(rows))
    for index, row in enumerate(rows):
        if stray := row.strip("#."):
            raise ValueError(
                f"text must be made of '#' (solid) and '.' (clear), but row {index} has {stray[0]!r}; "
                "pass solid to read other characters"
            )
        if len(row) != width:
            raise ValueError(f"text has rows of unequal length: row 0 has {width} and row {index} has {len(row)}")
    return plane_of_bytes("".join(rows).encode().translate(_CLEAR_DOTS), width, len(rows))


def _level_plane(text: str, solid: frozenset[str]) -> BytePlane:
    """Spaces and blank lines are cells too. An editor may strip the ends of rows, or add line breaks below."""
    rows = text.removeprefix("\ufeff").rstrip("\r\n").splitlines()
    if rows and not rows[0]:
        # A string in triple quotes: the lines of the quotes, and the indentation of the code, are no part of it.
        rows = rows[1:] if rows[-1].strip() else rows[1:-1]
        margin = min((len(row) - len(row.lstrip(" \t")) for row in rows if row.strip()), default=0)
        rows = [row[margin:] for row in rows]
    if len(rows) == 1 and "/" not in solid:
        rows = rows[0].removesuffix("/").split("/")
    width = max(map(len, rows), default=0)
    check_size("text", width, len(rows))
    cells = b"".join(bytes(map(solid.__contains__, row)).ljust(width, b"\0") for row in rows)
    return plane_of_bytes(cells, width, len(rows))


def _characters(solid: Any) -> frozenset[str]:
    is_collection = isinstance(solid, (str, list, tuple, set, frozenset))
    if not is_collection or not all(isinstance(item, str) and len(item) == 1 for item in solid):
        raise TypeError(f"solid must be a string of the characters that are solid, not {reprlib.repr(solid)}")
    return frozenset(solid)
