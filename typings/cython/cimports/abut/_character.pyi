# Written by tools/stubs.py from _character.pxd.
from cython.cimports.abut._collider import Collider
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.buffer import Buffer
from cython.cimports.abut._kernel.stance import Stance
from cython.cimports.abut._kernel.trip import Trip
from cython.cimports.abut._kernel.vec import Vec
from cython.cimports.abut._kernel.walk import Ground, Walk
from cython.cimports.abut._results import Move
from cython.cimports.abut._world import World
from abut._character import Character as Character
from abut._character import find_blocker as find_blocker
from abut._character import find_blockers as find_blockers
from abut._character import list_ids as list_ids
from abut._character import read_id as read_id
from abut._character import stored_vector as stored_vector
