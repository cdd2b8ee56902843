# Written by tools/stubs.py from queries.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.buffer import Buffer
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.search import Filter, Probe
from cython.cimports.abut._kernel.store import Store
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.vec import Path, Vec
@dataclass
class RayQuery(Struct):
    start: Vec
    path: Path
    strike: Strike
@dataclass
class RayBatch(Struct):
    store: Store
    filter: Filter
    count: int
    starts: Vec
    ends: Vec
    fractions: Array[float]
    ids: Array[int]
@dataclass
class NearestQuery(Struct):
    point: Figure
    body: Body
    distance: float
from abut._kernel.queries import bodies_meeting as bodies_meeting
from abut._kernel.queries import nearest_body as nearest_body
from abut._kernel.queries import first_ray_strike as first_ray_strike
from abut._kernel.queries import cast_rays as cast_rays
from abut._kernel.queries import all_ray_strikes as all_ray_strikes
from abut._kernel.queries import first_sweep_strikes as first_sweep_strikes
from abut._kernel.queries import sweep_strikes as sweep_strikes
from abut._kernel.queries import note_nearest as note_nearest
from abut._kernel.queries import note_ray_strike as note_ray_strike
from abut._kernel.queries import ray_leads as ray_leads
from abut._kernel.queries import cast_some_rays as cast_some_rays
from abut._kernel.queries import sort_strikes as sort_strikes
from abut._kernel.queries import order_ties as order_ties
from abut._kernel.queries import compare_strikes as compare_strikes
from abut._kernel.queries import leads as leads
