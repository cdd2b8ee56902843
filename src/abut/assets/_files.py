"""Finds files and parses them as JSON or XML, whatever their extension or path style."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree import ElementTree

from abut import AssetError
from abut.assets._limits import MAX_FILE_BYTES
from abut.assets._node import Node, quoted

BLANKS_AND_BYTE_ORDER_MARKS = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"
_DOUBLED_MARK = re.compile(rb"\A(\xef\xbb\xbf|\xff\xfe(?:\0\0)?|(?:\0\0)?\xfe\xff)(?=\1)")
_UNICODE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_XML_OPENING = re.compile(r"[\s\ufeff]*<")
_XML_PROLOG = re.compile(r"(?s)[\s\ufeff]*(?:(?:<!--.*?-->\s*)?<\?xml\s[^>]*\?>)?")
_LEGACY_ENCODING = re.compile(
    rb"""(?is)\s*(?:<!--.*?-->\s*)?<\?xml[^>]{0,80}?encoding\s*=\s*["'](?!utf)([\w.-]{1,40})"""
)

PairsHook = Callable[[list[tuple[str, Any]]], object]


class MissingReference(AssetError, FileNotFoundError):
    """A file names another that is not there: the first is broken, and the second is missing."""


def read_document(path: Path, pairs_hook: PairsHook | None = None) -> Node | ElementTree.Element:
    """The top object of a JSON file, or the root of an XML one."""
    content = _DOUBLED_MARK.sub(b"", read_bytes(path), count=1)
    first = content.lstrip(BLANKS_AND_BYTE_ORDER_MARKS)[:1]
    is_json = first in (b"{", b"[")
    try:
        if not is_json and (encoding := _xml_encoding(content)):
            return _parse_xml(content.decode(encoding))
        # Aseprite writes the line breaks of its user data as they are, which strict JSON forbids.
        fields = json.loads(content, strict=False, object_pairs_hook=pairs_hook) if is_json else None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise AssetError(f"{path}: line {line} is not {error.encoding} text; save JSON or XML as UTF-8") from None
    except (LookupError, UnicodeError) as error:
        raise AssetError(f"{path}: unknown text encoding: {error}") from None
    except (ElementTree.ParseError, ValueError) as error:
        raise AssetError(f"{path}: broken {'JSON' if is_json else 'XML'}: {error}") from None
    except RecursionError:
        raise AssetError(f"{path}: the JSON is nested too deeply") from None
    if fields is None:
        fault = f"neither JSON nor XML: it begins with {content[:16]!r}" if first else "the file is empty"
        raise AssetError(f"{path}: {fault}")
    return Node(fields, path)


def _xml_encoding(content: bytes) -> str | None:
    """`None` if it is not XML. The parser knows no UTF-32 or Shift JIS, and believes a wrong claim of UTF-8."""
    if declared := _LEGACY_ENCODING.match(content):
        return declared[1].decode()
    start = content[: content.find(b"<") + len("<".encode("utf-32-le"))]
    return next((name for name in _UNICODE_ENCODINGS if _XML_OPENING.match(start.decode(name, "replace"))), None)


def _parse_xml(text: str) -> ElementTree.Element:
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise ValueError("entity and attribute declarations are not supported")
    # The parser allows no blank or comment above the declaration. Only their line breaks stay, for its errors.
    root = ElementTree.fromstring(_XML_PROLOG.sub(lambda prolog: "\n" * prolog[0].count("\n"), text, count=1))
    if "}" in root.tag:
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
    return root


def find_file(node: Node, reference: str, *alternatives: str) -> Path:
    """The file that `node` refers to, found as it was on the machine that saved it, or else the first alternative."""
    folder, parts = node.file.parent, PureWindowsPath(reference)
    path = folder / reference.replace("\\", "/")
    others = [folder / name for name in ([parts.name] if parts.anchor else []) + list(alternatives)]
    for candidate in dict.fromkeys([path, Path(os.path.normpath(path)), *others]):
        if found := _existing(candidate):
            return found
    raise MissingReference(f"{node.place}: refers to {quoted(reference)}, but there is no file {str(path)!r}")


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


def read_bytes(path: Path) -> bytes:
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
