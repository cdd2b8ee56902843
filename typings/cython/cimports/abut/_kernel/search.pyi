# Written by tools/stubs.py from search.pxd.
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from typing import TypeAlias
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.buffer import Buffer
from cython.cimports.abut._kernel.lanes import Tree
from cython.cimports.abut._kernel.simd import FloatBox
from cython.cimports.abut._kernel.store import Store
from cython.cimports.abut._kernel.vec import Path, Rect, Vec
@dataclass
class Filter(Struct):
    asker: Body
    layers: int
    any_layer: bool
    mutual: bool
    blockers_only: bool
    ignored: Array[Body]
    ignored_count: int
Meet: TypeAlias = Callable[[Probe, Body], None]
@dataclass
class Probe(Struct):
    travels: bool
    box: Rect
    direction: Vec
    inverse: Vec
    limit: float
    filter: Filter
    meet: Meet
    query: Any
@dataclass
class Nearby(Struct):
    bounds: Array[float]
    lanes: Array[int]
def bodies_in(buffer: Buffer) -> Array[Body]: ...
def first_stretch(mover: Rect) -> float: ...
from abut._kernel.search import passes as passes
from abut._kernel.search import gather_in as gather_in
from abut._kernel.search import gather_along as gather_along
from abut._kernel.search import sort_bodies as sort_bodies
from abut._kernel.search import travelling_probe as travelling_probe
from abut._kernel.search import run_probe as run_probe
from abut._kernel.search import gather_under as gather_under
from abut._kernel.search import note_body as note_body
from abut._kernel.search import compare_bodies as compare_bodies
from abut._kernel.search import probe_under as probe_under
from abut._kernel.search import probe_reach as probe_reach
from abut._kernel.search import probe_bound as probe_bound
