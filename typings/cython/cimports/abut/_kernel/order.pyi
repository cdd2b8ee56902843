# Written by tools/stubs.py from order.pxd.
from dataclasses import dataclass
from cython import Array
from cython import Struct
@dataclass
class Key(Struct):
    center: Array[float]
    source: int
@dataclass
class Ordering(Struct):
    keys: Key
    count: int
    split: int
    threads: int
from abut._kernel.order import order_keys as order_keys
from abut._kernel.order import order_half as order_half
from abut._kernel.order import split_point as split_point
from abut._kernel.order import wider_axis as wider_axis
from abut._kernel.order import select as select
from abut._kernel.order import partition as partition
