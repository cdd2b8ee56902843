"""Every shape as a tree of boxes whose leaves are convex pieces."""

from libc.stdint cimport uint64_t

from abut._kernel.blocks cimport (
    Area, Cell, Grid, area_moved, area_rect, area_word, cell_area, cell_at, cells_across, word_area, word_at
)
from abut._kernel.figure cimport CONCAVE, PIXELS, Branch, Figure, Geometry, is_convex
from abut._kernel.piece cimport Piece, rect_piece, whole_piece
from abut._kernel.shadows cimport Shadow
from abut._kernel.vec cimport Rect

cdef struct Node:
    Rect box  # in the shape's own coordinates, without its radius
    bint leaf
    # In a mask: a cell of the pyramid or, at level 0, some of a block's bits. In a polygon, `column` is the branch.
    int level
    int column
    int row
    uint64_t bits
    Shadow shadow  # of the box; filled in by a descent

cdef struct Children:
    int count
    Node[4] nodes


cdef inline void set_node(Node* node, Rect box, bint leaf, int level, int column, int row) noexcept nogil:
    node.box = box
    node.leaf = leaf
    node.level = level
    node.column = column
    node.row = row

cdef inline void add_cell(Children* children, Cell* cell, int level, int column, int row) noexcept nogil:
    if cell.right:
        set_node(&children.nodes[children.count], area_rect(cell_area(cell)), cell.solid, level, column, row)
        children.count += 1

cdef inline void add_bits(Children* children, uint64_t bits, int column, int row) noexcept nogil:
    if bits == 0:
        return
    cdef Area area = word_area(bits)
    cdef Node* node = &children.nodes[children.count]
    set_node(node, area_rect(area_moved(area, 8 * column, 8 * row)), bits == area_word(area), 0, column, row)
    node.bits = bits
    children.count += 1

cdef inline bint find_root(Geometry* geometry, Node* root) noexcept nogil:
    """False for an empty mask."""
    cdef Cell* top
    if geometry.form == PIXELS:
        top = cell_at(geometry.grid, geometry.grid.top_level, 0, 0)
        set_node(root, area_rect(cell_area(top)), top.solid, geometry.grid.top_level, 0, 0)
        return top.right != 0
    set_node(root, geometry.core, geometry.form != CONCAVE, 0, 0, 0)
    return True

cdef inline void split_bits(Node* node, Children* children) noexcept nogil:
    """Halves the longer side, so a block is single pixels after six splits."""
    cdef Area half = word_area(node.bits)
    if half.right - half.left > half.bottom - half.top:
        half.right = (half.left + half.right) >> 1
    else:
        half.bottom = (half.top + half.bottom) >> 1
    cdef uint64_t first = node.bits & area_word(half)
    add_bits(children, first, node.column, node.row)
    add_bits(children, node.bits ^ first, node.column, node.row)

cdef inline void split_cell(Grid* grid, Node* node, Children* children) noexcept nogil:
    cdef int level = node.level - 1, row = 2 * node.row, column
    cdef bint two_rows = row + 1 < cells_across(grid.rows, level)
    cdef Cell* cells
    cdef uint64_t* words
    for column in range(2 * node.column, min(2 * node.column + 2, cells_across(grid.columns, level))):
        if level > 0:
            cells = cell_at(grid, level, column, row)
            add_cell(children, cells, level, column, row)
            if two_rows:
                add_cell(children, cells + 1, level, column, row + 1)
        else:
            words = word_at(grid, column, row)
            add_bits(children, words[0], column, row)
            if two_rows:
                add_bits(children, words[1], column, row + 1)

cdef inline void split_branch(Geometry* geometry, Node* node, bint bridges, Children* children) noexcept nogil:
    cdef Branch* branch
    cdef int side, child
    for side in range(2):
        child = geometry.branches[node.column].second if side else node.column + 1
        branch = geometry.branches + child
        if bridges or not branch.bridge:
            set_node(&children.nodes[children.count], branch.box, branch.second == 0, 0, child, 0)
            children.count += 1

cdef inline void split_node(Geometry* geometry, Node* node, bint bridges, Children* children) noexcept nogil:
    children.count = 0
    if geometry.form == CONCAVE:
        split_branch(geometry, node, bridges, children)
    elif node.level > 0:
        split_cell(geometry.grid, node, children)
    else:
        split_bits(node, children)

cdef inline Piece node_piece(Figure* figure, Node* node) noexcept nogil:
    """A leaf's piece, or an inner node's box."""
    cdef Branch* branch
    if is_convex(figure):
        return whole_piece(figure)
    if figure.geometry.form == CONCAVE and node.leaf:
        branch = figure.geometry.branches + node.column
        return Piece(figure.pose, figure.geometry.points + branch.first_point, node.box, branch.point_count, 0)
    return rect_piece(&figure.pose, node.box)
