from abut._kernel.base.arena cimport Arena
from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec
from abut._kernel.polygon.mesh cimport Mesh
from abut._kernel.polygon.rings cimport Corner, Rings, Verdict
from abut._kernel.polygon.sorting cimport Keyed
from abut._kernel.shape.posed_shape cimport Geometry, PartNode

cdef enum:
    MAX_CORNERS = 24  # of a part. A traversal may test one part against many nodes, each time walking all its corners
    CAP_CORNERS = 8  # about this many are cut at a time from the rim of a larger face
    # Two parts and the ends of their seam, of which each of two cuts could at worst make half as many again.
    MAX_BRIDGE_CORNERS = 128
    FLAT_FACE = -2  # in place of a part

cdef struct Flank:
    # The part that a half-edge bounds, and its first corner from the half-edge's end on.
    int part
    int corner

cdef struct Pieces:
    # The parts, and then the bridges and segments.
    Buffer points
    Buffer leaves

cdef struct SmallRing:
    int count
    Corner[MAX_BRIDGE_CORNERS] corners

cdef struct TreeBuilder:
    PartNode* leaves
    PartNode* nodes
    int node_count
    Keyed* by_x  # the leaves in the order of their centres. The leaves under a node are one stretch of both lists
    Keyed* by_y
    Keyed* spare
    int* is_first  # of each leaf: whether it goes to the first child of the node being split

cdef Verdict partition_polygon(Rings* rings, Arena* arena, Geometry* geometry, int* node_count) noexcept nogil

cdef Verdict find_pieces(Rings* rings, Arena* arena, Pieces* pieces) noexcept nogil
cdef bint flush_tiny(Rings* rings) noexcept nogil
cdef void add_piece(Pieces* pieces, Corner* ring, int count, bint is_bridge) noexcept nogil
cdef void add_parts(Mesh* mesh, Corner* ring, Flank* flanks, Pieces* pieces) noexcept nogil
cdef int face_corners(Mesh* mesh, int first, Corner* ring) noexcept nogil
cdef void cut_caps(Mesh* mesh, Corner* ring, int count) noexcept nogil
cdef void mark_flanks(Mesh* mesh, int first, Corner* ring, int count, int part, Flank* flanks) noexcept nogil
cdef void add_side_if_lost(Mesh* mesh, int edge, Flank* flanks, Pieces* pieces) noexcept nogil
cdef void add_bridge(Mesh* mesh, int seam, Flank* flanks, Pieces* pieces) noexcept nogil
cdef void append_flank(SmallRing* ring, Vec start, Flank flank, Pieces* pieces) noexcept nogil
cdef void cut_square(SmallRing* ring, SmallRing* kept, Vec start, Vec end) noexcept nogil
cdef bint lay_out(Pieces* pieces, Arena* arena, Geometry* geometry) noexcept nogil
cdef void grow_tree(TreeBuilder* builder, int start, int stop) noexcept nogil
