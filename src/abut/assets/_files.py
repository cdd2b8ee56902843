"""Finds files and parses them as JSON or XML, whatever their extension or path style."""

from __future__ import annotations

import json
import os
import unicodedata
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any

from abut import AssetError
from abut._base.libraries import require
from abut.assets._limits import MAX_FILE_BYTES
from abut.assets._node import Node, quoted

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

BLANKS_AND_BYTE_ORDER_MARKS = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"

PairsHook = Callable[[list[tuple[str, Any]]], object]


class MissingReference(AssetError, FileNotFoundError):
    """A file names another that is not there: the first is broken, and the second is missing."""


def read_document(path: Path, pairs_hook: PairsHook | None = None) -> Node | Element:
    """The top object of a JSON file, or the root of an XML one. The parsers tell the encoding."""
    content = read_bytes(path)
    first = content.lstrip(BLANKS_AND_BYTE_ORDER_MARKS)[:1]
    if first not in (b"{", b"[", b"<"):
        fault = f"neither JSON nor XML: it begins with {content[:16]!r}" if first else "the file is empty"
        raise AssetError(f"{path}: {fault}")
    try:
        if first == b"<":
            return _parse_xml(content)
        # Aseprite writes the line breaks of its user data as they are, which strict JSON forbids.
        fields = json.loads(content, strict=False, object_pairs_hook=pairs_hook)
    except (SyntaxError, ValueError) as error:
        fault = str(error).replace("\n", " ")  # Some builds of libxml2 break their messages into lines.
        raise AssetError(f"{path}: broken {'XML' if first == b'<' else 'JSON'}: {fault}") from None
    except RecursionError:
        raise AssetError(f"{path}: the JSON is nested too deeply") from None
    return Node(fields, path)


def _parse_xml(content: bytes) -> Element:
    require("lxml")
    from lxml import etree

    # Free Texture Packer puts a comment above the declaration. The parser goes on past that fault, and it alone is
    # forgiven. `huge_tree` is for the data of a large layer, which is one text.
    parser = etree.XMLParser(
        recover=True, huge_tree=True, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(content, parser)
    faults = [each for each in parser.error_log if each.level >= etree.ErrorLevels.ERROR or "ENTITY" in each.type_name]
    if faults and faults[0].type_name == "ERR_RESERVED_XML_NAME" and root is not None:
        del faults[0]
    definitions = None if root is None else root.getroottree().docinfo.internalDTD
    if definitions is not None and definitions.entities():
        raise ValueError("entity declarations are not supported")
    if faults:
        raise ValueError(f"{' '.join(faults[0].message.split())}: line {faults[0].line}, column {faults[0].column}")
    if "}" in str(root.tag):
        for element in root.iter("*"):
            element.tag = str(element.tag).rpartition("}")[2]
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
