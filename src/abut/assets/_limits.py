"""What one file may ask for. A few bytes can describe gigabytes, so each amount is counted before it is made."""

from __future__ import annotations

from collections import Counter

from abut.assets._node import Node

MAX_FILE_BYTES = 2**28
MAX_NESTING = 64
MAX_FRAMES = 1_000_000
# Where Pillow refuses an image, unless it is told otherwise.
MAX_IMAGE_PIXELS = 178_956_970
ATLAS_ITEMS = "frames, animation steps and slices"

_TOTALS = {
    "cells": 2**26,
    "tiles": 5_000_000,
    "colliders": 5_000_000,
    "polygon vertices": 2_000_000,
    "polygon crossings": 100_000,
    "inherited properties": 10_000_000,
    "image pixels": 2**30,
    "mask pixels": 2**30,
    "drawn pixels": 2**32,
    "layers and cels": 2_000_000,
    ATLAS_ITEMS: MAX_FRAMES,
}


class Budget:
    """The running totals of one load."""

    def __init__(self) -> None:
        self._spent: Counter[str] = Counter()

    def spend(self, amount: int, what: str, place: Node) -> None:
        self._spent[what] += amount
        if self._spent[what] > _TOTALS[what]:
            raise place.error(f"{self._spent[what]:,} {what} in all is past the limit of {_TOTALS[what]:,}")


def check_nesting(depth: int, what: str, place: Node) -> None:
    if depth > MAX_NESTING:
        raise place.error(f"{what} are nested past the limit of {MAX_NESTING}")
