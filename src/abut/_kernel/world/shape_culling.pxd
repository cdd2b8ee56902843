from abut._kernel.base.vec cimport Vec
from abut._kernel.midphase.nodes cimport Node
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._kernel.tree.float_boxes cimport FloatBox, WideNode
from abut._kernel.tree.tree_walk cimport TreeWalk
from abut._kernel.tree.wide_node cimport MAX_HEIGHT

cdef enum:
    LANES_BEFORE_CULLING = 40
    LANES_PER_BODY = 4  # a body's lane leads to an exact test, so it counts for more
    MAX_FRAGMENTS = 24

cdef struct Strip:
    # The points whose product with the normal is from `low` to `high`.
    Vec normal
    double low
    double high

cdef struct Fragment:
    # A node of the shape's tree, placed in the world.
    Node node
    FloatBox box  # rounding it to the nearest keeps its order against a lane's, which is single precision already
    unsigned lanes  # those that it may meet, of its frontier's node
    bint has_strip
    Strip strip  # that holds a leaf's piece

cdef struct ChildFragments:
    Fragment[4] items

cdef struct Frontier:
    # All of the shape that is near one node of the tree.
    WideNode* node  # or NULL
    int level
    float most_size  # of a fragment that is not split: its width plus its height
    unsigned lanes  # those that some fragment may meet
    int count  # past MAX_FRAGMENTS, the fragments are not all kept
    Fragment[MAX_FRAGMENTS] fragments

cdef struct Culler:
    PosedShape* shape
    int lanes_left  # before culling begins
    bint has_begun
    double margin  # for the radius, the tolerance, and rounding at the shape's size and place
    Fragment whole
    Frontier[MAX_HEIGHT + 1] frontiers  # by level: those of the nodes that the walk is in


cdef inline void open_culler(Culler* culler, PosedShape* shape) noexcept nogil:
    """It does not read the shape, so a walk that stays short pays nothing."""
    culler.shape, culler.lanes_left, culler.has_begun = shape, LANES_BEFORE_CULLING, False

cdef inline bint is_culled(Culler* culler, TreeWalk* walk, int lane) noexcept nogil:
    """True only if all that is under a walk's latest lane is Separated from the shape. It may skip later lanes too."""
    if culler.lanes_left > 0:
        culler.lanes_left -= <int>(LANES_PER_BODY if walk.level == 0 else 1)
        return False
    cdef unsigned near = lanes_near(culler, walk.tree, walk.level, walk.node)
    walk.waiting &= near
    return not (near >> (lane & 7)) & 1
