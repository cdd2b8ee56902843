"""Decodes the global tile ids of a tile layer."""

from __future__ import annotations

import base64
import importlib
import reprlib
import sys
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from abut.assets._limits import Budget
from abut.assets._node import Node

MAX_GID = 2**32 - 1
# The top four bits of a gid are flags.
ID_BITS = 2**28 - 1


class Cells(NamedTuple):
    """The cells that hold a tile, in file order."""

    columns: NDArray[np.int64]
    rows: NDArray[np.int64]
    gids: NDArray[np.uint32]


def read_cells(layer: Node, infinite: bool, budget: Budget) -> Cells:
    left, top = layer.integer("x", 0, minimum=None), layer.integer("y", 0, minimum=None)
    parts = [Cells(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.uint32))]
    for block, x, y in _blocks(layer, infinite):
        width, height = block.integer("width"), block.integer("height")
        budget.spend(width * height, "cells", block)
        gids = _decode(block, layer, width * height)
        if len(gids) != width * height:
            raise block.error(f"it has {len(gids):,} cells of data, but {width} x {height} needs {width * height:,}")
        used = gids & ID_BITS != 0
        budget.spend(int(np.count_nonzero(used)), "tiles", block)
        rows, columns = np.divmod(np.flatnonzero(used).astype(np.int64), max(width, 1))
        parts.append(Cells(columns + left + x, rows + top + y, gids[used]))
    return Cells(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def decode_base64(node: Node, key: str) -> bytes:
    text = "".join(node.text(key).split())
    try:
        return base64.b64decode(text, validate=True)
    except ValueError as error:
        raise node.error(f"broken base64: {error}") from None


def _blocks(layer: Node, infinite: bool) -> Iterator[tuple[Node, int, int]]:
    """An empty layer may have neither chunks nor data."""
    if layer.fields.get("data") or ("data" in layer and not infinite and not layer.items("chunks")):
        yield layer, layer.integer("startx", 0, minimum=None), layer.integer("starty", 0, minimum=None)
    for chunk in layer.children("chunks", "chunk"):
        yield chunk, chunk.integer("x", minimum=None), chunk.integer("y", minimum=None)


def _decode(block: Node, layer: Node, count: int) -> NDArray[np.uint32]:
    encoding = layer.choice("encoding", ("csv", "base64"), "csv")
    compression = layer.choice("compression", ("", "zlib", "gzip", "zstd"), "")
    data = block.fields.get("data")
    if isinstance(data, list):
        return _from_list(block, data)
    if encoding == "csv":
        return _from_list(block, block.text("data").rstrip().removesuffix(",").split(",", count))
    raw = decode_base64(block, "data")
    if compression:
        raw = _decompress(block, raw, compression, 4 * count)
    if len(raw) % 4:
        raise block.error(f"its data has {len(raw):,} bytes, but {count:,} cells need {4 * count:,}")
    return np.frombuffer(raw, "<u4").astype(np.uint32, copy=False)


def _from_list(block: Node, values: list[Any]) -> NDArray[np.uint32]:
    if set(map(type, values)) <= {int, str}:
        try:
            gids = np.fromiter(map(int, values), np.int64, len(values))
        except (ValueError, OverflowError):
            pass
        else:
            if ((gids >= 0) & (gids <= MAX_GID)).all():
                return gids.astype(np.uint32)
    return np.array([_one_gid(block, index, value) for index, value in enumerate(values)], np.uint32)


def _one_gid(block: Node, index: int, value: object) -> int:
    """The slow way, which takes 1.0 for 1 and says which value is wrong."""
    try:
        return Node({"gid": value}, block.file, block.place).integer("gid", limit=MAX_GID)
    except ValueError:
        cells = block.integer("width") * block.integer("height")
        if index >= cells:
            raise block.error(f"its data goes on past its {cells:,} cells") from None
        raise block.error(f"value {index + 1:,} of its data is not a tile id: {reprlib.repr(value)}") from None


def _decompress(block: Node, packed: bytes, compression: str, size: int) -> bytes:
    """Never inflates more than one byte past the size that the layer states."""
    inflater: Any
    if compression == "zstd":
        try:
            zstd = importlib.import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
        except ImportError:
            raise block.error("zstd compression needs the 'tiled' extra: pip install 'abut[tiled]'") from None
        inflater, failure = zstd.ZstdDecompressor(), zstd.ZstdError
    else:
        inflater, failure = zlib.decompressobj(zlib.MAX_WBITS | 32), zlib.error  # either header, as in Tiled
    try:
        raw: bytes = inflater.decompress(packed, size + 1)
    except failure as error:
        raise block.error(f"broken {compression} data: {error}") from None
    if len(raw) > size:
        raise block.error(f"its {compression} data goes on past its {size // 4:,} cells")
    if not inflater.eof:
        raise block.error(f"its {compression} data is cut short")
    return raw
