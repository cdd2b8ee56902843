# Written by tools/stubs.py from shadows.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.figure import Pose
from cython.cimports.abut._kernel.vec import Rect, Vec
@dataclass
class Axes(Struct):
    directions: Vec
@dataclass
class Projector(Struct):
    zero: Array[float]
    step_x: Array[float]
    step_y: Array[float]
    size_x: Array[float]
    size_y: Array[float]
@dataclass
class Shadow(Struct):
    center: Array[float]
    reach: Array[float]
def find_axes(axes: Axes, a: Pose, b: Pose) -> None: ...
def aim_projector(projector: Projector, axes: Axes, pose: Pose) -> None: ...
def project(projector: Projector, box: Rect, shadow: Shadow) -> None: ...
def axis_gap(a: Shadow, b: Shadow, axis: int) -> float: ...
def widest_gap(a: Shadow, b: Shadow) -> float: ...
def squared_corner_gap(a: Shadow, b: Shadow, first_axis: int) -> float: ...
