# Written by tools/stubs.py from simd.pxd.
from dataclasses import dataclass
from typing import Any
from cython import Array
from cython import Struct
@dataclass
class Overlay(Struct):
    own: Array[int]
    other: Array[int]
    own_stride: int
    other_stride: int
    strips: int
    rows: int
    first: int
    other_strips: int
    shift: int
@dataclass
class FloatBox(Struct):
    min_x: float
    min_y: float
    max_x: float
    max_y: float
@dataclass
class Lanes(Struct):
    min_x: Array[float]
    min_y: Array[float]
    max_x: Array[float]
    max_y: Array[float]
EACH_BYTE: int
def lowest_bit(bits: int) -> int: ...
def highest_bit(bits: int) -> int: ...
def count_bits(bits: int) -> int: ...
def prefetch(address: Any) -> None: ...
def choose_vectors() -> None: ...
def pack_row(values: Array[int], stride: int, count: int, threshold: int, ahead: int, bits: Array[int]) -> None: ...
def overlay_meets(overlay: Overlay) -> bool: ...
def lanes_meeting(lanes: Lanes, box: FloatBox) -> int: ...
