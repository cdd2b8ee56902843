# Written by tools/stubs.py from _arguments.pxd.
from cython.cimports.abut._kernel.vec import Vec
from abut._arguments import shown as shown
from abut._arguments import read_number as read_number
from abut._arguments import read_coordinate as read_coordinate
from abut._arguments import read_size as read_size
from abut._arguments import read_point as read_point
from abut._arguments import read_direction as read_direction
from abut._arguments import read_whole as read_whole
from abut._arguments import read_layers as read_layers
from abut._arguments import read_flag as read_flag
from abut._arguments import read_list as read_list
from abut._arguments import point_tuple as point_tuple
from abut._arguments import read_array as read_array
from abut._arguments import read_flags as read_flags
from abut._arguments import data_of as data_of
from abut._arguments import as_double as as_double
from abut._arguments import as_array as as_array
