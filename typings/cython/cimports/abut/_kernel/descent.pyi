# Written by tools/stubs.py from descent.pxd.
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from typing import TypeAlias
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.nodes import Node
from cython.cimports.abut._kernel.piece import Piece, PiecePair
from cython.cimports.abut._kernel.shadows import Axes, Projector
from cython.cimports.abut._kernel.vec import Rect, Vec
Bound: TypeAlias = Callable[[Descent, Node, Node], float]
Visit: TypeAlias = Callable[[Descent, PiecePair], bool]
@dataclass
class Descent(Struct):
    a: Figure
    b: Figure
    bound: Bound
    visit: Visit
    query: Any
    limit: float
    bridges_in_a: bool
    bridges_in_b: bool
    leaf_bonus: float
    boxes_decide: bool
    radius: float
    axes: Axes
    of_a: Projector
    of_b: Projector
    direction: Vec
    slowness: Array[float]
@dataclass
class Rank(Struct):
    key: float
    bound: float
    node: Node
@dataclass
class Ranking(Struct):
    count: int
    ranks: Rank
def start_descent(descent: Descent, a: Figure, b: Figure, bound: Bound, visit: Visit, query: Any, limit: float) -> None: ...
def start_meeting(descent: Descent, a: Figure, b: Figure, bound: Bound, visit: Visit, query: Any, limit: float) -> None: ...
def is_bridged(descent: Descent) -> bool: ...
def bridge_seams(descent: Descent) -> bool: ...
from abut._kernel.descent import descend as descend
from abut._kernel.descent import aim as aim
from abut._kernel.descent import descend_from as descend_from
from abut._kernel.descent import splits_first as splits_first
from abut._kernel.descent import rank_child as rank_child
from abut._kernel.descent import visit_leaves as visit_leaves
from abut._kernel.descent import visit_pixel_bridges as visit_pixel_bridges
from abut._kernel.descent import seam_is_solid as seam_is_solid
