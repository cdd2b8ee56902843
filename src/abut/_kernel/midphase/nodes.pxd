"""Every shape as a tree of boxes whose leaves are convex pieces."""

from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.bitmap.layout cimport (
    Bitmap, PixelRect, PyramidNode, node_rect, nodes_across, pyramid_node, rect_aabb, rect_moved, rect_word,
    word_at, word_rect
)
from abut._kernel.midphase.projection cimport Projection
from abut._kernel.shape.piece cimport Piece, rect_piece, whole_piece
from abut._kernel.shape.posed_shape cimport CONCAVE, PIXELS, Geometry, PartNode, PosedShape, is_convex

cdef struct Node:
    Aabb box  # in the shape's own coordinates, without its radius
    bint leaf
    # In a mask: a node of the pyramid or, at level 0, some of a block's bits. In a polygon, `column` indexes the part nodes.
    int level
    int column
    int row
    uint64_t bits
    Projection projection  # of the box; filled in by a traversal

cdef struct Children:
    int count
    Node[4] nodes


cdef inline void set_node(Node* node, Aabb box, bint leaf, int level, int column, int row) noexcept nogil:
    node.box = box
    node.leaf = leaf
    node.level = level
    node.column = column
    node.row = row

cdef inline void add_pyramid_node(Children* children, PyramidNode* source, int level, int column, int row) noexcept nogil:
    if source.right:
        set_node(&children.nodes[children.count], rect_aabb(node_rect(source)), source.solid, level, column, row)
        children.count += 1

cdef inline void add_bits(Children* children, uint64_t bits, int column, int row) noexcept nogil:
    if bits == 0:
        return
    cdef PixelRect area = word_rect(bits)
    cdef Node* node = &children.nodes[children.count]
    set_node(node, rect_aabb(rect_moved(area, 8 * column, 8 * row)), bits == rect_word(area), 0, column, row)
    node.bits = bits
    children.count += 1

cdef inline bint find_root(Geometry* geometry, Node* root) noexcept nogil:
    """False for an empty mask."""
    cdef PyramidNode* top
    if geometry.shape_type == PIXELS:
        top = pyramid_node(geometry.bitmap, geometry.bitmap.top_level, 0, 0)
        set_node(root, rect_aabb(node_rect(top)), top.solid, geometry.bitmap.top_level, 0, 0)
        return top.right != 0
    set_node(root, geometry.local_aabb, geometry.shape_type != CONCAVE, 0, 0, 0)
    return True

cdef inline void split_bits(Node* node, Children* children) noexcept nogil:
    """Halves the longer side, so a block is single pixels after six splits."""
    cdef PixelRect half = word_rect(node.bits)
    if half.right - half.left > half.bottom - half.top:
        half.right = (half.left + half.right) >> 1
    else:
        half.bottom = (half.top + half.bottom) >> 1
    cdef uint64_t first = node.bits & rect_word(half)
    add_bits(children, first, node.column, node.row)
    add_bits(children, node.bits ^ first, node.column, node.row)

cdef inline void split_pyramid_node(Bitmap* bitmap, Node* node, Children* children) noexcept nogil:
    cdef int level = node.level - 1, row = 2 * node.row, column
    cdef bint two_rows = row + 1 < nodes_across(bitmap.rows, level)
    cdef PyramidNode* sources
    cdef uint64_t* words
    for column in range(2 * node.column, min(2 * node.column + 2, nodes_across(bitmap.columns, level))):
        if level > 0:
            sources = pyramid_node(bitmap, level, column, row)
            add_pyramid_node(children, sources, level, column, row)
            if two_rows:
                add_pyramid_node(children, sources + 1, level, column, row + 1)
        else:
            words = word_at(bitmap, column, row)
            add_bits(children, words[0], column, row)
            if two_rows:
                add_bits(children, words[1], column, row + 1)

cdef inline void split_part_node(Geometry* geometry, Node* node, bint bridges, Children* children) noexcept nogil:
    cdef PartNode* part_node
    cdef int side, child
    for side in range(2):
        child = geometry.part_nodes[node.column].second if side else <int>(node.column + 1)
        part_node = geometry.part_nodes + child
        if bridges or not part_node.bridge:
            set_node(&children.nodes[children.count], part_node.box, part_node.second == 0, 0, child, 0)
            children.count += 1

cdef inline void split_node(Geometry* geometry, Node* node, bint bridges, Children* children) noexcept nogil:
    children.count = 0
    if geometry.shape_type == CONCAVE:
        split_part_node(geometry, node, bridges, children)
    elif node.level > 0:
        split_pyramid_node(geometry.bitmap, node, children)
    else:
        split_bits(node, children)

cdef inline Piece node_piece(PosedShape* shape, Node* node) noexcept nogil:
    """A leaf's piece, or an inner node's box."""
    cdef PartNode* part_node
    cdef Vec* points
    if is_convex(shape):
        return whole_piece(shape)
    if shape.geometry.shape_type == CONCAVE and node.leaf:
        part_node = shape.geometry.part_nodes + node.column
        points = shape.geometry.points + part_node.first_point
        return Piece(shape.pose, points, node.box, part_node.point_count, part_node.bridge, 0)
    return rect_piece(&shape.pose, node.box)
