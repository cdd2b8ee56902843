"""How a mask's cover is stored: solid rectangles that overlap, in a tree with up to eight children to a node.

The frame is cut into tiles, so that an edit is local. Neighbouring tiles share eight pixels, so the cut leaves no seam.
Within a tile the tree is implicit: node i of a level has the children from 8i on in the level below, and level 0 holds
the leaves, of eight rectangles each. Above the tiles are groups.

An inner node keeps, for each child, how far it reaches along 16 directions of whole numbers: (1, 0), (2, 1), (1, 1),
(1, 2), (0, 1), and so on round the circle. Direction d ^ 8 is opposite to direction d.
"""

from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t

from abut._kernel.bitmap.layout cimport Bitmap, PixelRect

cdef enum:
    LANES = 8  # the children of a node
    DIRECTIONS = 16
    TILE_SIDE = 128  # pixels
    TILE_STEP = 120  # pixels from one tile to the next
    MAX_TILE_RECTS = 1024  # a mask that has a tile with more is noise, and gets no cover
    MAX_GROUP_DEPTH = 7  # the largest mask is under 2^10 tiles a side, and a group takes three of those 20 bits
    NO_REACH = -1000000  # of nothing: less than any pixel's

cdef enum:
    # The sides of a rectangle, in the order in which they are stored.
    LEFT = 0
    TOP = 1
    RIGHT = 2
    BOTTOM = 3

cdef struct TileRect:
    uint8_t[4] sides  # from the tile's corner

cdef struct TileRects:
    int count  # more than MAX_TILE_RECTS if the search gave up
    TileRect[MAX_TILE_RECTS] items

cdef struct Reach:
    int[DIRECTIONS] along

cdef struct CoverLeaf:
    uint8_t[4 * LANES] sides  # all the left sides, then all the tops, and so on

cdef struct CoverNode:
    int16_t[DIRECTIONS * LANES] reach  # from the tile's corner, one direction after another

cdef struct CoverTile:
    # The leaves follow it in memory, and then the nodes of each level.
    int left
    int top
    int count  # of rectangles
    int root_level

cdef struct LargestTile:
    CoverTile tile
    CoverLeaf[128] leaves
    CoverNode[19] nodes

cdef struct CoverGroup:
    float[DIRECTIONS * LANES] reach  # from the frame's corner; whole numbers, and so exact
    void* children[LANES]  # a group, or a tile if the child spans only one; NULL if it is not stored
    PixelRect tiles  # counted in tiles
    # Its children span up to 2^column_shift x 2^row_shift tiles, and lie in rows of `across`.
    int column_shift
    int row_shift
    int across
    # A bit for each child.
    int used  # it has pixels
    int stale  # it has been edited since its reach was found

cdef struct CoverRoom:
    # For the path from the root of a cover that is not stored.
    CoverGroup[MAX_GROUP_DEPTH] groups
    LargestTile largest

cdef struct CoverLedger:
    # It is part of the bitmap's own memory, and a cost for each tile follows it, row by row. A cost is the bytes that
    # the tile would take, whether it is stored or not, or 0 if that is not known.
    void* root
    int64_t total  # of the costs
    int64_t budget  # for the total; set by the first attempt to build


cdef inline int tiles_across(int pixels) noexcept nogil:
    return <int>max(1, (pixels - (TILE_SIDE - TILE_STEP) + TILE_STEP - 1) // TILE_STEP)

cdef inline PixelRect all_tiles(Bitmap* bitmap) noexcept nogil:
    return PixelRect(0, 0, tiles_across(bitmap.width), tiles_across(bitmap.height))

cdef inline bint is_one_tile(PixelRect tiles) noexcept nogil:
    return tiles.right - tiles.left == 1 and tiles.bottom - tiles.top == 1

cdef inline PixelRect child_tiles(CoverGroup* group, int lane) noexcept nogil:
    cdef int left = group.tiles.left + (lane % group.across << group.column_shift)
    cdef int top = group.tiles.top + (lane // group.across << group.row_shift)
    cdef int right = left + <int>(1 << group.column_shift), bottom = top + <int>(1 << group.row_shift)
    return PixelRect(left, top, min(right, group.tiles.right), min(bottom, group.tiles.bottom))

cdef inline int nodes_at(int rects, int level) noexcept nogil:
    """Of a tile that is not empty. Level -1 is the rectangles themselves."""
    return <int>(((rects - 1) >> (3 * level + 3)) + 1)

cdef inline int children_of(CoverTile* tile, int level, int index) noexcept nogil:
    return <int>min(<int>LANES, nodes_at(tile.count, level - 1) - LANES * index)

cdef inline CoverLeaf* tile_leaf(CoverTile* tile, int index) noexcept nogil:
    return <CoverLeaf*>(tile + 1) + index

cdef inline CoverNode* tile_node(CoverTile* tile, int level, int index) noexcept nogil:
    cdef int lower
    for lower in range(1, level):
        index += nodes_at(tile.count, lower)
    return <CoverNode*>tile_leaf(tile, nodes_at(tile.count, 0)) + index

cdef inline PixelRect leaf_rect(CoverTile* tile, int index, int lane) noexcept nogil:
    cdef uint8_t* sides = tile_leaf(tile, index).sides + lane
    return PixelRect(tile.left + sides[LEFT * LANES], tile.top + sides[TOP * LANES],
                     tile.left + sides[RIGHT * LANES], tile.top + sides[BOTTOM * LANES])

cdef inline CoverLedger* ledger_of(Bitmap* bitmap) noexcept nogil:
    return <CoverLedger*>bitmap.cover

cdef inline uint16_t* cost_at(Bitmap* bitmap, int column, int row) noexcept nogil:
    return <uint16_t*>(ledger_of(bitmap) + 1) + row * tiles_across(bitmap.width) + column

cdef inline Py_ssize_t ledger_bytes(Bitmap* bitmap) noexcept nogil:
    return sizeof(CoverLedger) + sizeof(uint16_t) * tiles_across(bitmap.width) * tiles_across(bitmap.height)
