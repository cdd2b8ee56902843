# Written by tools/stubs.py from buffer.pxd.
from dataclasses import dataclass
from typing import Any
from typing import TypeAlias
from cython import Array
from cython import Struct
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
Words: TypeAlias = Array[int]
Numbers: TypeAlias = Array[int]
@dataclass
class Buffer(Struct):
    items: Any
    count: int
    capacity: int
    failed: bool
    room: Array[float]
def buffer_open(buffer: Buffer) -> None: ...
def buffer_close(buffer: Buffer) -> None: ...
def buffer_reserve(buffer: Buffer, count: int, item_size: int) -> bool: ...
def buffer_append(buffer: Buffer, item: Any, item_size: int) -> None: ...
