# Written by tools/stubs.py from distance.pxd.
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.piece import PiecePair
from abut._kernel.distance import figure_distance as figure_distance
from abut._kernel.distance import note_gap as note_gap
