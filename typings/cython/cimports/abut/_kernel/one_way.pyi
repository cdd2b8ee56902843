# Written by tools/stubs.py from one_way.pxd.
from cython.cimports.abut._kernel.body import Body, Obstacles
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.piece import Piece
from cython.cimports.abut._kernel.vec import Vec
from abut._kernel.one_way import one_way_stops as one_way_stops
from abut._kernel.one_way import is_passing_at as is_passing_at
