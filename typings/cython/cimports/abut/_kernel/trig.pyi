# Written by tools/stubs.py from trig.pxd.
from cython.cimports.abut._kernel.vec import Vec
from abut._kernel.trig import turn_of as turn_of
from abut._kernel.trig import turns_of as turns_of
from abut._kernel.trig import moderated as moderated
from abut._kernel.trig import degrees_of as degrees_of
from abut._kernel.trig import arctangent as arctangent
