# Written by tools/stubs.py from push.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.body import Obstacles
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.half_plane import HalfPlane
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.vec import Vec
MAX_PLANES: int
@dataclass
class Planes(Struct):
    anchor: Vec
    nearest: Vec
    count: int
    items: HalfPlane
@dataclass
class Effort(Struct):
    cuts: int
    patience: int
    rounds: int
@dataclass
class Marches(Struct):
    distances: Array[float]
from abut._kernel.push import push_out as push_out
from abut._kernel.push import best_axis_push as best_axis_push
from abut._kernel.push import axis_direction as axis_direction
from abut._kernel.push import effort_for as effort_for
from abut._kernel.push import push_in_turn as push_in_turn
from abut._kernel.push import shorten as shorten
from abut._kernel.push import clearing_plane as clearing_plane
from abut._kernel.push import start_planes as start_planes
from abut._kernel.push import add_plane as add_plane
from abut._kernel.push import fall_back as fall_back
