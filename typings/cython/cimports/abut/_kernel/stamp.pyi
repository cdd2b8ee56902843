# Written by tools/stubs.py from stamp.pxd.
from cython.cimports.abut._kernel.blocks import Area, Grid
from cython.cimports.abut._kernel.buffer import Buffer
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.piece import PiecePair
from abut._kernel.stamp import find_runs as find_runs
from abut._kernel.stamp import note_runs as note_runs
from abut._kernel.stamp import centers_before as centers_before
from abut._kernel.stamp import paint_runs as paint_runs
