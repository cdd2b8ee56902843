# Written by tools/stubs.py from _posed.pxd.
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.store import Store
from cython.cimports.abut._kernel.vec import Vec
from cython.cimports.abut._shapes.shape import Shape
from abut._posed import Posed as Posed
from abut._posed import read_shape as read_shape
from abut._posed import read_scale as read_scale
from abut._posed import is_scalar as is_scalar
from abut._posed import is_center as is_center
from abut._posed import check_roundness as check_roundness
from abut._posed import raise_busy as raise_busy
