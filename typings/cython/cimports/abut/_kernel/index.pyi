# Written by tools/stubs.py from index.pxd.
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.lanes import Tree
from cython.cimports.abut._kernel.simd import FloatBox
from cython.cimports.abut._kernel.store import Store
from abut._kernel.index import prepare_index as prepare_index
from abut._kernel.index import refresh_dirty as refresh_dirty
from abut._kernel.index import refresh_lane as refresh_lane
from abut._kernel.index import close_up_dirty as close_up_dirty
from abut._kernel.index import refresh_at_home as refresh_at_home
from abut._kernel.index import refresh_body as refresh_body
from abut._kernel.index import settled_tag as settled_tag
from abut._kernel.index import stays_put as stays_put
from abut._kernel.index import tidy as tidy
