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
@dataclass
class Ranking(Struct):
    bounds: Array[float]
    order: Array[int]
from abut._kernel.descent import descent_of as descent_of
from abut._kernel.descent import bridge_seams as bridge_seams
from abut._kernel.descent import descend as descend
from abut._kernel.descent import descend_from as descend_from
from abut._kernel.descent import splits_first as splits_first
from abut._kernel.descent import insert_rank as insert_rank
from abut._kernel.descent import visit_leaves as visit_leaves
from abut._kernel.descent import visit_pixel_bridges as visit_pixel_bridges
from abut._kernel.descent import seam_is_solid as seam_is_solid
from abut._kernel.descent import has_shaped_leaf as has_shaped_leaf
from abut._kernel.descent import gap_bound as gap_bound
from abut._kernel.descent import travel_bound as travel_bound
