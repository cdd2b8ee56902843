# Written by tools/stubs.py from walk.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.buffer import Buffer
from cython.cimports.abut._kernel.stance import Stance
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.trip import Trip
from cython.cimports.abut._kernel.vec import Rect, Vec
@dataclass
class Ground(Struct):
    id: int
    anchor: Vec
    position: Vec
    arm: Vec
    owed: Vec
    normal: Vec
@dataclass
class Walk(Struct):
    trip: Trip
    stance: Stance
    ground: Ground
    settled: bool
    stuck: bool
    dropped: Buffer
    cleared: Buffer
from abut._kernel.walk import walk as walk
from abut._kernel.walk import ride as ride
from abut._kernel.walk import get_clear as get_clear
from abut._kernel.walk import is_fair_push as is_fair_push
from abut._kernel.walk import note_crush as note_crush
from abut._kernel.walk import surroundings as surroundings
from abut._kernel.walk import keep_risen as keep_risen
from abut._kernel.walk import let_go as let_go
from abut._kernel.walk import note_cleared as note_cleared
from abut._kernel.walk import ground_at as ground_at
