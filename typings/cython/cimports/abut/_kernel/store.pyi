# Written by tools/stubs.py from store.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
from cython.cimports.abut._kernel.blocks import Grid
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.lanes import Tree
NO_TREE: int
MOVING: int
STATIC: int
FRESH: int
LAST_TREE: int
MAX_BODIES: int
@dataclass
class Store(Struct):
    bodies: Array[Body]
    ids: Array[int]
    dirty_slots: Array[int]
    used: int
    capacity: int
    count: int
    dirty_count: int
    next_id: int
    removals: int
    threads: int
    trees: Tree
    busy: bool
    next_busy: Store
def tree_of(store: Store, tag: int) -> Tree: ...
def mark_dirty(store: Store, body: Body) -> None: ...
from abut._kernel.store import store_close as store_close
from abut._kernel.store import store_reserve as store_reserve
from abut._kernel.store import store_add as store_add
from abut._kernel.store import store_remove as store_remove
from abut._kernel.store import leave_index as leave_index
from abut._kernel.store import compact as compact
from abut._kernel.store import store_find as store_find
from abut._kernel.store import begin_busy as begin_busy
from abut._kernel.store import end_busy as end_busy
from abut._kernel.store import grid_is_busy as grid_is_busy
