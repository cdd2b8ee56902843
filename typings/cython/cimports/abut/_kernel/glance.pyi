# Written by tools/stubs.py from glance.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.blocks import Grid
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.vec import Vec
UNSURE: int
@dataclass
class View(Struct):
    a: Grid
    b: Grid
    center: Vec
    b_x: Vec
    b_y: Vec
    ratio: float
@dataclass
class Window(Struct):
    values: Array[float]
@dataclass
class Parting(Struct):
    gap: float
    side: int
    b_side: int
from abut._kernel.glance import glance as glance
from abut._kernel.glance import view_of as view_of
from abut._kernel.glance import both_solid as both_solid
from abut._kernel.glance import direction_of as direction_of
from abut._kernel.glance import sector_of as sector_of
from abut._kernel.glance import part_hulls as part_hulls
from abut._kernel.glance import corner_across as corner_across
from abut._kernel.glance import solid_along_parting as solid_along_parting
