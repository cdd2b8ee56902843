# Written by tools/stubs.py from stance.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.vec import Vec
FLOOR: int
LEDGE: int
WALL: int
CEILING: int
@dataclass
class Stance(Struct):
    up: Vec
    side: Vec
    least_rise: float
    step_height: float
    snap: float
    support: float
from abut._kernel.stance import footing_of as footing_of
from abut._kernel.stance import highest_step as highest_step
from abut._kernel.stance import is_low_step as is_low_step
from abut._kernel.stance import has_floor_behind as has_floor_behind
from abut._kernel.stance import redirected as redirected
