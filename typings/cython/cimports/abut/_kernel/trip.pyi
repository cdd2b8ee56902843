# Written by tools/stubs.py from trip.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body, Obstacles
from cython.cimports.abut._kernel.buffer import Buffer
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.search import Filter
from cython.cimports.abut._kernel.stance import Stance
from cython.cimports.abut._kernel.store import Store
from cython.cimports.abut._kernel.sweep import Sweep
from cython.cimports.abut._kernel.vec import Path, Rect, Vec
@dataclass
class Impact(Struct):
    body: Body
    fraction: float
    point: Vec
    normal: Vec
    footing: int
@dataclass
class Trip(Struct):
    store: Store
    figure: Figure
    filter: Filter
    stance: Stance
    covered: Rect
    nearby: Buffer
    chosen: Buffer
    obstacles: Obstacles
    impacts: Buffer
from abut._kernel.trip import trip_open as trip_open
from abut._kernel.trip import trip_failed as trip_failed
from abut._kernel.trip import trip_close as trip_close
from abut._kernel.trip import ignore_bodies as ignore_bodies
from abut._kernel.trip import cover as cover
from abut._kernel.trip import choose_in as choose_in
from abut._kernel.trip import look_around as look_around
from abut._kernel.trip import strike_ahead as strike_ahead
from abut._kernel.trip import overlaps_solid as overlaps_solid
from abut._kernel.trip import is_blocked as is_blocked
from abut._kernel.trip import push_clear as push_clear
from abut._kernel.trip import arrive as arrive
from abut._kernel.trip import arrive_at_strike as arrive_at_strike
from abut._kernel.trip import turn_freely as turn_freely
from abut._kernel.trip import lift_out as lift_out
from abut._kernel.trip import use_chosen as use_chosen
from abut._kernel.trip import is_listed as is_listed
