from abut._kernel.broadphase.float_boxes cimport FloatBox
from abut._kernel.broadphase.wide_node cimport Bvh, Key
from abut._kernel.shape.body cimport Body

cdef struct Entry:
    FloatBox box
    Body* body

cdef struct Build:
    Bvh* tree
    int tag  # NO_TREE for a tree that is not a store's, of which its bodies are told nothing
    Entry* entries
    Key* keys  # once the tree is built, the source of key i is the index of the entry in lane i
    int count


cdef inline Key key_of(FloatBox box, int source) noexcept nogil:
    cdef Key key
    key.center[0] = (box.min_x + box.max_x) * <float>0.5
    key.center[1] = (box.min_y + box.max_y) * <float>0.5
    key.source = source
    return key

cdef inline void add_entry(Build* build, FloatBox box, Body* body) noexcept nogil:
    build.entries[build.count] = Entry(box, body)
    build.keys[build.count] = key_of(box, build.count)
    build.count += 1

cdef bint build_open(Build* build, Bvh* tree, int tag, int capacity) noexcept nogil
cdef void build_close(Build* build) noexcept nogil
cdef void add_entries_of(Build* build, Bvh* source) noexcept nogil
cdef void build_tree(Build* build, int threads) noexcept nogil
cdef FloatBox drift_bounds_of(Key* keys, int count) noexcept nogil

cdef void write_leaves(void* context, int part, int parts) noexcept nogil
cdef void write_leaf(Build* build, int leaf) noexcept nogil
