# Written by tools/stubs.py from sweep.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body, Obstacles
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.facets import Facet, Facets
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.nodes import Node
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.vec import Path, Vec
@dataclass
class Sweep(Struct):
    path: Path
    swept: Body
    strike: Strike
    pair: PiecePair
from abut._kernel.sweep import first_strike as first_strike
from abut._kernel.sweep import is_free as is_free
from abut._kernel.sweep import settle as settle
from abut._kernel.sweep import is_surface as is_surface
from abut._kernel.sweep import facing_surface as facing_surface
from abut._kernel.sweep import sweep_body as sweep_body
from abut._kernel.sweep import sweep_one_way as sweep_one_way
from abut._kernel.sweep import sweep_bound as sweep_bound
from abut._kernel.sweep import note_strike as note_strike
