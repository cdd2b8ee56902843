# Written by tools/stubs.py from trig.pxd.
from cython.cimports.abut._kernel.vec import Vec
from abut._kernel.trig import polynomial_sine as polynomial_sine
from abut._kernel.trig import polynomial_cosine as polynomial_cosine
from abut._kernel.trig import turn_of as turn_of
from abut._kernel.trig import radians_of as radians_of
from abut._kernel.trig import degrees_of as degrees_of
from abut._kernel.trig import arctangent as arctangent
