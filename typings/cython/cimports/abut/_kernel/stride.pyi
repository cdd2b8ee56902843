# Written by tools/stubs.py from stride.pxd.
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.sweep import Sweep
from cython.cimports.abut._kernel.trip import Trip
from cython.cimports.abut._kernel.vec import Vec
from abut._kernel.stride import stride as stride
from abut._kernel.stride import met_footing as met_footing
from abut._kernel.stride import climb_steps as climb_steps
from abut._kernel.stride import climb_step as climb_step
from abut._kernel.stride import height_ahead as height_ahead
from abut._kernel.stride import step_up as step_up
from abut._kernel.stride import is_wedged as is_wedged
from abut._kernel.stride import go_straight as go_straight
from abut._kernel.stride import forget_walls as forget_walls
from abut._kernel.stride import come_down as come_down
from abut._kernel.stride import strike_below as strike_below
from abut._kernel.stride import land_within as land_within
