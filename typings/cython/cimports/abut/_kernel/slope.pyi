# Written by tools/stubs.py from slope.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class Average(Struct):
    radius: float
    total: Vec
    weight: float
from abut._kernel.slope import average_normal as average_normal
from abut._kernel.slope import note_sides as note_sides
from abut._kernel.slope import side_weight as side_weight
