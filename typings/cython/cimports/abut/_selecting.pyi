# Written by tools/stubs.py from _selecting.pxd.
from cython.cimports.abut._collider import Collider
from cython.cimports.abut._kernel.buffer import Buffer
from cython.cimports.abut._kernel.search import Filter
from cython.cimports.abut._kernel.store import Store
from cython.cimports.abut._kernel.vec import Path
from abut._selecting import filter_for as filter_for
from abut._selecting import read_ignored as read_ignored
from abut._selecting import ignore_in as ignore_in
from abut._selecting import take_colliders as take_colliders
from abut._selecting import take_hits as take_hits
