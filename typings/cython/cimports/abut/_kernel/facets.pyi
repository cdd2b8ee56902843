# Written by tools/stubs.py from facets.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body, Obstacles
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.vec import Vec
MAX_FACETS: int
@dataclass
class Facet(Struct):
    normal: Vec
    point: Vec
    doubtful: bool
    along: Vec
@dataclass
class Facets(Struct):
    count: int
    items: Facet
from abut._kernel.facets import pair_facets as pair_facets
from abut._kernel.facets import touching_facets as touching_facets
from abut._kernel.facets import add_slot_sides as add_slot_sides
from abut._kernel.facets import add_side as add_side
from abut._kernel.facets import note_facets as note_facets
from abut._kernel.facets import place_for as place_for
