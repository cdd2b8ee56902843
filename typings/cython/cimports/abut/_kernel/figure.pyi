# Written by tools/stubs.py from figure.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.blocks import Grid
from cython.cimports.abut._kernel.vec import Rect, Vec
DISC: int
BOX: int
CONVEX: int
CONCAVE: int
PIXELS: int
@dataclass
class Branch(Struct):
    box: Rect
    second: int
    first_point: int
    point_count: int
    bridge: bool
@dataclass
class Geometry(Struct):
    form: int
    point_count: int
    core: Rect
    radius: float
    points: Vec
    branches: Branch
    grid: Grid
@dataclass
class Pose(Struct):
    position: Vec
    turn: Vec
    scale: Vec
    origin: Vec
@dataclass
class Figure(Struct):
    geometry: Geometry
    pose: Pose
def stretched(pose: Pose, local: Vec) -> Vec: ...
def arm_to(pose: Pose, local: Vec) -> Vec: ...
def to_world(pose: Pose, local: Vec) -> Vec: ...
def to_local(pose: Pose, point: Vec) -> Vec: ...
def half_size(pose: Pose, box: Rect) -> Vec: ...
def world_radius(figure: Figure) -> float: ...
def is_convex(figure: Figure) -> bool: ...
def is_boxy(figure: Figure) -> bool: ...
def loose_bounds(figure: Figure) -> Rect: ...
def is_sharp(figure: Figure) -> bool: ...
def plain_figure(geometry: Geometry, form: int, core: Rect, position: Vec) -> Figure: ...
def point_figure(geometry: Geometry, point: Vec) -> Figure: ...
def seen_from(figure: Figure, viewpoint: Vec) -> Figure: ...
