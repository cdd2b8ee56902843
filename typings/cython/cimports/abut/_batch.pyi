# Written by tools/stubs.py from _batch.pxd.
from cython.cimports.abut._collider import Collider
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.placing import Placing
from cython.cimports.abut._kernel.store import Store
from abut._batch import Batch as Batch
from abut._batch import sized_data as sized_data
