# Written by tools/stubs.py from _results.pxd.
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.vec import Path, Vec
from abut._results import KINDS as KINDS
from abut._results import Result as Result
from abut._results import Contact as Contact
from abut._results import Hit as Hit
from abut._results import Move as Move
from abut._results import Event as Event
from abut._results import new_hit as new_hit
from abut._results import hit_of as hit_of
from abut._results import read_kind as read_kind
