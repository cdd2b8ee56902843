# Written by tools/stubs.py from half_plane.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class HalfPlane(Struct):
    normal: Vec
    offset: float
@dataclass
class Edge(Struct):
    foot: Vec
    direction: Vec
    low: float
    high: float
def shortfall(plane: HalfPlane, point: Vec) -> float: ...
def edge_of(plane: HalfPlane, anchor: Vec) -> Edge: ...
def narrow(edge: Edge, plane: HalfPlane) -> bool: ...
def nearest_on(edge: Edge) -> Vec: ...
