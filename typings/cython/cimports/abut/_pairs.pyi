# Written by tools/stubs.py from _pairs.pxd.
from cython.cimports.abut._kernel.buffer import Buffer
from cython.cimports.abut._kernel.store import Store
from cython.cimports.abut._results import Event
from abut._pairs import Pairs as Pairs
from abut._pairs import pairs_from as pairs_from
from abut._pairs import compare_ids as compare_ids
