# Written by tools/stubs.py from slide.pxd.
from cython.cimports.abut._kernel.facets import Facets
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.trip import Impact, Trip
from cython.cimports.abut._kernel.vec import Vec
MAX_LEGS: int
def impact_at(trip: Trip, index: int) -> Impact: ...
from abut._kernel.slide import slide as slide
from abut._kernel.slide import free_step as free_step
from abut._kernel.slide import record_impact as record_impact
from abut._kernel.slide import next_step as next_step
from abut._kernel.slide import best_free_step as best_free_step
from abut._kernel.slide import steady as steady
