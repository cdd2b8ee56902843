# Written by tools/stubs.py from bounds.pxd.
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.nodes import Node
from abut._kernel.bounds import gap_bound as gap_bound
from abut._kernel.bounds import travel_bound as travel_bound
from abut._kernel.bounds import has_shaped_leaf as has_shaped_leaf
from abut._kernel.bounds import exact_travel as exact_travel
