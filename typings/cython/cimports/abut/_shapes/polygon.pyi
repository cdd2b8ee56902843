# Written by tools/stubs.py from polygon.pxd.
from cython.cimports.abut._kernel.vec import Rect
from cython.cimports.abut._shapes.shape import Shape
from abut._shapes.polygon import Polygon as Polygon
from abut._shapes.polygon import read_ring as read_ring
from abut._shapes.polygon import rect_of as rect_of
