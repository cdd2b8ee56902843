# Written by tools/stubs.py from sunk.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body, Obstacles
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class Sunk(Struct):
    pair: PiecePair
    gap: float
    patience: int
    one_way: Body
from abut._kernel.sunk import find_sunk as find_sunk
from abut._kernel.sunk import note_sunk as note_sunk
