# Written by tools/stubs.py from nodes.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.blocks import Area, Cell, Grid
from cython.cimports.abut._kernel.figure import Branch, Figure, Geometry
from cython.cimports.abut._kernel.piece import Piece
from cython.cimports.abut._kernel.shadows import Shadow
from cython.cimports.abut._kernel.vec import Rect
@dataclass
class Node(Struct):
    box: Rect
    leaf: bool
    level: int
    column: int
    row: int
    bits: int
    shadow: Shadow
@dataclass
class Children(Struct):
    count: int
    nodes: Node
def set_node(node: Node, box: Rect, leaf: bool, level: int, column: int, row: int) -> None: ...
def add_cell(children: Children, cell: Cell, level: int, column: int, row: int) -> None: ...
def add_bits(children: Children, bits: int, column: int, row: int) -> None: ...
def find_root(geometry: Geometry, root: Node) -> bool: ...
def split_bits(node: Node, children: Children) -> None: ...
def split_cell(grid: Grid, node: Node, children: Children) -> None: ...
def split_branch(geometry: Geometry, node: Node, bridges: bool, children: Children) -> None: ...
def split_node(geometry: Geometry, node: Node, bridges: bool, children: Children) -> None: ...
def node_piece(figure: Figure, node: Node) -> Piece: ...
