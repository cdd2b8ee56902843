# Written by tools/stubs.py from box_tree.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.lanes import Tree
from cython.cimports.abut._kernel.order import Key
from cython.cimports.abut._kernel.simd import FloatBox, Lanes
@dataclass
class Entry(Struct):
    box: FloatBox
    body: Body
@dataclass
class Rebuild(Struct):
    tree: Tree
    tag: int
    entries: Entry
    keys: Key
    count: int
from abut._kernel.box_tree import tree_close as tree_close
from abut._kernel.box_tree import tree_reserve as tree_reserve
from abut._kernel.box_tree import tree_append as tree_append
from abut._kernel.box_tree import tree_vacate as tree_vacate
from abut._kernel.box_tree import tree_place as tree_place
from abut._kernel.box_tree import tree_refit as tree_refit
from abut._kernel.box_tree import tree_rebuild as tree_rebuild
from abut._kernel.box_tree import take_entries as take_entries
from abut._kernel.box_tree import write_leaves as write_leaves
from abut._kernel.box_tree import home_of as home_of
