# Written by tools/stubs.py from hull.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.blocks import Area, Grid
@dataclass
class Compass(Struct):
    x: Array[float]
    y: Array[float]
@dataclass
class Ends(Struct):
    first: Array[int]
    last: Array[int]
from abut._kernel.hull import hull_compass as hull_compass
from abut._kernel.hull import measure_hull as measure_hull
from abut._kernel.hull import widen_hull as widen_hull
from abut._kernel.hull import set_compass as set_compass
from abut._kernel.hull import sticks_out as sticks_out
from abut._kernel.hull import find_ends as find_ends
