# Written by tools/stubs.py from placing.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.store import Store
from cython.cimports.abut._kernel.vec import Vec
RUN: int
@dataclass
class Run(Struct):
    angles: Array[float]
    turns: Vec
@dataclass
class Placing(Struct):
    bodies: Array[Body]
    count: int
    positions: Vec
    angles: Array[float]
    enabled: Array[int]
    store: Store
from abut._kernel.placing import place_in_store as place_in_store
from abut._kernel.placing import place_part as place_part
from abut._kernel.placing import turn_bodies as turn_bodies
from abut._kernel.placing import place_body as place_body
