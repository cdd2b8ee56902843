# Written by tools/stubs.py from index.pxd.
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.simd import FloatBox
from cython.cimports.abut._kernel.store import Store
def settled_tag(body: Body) -> int: ...
def stays_put(store: Store, body: Body, box: FloatBox) -> bool: ...
from abut._kernel.index import prepare_index as prepare_index
from abut._kernel.index import refresh_dirty as refresh_dirty
from abut._kernel.index import refresh_lane as refresh_lane
from abut._kernel.index import close_up_dirty as close_up_dirty
from abut._kernel.index import refresh_at_home as refresh_at_home
from abut._kernel.index import refresh_body as refresh_body
from abut._kernel.index import tidy as tidy
