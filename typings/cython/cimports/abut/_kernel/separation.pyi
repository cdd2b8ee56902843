# Written by tools/stubs.py from separation.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.minkowski import Outline
from cython.cimports.abut._kernel.piece import Piece
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class Separation(Struct):
    gap: float
    normal: Vec
@dataclass
class Nearest(Struct):
    squared: float
    corner: Vec
    at_corner: bool
from abut._kernel.separation import nearest_on_side as nearest_on_side
from abut._kernel.separation import separation_within as separation_within
from abut._kernel.separation import separation as separation
from abut._kernel.separation import piece_gap as piece_gap
