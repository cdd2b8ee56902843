"""Finds files and parses them as JSON or XML, whatever their extension, encoding or path style."""

from __future__ import annotations

import codecs
import json
import os
import re
import reprlib
import unicodedata
from collections import Counter
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree import ElementTree

from abut import AssetError
from abut.assets._limits import MAX_FILE_BYTES
from abut.assets._node import Node, quoted

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,80}?encoding\s*=\s*["']([\w.-]{1,40})""")


class MissingReference(AssetError, FileNotFoundError):
    """A file names another that is not there: the first is broken, and the second is missing."""


def checked_path(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, (str, os.PathLike)):
        raise TypeError(f"path must be a string or a path, not {reprlib.repr(path)}")
    return Path(os.fsdecode(path))


def read_document(path: Path) -> Node | ElementTree.Element:
    """The top object of a JSON file, or the root of an XML one."""
    text = _decode(_read(path), path)
    first = text.lstrip()[:1]
    if first == "<":
        return _parse_xml(text, path)
    if first in ("{", "["):
        return Node(_parse_json(text, path), path)
    raise AssetError(f"{path}: {'neither JSON nor XML' if first else 'the file is empty'}")


def find_file(node: Node, reference: str) -> Path:
    """The file that `node` refers to, found as it was on the machine that saved it."""
    parts = PureWindowsPath(reference)
    folder = node.file.parent
    path = folder / reference.replace("\\", "/")
    found = _existing(path)
    if found is None and parts.anchor:
        found = _existing(folder / parts.name)
    if found is None:
        raise MissingReference(f"{node.place}: refers to {quoted(reference)}, but there is no file {str(path)!r}")
    return found


def _existing(path: Path) -> Path | None:
    """Windows and macOS ignore case in names, and macOS also how accents are composed."""
    if os.path.isfile(path):
        return path
    found = Path(path.anchor)
    for part in path.relative_to(found).parts:
        if not os.path.exists(found / part):
            try:
                matches = [name for name in os.listdir(found) if _folded(name) == _folded(part)]
            except OSError:
                return None
            if len(matches) != 1:
                return None
            part = matches[0]
        found /= part
    return found if os.path.isfile(found) else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe or device has no size, so the reading is bounded too.
            size = os.fstat(file.fileno()).st_size
            content = b"" if size > MAX_FILE_BYTES else file.read(size or MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise
    except (OSError, ValueError) as error:
        raise AssetError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}") from None
    if max(size, len(content)) > MAX_FILE_BYTES:
        raise AssetError(f"{path}: the file is past the limit of {MAX_FILE_BYTES:,} bytes")
    return content


def _decode(content: bytes, path: Path) -> str:
    # This goes by a byte-order mark or the pattern of zero bytes, which serves XML as well.
    encoding: str = json.detect_encoding(content)
    declared = _DECLARED_ENCODING.match(content)
    if declared and not declared[1].lower().startswith(b"utf"):
        encoding = declared[1].decode()
    try:
        return content.decode(encoding).removeprefix(codecs.BOM_UTF8.decode())
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise AssetError(f"{path}: line {line} is not {encoding} text; save JSON or XML as UTF-8") from None
    except (LookupError, UnicodeError):
        raise AssetError(f"{path}: unknown text encoding {encoding!r}") from None


def _parse_xml(text: str, path: Path) -> ElementTree.Element:
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise AssetError(f"{path}: XML entity and attribute declarations are not supported")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise AssetError(f"{path}: broken XML: {error}") from None
    if "}" in root.tag:
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
    return root


def _parse_json(text: str, path: Path) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise AssetError(f"{path}: broken JSON: {error}") from None
    except RecursionError:
        raise AssetError(f"{path}: the JSON is nested too deeply") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"the name {quoted(name)} is used twice in one object")
    return fields
