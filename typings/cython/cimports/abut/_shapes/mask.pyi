# Written by tools/stubs.py from mask.pxd.
from cython.cimports.abut._kernel.blocks import Area, Grid
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._shapes.shape import Shape
from abut._shapes.mask import Mask as Mask
from abut._shapes.mask import pixel_readers as pixel_readers
from abut._shapes.mask import plain_surface_alpha as plain_surface_alpha
