# Written by tools/stubs.py from _world.pxd.
from cython.cimports.abut._collider import Collider
from cython.cimports.abut._kernel.figure import Figure
from cython.cimports.abut._kernel.queries import RayBatch
from cython.cimports.abut._kernel.search import Filter
from cython.cimports.abut._pairs import Pairs
from cython.cimports.abut._results import Event, Hit, Move
from cython.cimports.abut._roster import Roster
from abut._world import World as World
