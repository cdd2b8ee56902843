# Written by tools/stubs.py from strike.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class Strike(Struct):
    body: Body
    distance: float
    sinking: float
    point: Vec
    normal: Vec
    plain: bool
def no_strike() -> Strike: ...
def precedes(distance: float, sinking: float, other: Strike) -> bool: ...
