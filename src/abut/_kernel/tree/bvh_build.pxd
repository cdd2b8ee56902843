from abut._kernel.shape.body cimport Body
from abut._kernel.tree.float_boxes cimport FloatBox
from abut._kernel.tree.wide_node cimport Bvh, Key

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
