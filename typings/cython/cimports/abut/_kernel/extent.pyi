# Written by tools/stubs.py from extent.pxd.
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.nodes import Node
from cython.cimports.abut._kernel.vec import Rect, Vec
from abut._kernel.extent import tight_bounds as tight_bounds
from abut._kernel.extent import diagonal as diagonal
from abut._kernel.extent import extent as extent
from abut._kernel.extent import extent_past as extent_past
from abut._kernel.extent import node_extent as node_extent
