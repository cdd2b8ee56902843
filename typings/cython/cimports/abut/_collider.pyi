# Written by tools/stubs.py from _collider.pxd.
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._posed import Posed
from cython.cimports.abut._results import Contact, Hit
from abut._collider import Collider as Collider
from abut._collider import read_collider as read_collider
