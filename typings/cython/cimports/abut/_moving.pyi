# Written by tools/stubs.py from _moving.pxd.
from cython.cimports.abut._collider import Collider
from cython.cimports.abut._kernel.trip import Trip
from cython.cimports.abut._kernel.vec import Vec
from cython.cimports.abut._results import Move
from abut._moving import describe_trip as describe_trip
from abut._moving import finish_trip as finish_trip
