# Written by tools/stubs.py from minkowski.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.piece import Piece
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class Cursor(Struct):
    index: int
    sides_left: int
    corner: Vec
    heading: Vec
@dataclass
class Outline(Struct):
    a: Piece
    b: Piece
    on_a: Cursor
    on_b: Cursor
    start: Vec
    end: Vec
    heading: Vec
    normal: Vec
def in_first_half_turn(reference: Vec, direction: Vec) -> bool: ...
def first_side_from(piece: Piece, reference: Vec) -> int: ...
def cursor_at(piece: Piece, index: int) -> Cursor: ...
def advance(cursor: Cursor, piece: Piece) -> None: ...
def start_outline(outline: Outline, a: Piece, b: Piece) -> None: ...
def b_goes_first(outline: Outline) -> bool: ...
def next_side(outline: Outline) -> bool: ...
def side_height(outline: Outline) -> float: ...
