# Written by tools/stubs.py from aligned.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.blocks import Area, Grid
@dataclass
class Alignment(Struct):
    a: Grid
    b: Grid
    x: int
    y: int
from abut._kernel.aligned import share_a_pixel as share_a_pixel
from abut._kernel.aligned import meet_in as meet_in
from abut._kernel.aligned import words_meet as words_meet
from abut._kernel.aligned import trimmed as trimmed
