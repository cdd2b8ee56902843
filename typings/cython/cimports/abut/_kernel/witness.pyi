# Written by tools/stubs.py from witness.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.piece import Piece
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class Feature(Struct):
    height: float
    low: float
    high: float
from abut._kernel.witness import feature_of as feature_of
from abut._kernel.witness import touch_point as touch_point
from abut._kernel.witness import common_point as common_point
from abut._kernel.witness import between_cores as between_cores
from abut._kernel.witness import inside_cores as inside_cores
from abut._kernel.witness import holds_point as holds_point
