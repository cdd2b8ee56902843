# Written by tools/stubs.py from glance.pxd.
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.blocks import Grid
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.vec import Vec
UNSURE: int
MAX_LOOKS: int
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
@dataclass
class Look(Struct):
    a: Figure
    b: Figure
    kind: int
    offset: Vec
    margin: float
    view: View
    parting: Parting
@dataclass
class Looks(Struct):
    count: int
    items: Array[Look]
Test: TypeAlias = Callable[[Look], bool]
from abut._kernel.glance import can_glance as can_glance
from abut._kernel.glance import glance as glance
from abut._kernel.glance import glance_at_all as glance_at_all
from abut._kernel.glance import sift as sift
from abut._kernel.glance import circles_are_apart as circles_are_apart
from abut._kernel.glance import middle_is_solid as middle_is_solid
from abut._kernel.glance import hulls_are_apart as hulls_are_apart
from abut._kernel.glance import view_of as view_of
from abut._kernel.glance import both_solid as both_solid
from abut._kernel.glance import direction_of as direction_of
from abut._kernel.glance import sector_of as sector_of
from abut._kernel.glance import part_hulls as part_hulls
from abut._kernel.glance import corner_across as corner_across
from abut._kernel.glance import parting_is_solid as parting_is_solid
