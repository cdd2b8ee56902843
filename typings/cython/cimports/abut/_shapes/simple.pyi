# Written by tools/stubs.py from simple.pxd.
from cython.cimports.abut._kernel.vec import Vec
from cython.cimports.abut._shapes.shape import Shape
from abut._shapes.simple import Box as Box
from abut._shapes.simple import Circle as Circle
from abut._shapes.simple import Capsule as Capsule
