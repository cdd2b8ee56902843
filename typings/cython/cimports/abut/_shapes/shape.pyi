# Written by tools/stubs.py from shape.pxd.
from cython.cimports.abut._kernel.figure import Geometry
from abut._shapes.shape import Shape as Shape
