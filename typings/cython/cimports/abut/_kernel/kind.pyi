# Written by tools/stubs.py from kind.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.glance import Look
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class KindQuery(Struct):
    kind: int
    wanted: int
from abut._kernel.kind import figure_kind as figure_kind
from abut._kernel.kind import figures_intersect as figures_intersect
from abut._kernel.kind import figures_overlap as figures_overlap
from abut._kernel.kind import point_kind as point_kind
from abut._kernel.kind import find_kinds as find_kinds
from abut._kernel.kind import classify as classify
from abut._kernel.kind import classify_shapes as classify_shapes
from abut._kernel.kind import classify_pieces as classify_pieces
from abut._kernel.kind import comes_first as comes_first
from abut._kernel.kind import convex_kind as convex_kind
from abut._kernel.kind import aligned_overlap as aligned_overlap
from abut._kernel.kind import descended_kind as descended_kind
from abut._kernel.kind import note_kind as note_kind
