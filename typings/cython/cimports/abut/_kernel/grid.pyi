# Written by tools/stubs.py from grid.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.blocks import Area, Cell, Grid
@dataclass
class Plane(Struct):
    values: Array[int]
    row_stride: int
    column_stride: int
@dataclass
class Band(Struct):
    bits: Array[int]
def band_word(band: Band, strip: int) -> int: ...
from abut._kernel.grid import grid_bytes as grid_bytes
from abut._kernel.grid import grid_open as grid_open
from abut._kernel.grid import grid_close as grid_close
from abut._kernel.grid import grid_copy as grid_copy
from abut._kernel.grid import grid_load as grid_load
from abut._kernel.grid import load_band as load_band
from abut._kernel.grid import grid_read as grid_read
from abut._kernel.grid import paint_run as paint_run
from abut._kernel.grid import refresh_pyramid as refresh_pyramid
from abut._kernel.grid import merged_cell as merged_cell
from abut._kernel.grid import cell_of_four_blocks as cell_of_four_blocks
from abut._kernel.grid import cell_or_block as cell_or_block
