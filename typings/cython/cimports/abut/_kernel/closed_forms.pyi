# Written by tools/stubs.py from closed_forms.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.figure import Pose
from cython.cimports.abut._kernel.vec import Rect, Vec
@dataclass
class RectAxes(Struct):
    offset_in_a: Vec
    reach_in_a: Vec
    offset_in_b: Vec
    reach_in_b: Vec
def rect_axes(a: Pose, a_box: Rect, b: Pose, b_box: Rect) -> RectAxes: ...
def rect_axis_gap(a: Pose, a_box: Rect, b: Pose, b_box: Rect) -> float: ...
def corner_gap(gap_x: float, gap_y: float) -> float: ...
def point_rect_gap(point: Vec, pose: Pose, box: Rect) -> float: ...
