# Written by tools/stubs.py from escape.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Obstacles
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.half_plane import HalfPlane
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.vec import Vec
ESCAPED: int
TRAPPED: int
UNDECIDED: int
MAX_SIDES: int
MAX_REGIONS: int
@dataclass
class Region(Struct):
    parent: int
    clear: HalfPlane
    fence: HalfPlane
    nearest: Vec
    distance: float
@dataclass
class Regions(Struct):
    count: int
    items: Region
@dataclass
class Sides(Struct):
    count: int
    items: HalfPlane
from abut._kernel.escape import shortest_escape as shortest_escape
from abut._kernel.escape import nearest_region as nearest_region
from abut._kernel.escape import list_sides as list_sides
from abut._kernel.escape import add_region as add_region
from abut._kernel.escape import move_onto as move_onto
