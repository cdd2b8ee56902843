# Written by tools/stubs.py from contact.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body, Obstacles
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.sweep import Sweep
from cython.cimports.abut._kernel.vec import Path, Vec
@dataclass
class Meeting(Struct):
    kind: int
    point: Vec
    normal: Vec
    depth: float
from abut._kernel.contact import find_meeting as find_meeting
from abut._kernel.contact import sweep_against as sweep_against
from abut._kernel.contact import convex_meeting as convex_meeting
from abut._kernel.contact import touching_meeting as touching_meeting
from abut._kernel.contact import overlapping_meeting as overlapping_meeting
from abut._kernel.contact import back_up as back_up
