# Written by tools/stubs.py from _roster.pxd.
from cython.cimports.abut._collider import Collider
from cython.cimports.abut._kernel.store import Store
from cython.cimports.abut._pairs import Pairs
from abut._roster import Roster as Roster
from abut._roster import check_colliders as check_colliders
from abut._roster import refuse_repeats as refuse_repeats
