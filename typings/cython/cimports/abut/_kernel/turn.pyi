# Written by tools/stubs.py from turn.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body, Obstacles
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.nodes import Node
from cython.cimports.abut._kernel.piece import Piece, PiecePair
from cython.cimports.abut._kernel.separation import Separation
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class Turn(Struct):
    start: float
    sign: float
    wanted: float
    free: float
    pair: PiecePair
    normal: Vec
from abut._kernel.turn import free_turn as free_turn
from abut._kernel.turn import turn_against as turn_against
from abut._kernel.turn import turn_bound as turn_bound
from abut._kernel.turn import note_turn as note_turn
from abut._kernel.turn import separation_after as separation_after
from abut._kernel.turn import closing_angle as closing_angle
from abut._kernel.turn import safe_step as safe_step
from abut._kernel.turn import first_crossing as first_crossing
