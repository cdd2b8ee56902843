# Written by tools/stubs.py from blocks.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.vec import Rect, Vec
MAX_LEVEL: int
HULL_SIDES: int
WINDOW: int
@dataclass
class Area(Struct):
    left: int
    top: int
    right: int
    bottom: int
@dataclass
class Cell(Struct):
    left: int
    top: int
    right: int
    bottom: int
    solid: int
@dataclass
class Grid(Struct):
    words: Array[int]
    cells: Cell
    count: int
    width: int
    height: int
    columns: int
    rows: int
    top_level: int
    content: Area
    squared_radius: float
    hull: Array[float]
    level_start: Array[int]
def is_empty(area: Area) -> bool: ...
def area_union(a: Area, b: Area) -> Area: ...
def area_common(a: Area, b: Area) -> Area: ...
def area_moved(area: Area, x: int, y: int) -> Area: ...
def area_size(area: Area) -> int: ...
def area_rect(area: Area) -> Rect: ...
def cell_area(cell: Cell) -> Area: ...
def cells_across(blocks: int, level: int) -> int: ...
def cell_at(grid: Grid, level: int, column: int, row: int) -> Cell: ...
def word_at(grid: Grid, column: int, row: int) -> Array[int]: ...
def byte_at(grid: Grid, column: int, y: int) -> Array[int]: ...
def in_frame(grid: Grid, x: int, y: int) -> bool: ...
def is_solid(grid: Grid, x: int, y: int) -> bool: ...
def area_word(area: Area) -> int: ...
def word_area(word: int) -> Area: ...
