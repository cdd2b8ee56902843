# Written by tools/stubs.py from pairs.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.buffer import Buffer
from cython.cimports.abut._kernel.glance import Look
from cython.cimports.abut._kernel.lanes import Tree
from cython.cimports.abut._kernel.simd import FloatBox
from cython.cimports.abut._kernel.store import Store
MAX_PAIRS: int
@dataclass
class Candidate(Struct):
    a: Body
    b: Body
@dataclass
class Finder(Struct):
    keys: Buffer
    slot_bits: int
    waiting: int
    queue: Candidate
    looks: Look
    slots: Array[int]
@dataclass
class PairSearch(Struct):
    store: Store
    finders: Finder
@dataclass
class Tally(Struct):
    starts: Array[int]
def first_slot(key: int, slot_bits: int) -> int: ...
def second_slot(key: int, slot_bits: int) -> int: ...
def key_kind(key: int) -> int: ...
from abut._kernel.pairs import slot_bits_of as slot_bits_of
from abut._kernel.pairs import find_pairs as find_pairs
from abut._kernel.pairs import find_part as find_part
from abut._kernel.pairs import pair_within as pair_within
from abut._kernel.pairs import pair_leaf_under as pair_leaf_under
from abut._kernel.pairs import pair_leaves as pair_leaves
from abut._kernel.pairs import pair_across as pair_across
from abut._kernel.pairs import pair_body_under as pair_body_under
from abut._kernel.pairs import enqueue as enqueue
from abut._kernel.pairs import test_queue as test_queue
from abut._kernel.pairs import has_stopped as has_stopped
from abut._kernel.pairs import sort_keys as sort_keys
