# Written by tools/stubs.py from body.pxd.
from dataclasses import dataclass
from typing import Any
from typing import TypeAlias
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class Body(Struct):
    figure: Figure
    layer: int
    collides_with: int
    slot: int
    lane: int
    tree: int
    dirty: int
    enabled: int
    is_static: int
    blocks: int
    is_one_way: int
    placements: int
    angle: float
    id: int
    owner: Any
    one_way: Vec
Bodies: TypeAlias = Array[Body]
@dataclass
class Obstacles(Struct):
    bodies: Array[Body]
    count: int
    heed_one_way: bool
    dropped: Array[Body]
    dropped_count: int
def solid_obstacles(bodies: Array[Body], count: int) -> Obstacles: ...
def lone_obstacle(body: Array[Body]) -> Obstacles: ...
def layers_meet(a: Body, b: Body) -> bool: ...
def on_solid_side(one_way_body: Body, normal: Vec) -> bool: ...
