"""How a mask's cover is stored: solid rectangles that overlap, in a tree with up to eight children to a node.

The frame is cut into tiles, so that an edit is local. Neighbouring tiles share eight pixels, so the cut leaves no seam.
Within a tile the tree is complete and implicit, like a heap: item i has the children from 8i + 1 on. The first items
are inner nodes, and the rest are leaves of eight rectangles. Above the tiles are groups.

A tile with more rectangles than the mask's limit is noise. It keeps only its reach, and its pieces are the pyramid's.

An inner node keeps, for each child, how far it reaches along 16 directions of whole numbers: (1, 0), (2, 1), (1, 1),
(1, 2), (0, 1), and so on round the circle. Direction d ^ 8 is opposite to direction d.
"""

from libc.stdint cimport int16_t, int64_t, uint8_t

from abut._kernel.bitmap.layout cimport Bitmap, PixelRect

cdef enum:
    LANES = 8  # the children of a node
    DIRECTIONS = 16
    TILE_SIDE = 128  # pixels
    TILE_STEP = 120  # pixels from one tile to the next
    MAX_TILE_RECTS = 1024  # the highest limit. A mask whose tiles would not fit its budget has a half of it, or less
    LIMITS = 11  # 1, 2, 4 and so on, up to the highest
    NOISE = -1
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
    # Its items follow it in memory.
    int left
    int top
    int count  # of rectangles
    int inner_count  # of nodes; or NOISE, and then no items follow

cdef struct LargestTile:
    CoverTile tile
    CoverNode[19] nodes
    CoverLeaf[128] leaves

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
    int limit

cdef struct TileCosts:
    int64_t[LIMITS] bytes  # for each limit, what the items would take of the tiles that need just that one

cdef struct CoverLedger:
    # It is part of the bitmap's own memory.
    void* root
    TileCosts costs  # of the tiles in the tree, noise included
    int64_t budget  # for their items; set by the first attempt to build, as the limit is
    int limit


cdef inline int tiles_across(int pixels) noexcept nogil:
    return <int>max(1, (pixels - (TILE_SIDE - TILE_STEP) + TILE_STEP - 1) // TILE_STEP)

cdef inline PixelRect all_tiles(Bitmap* bitmap) noexcept nogil:
    return PixelRect(0, 0, tiles_across(bitmap.width), tiles_across(bitmap.height))

cdef inline PixelRect tiles_holding(Bitmap* bitmap, PixelRect area) noexcept nogil:
    """Those that hold any of an area within the frame. The first to hold a pixel is the last of a frame that ends there."""
    cdef int right = (area.right - 1) // TILE_STEP + 1, bottom = (area.bottom - 1) // TILE_STEP + 1
    return PixelRect(tiles_across(area.left + 1) - 1, tiles_across(area.top + 1) - 1,
                     min(right, tiles_across(bitmap.width)), min(bottom, tiles_across(bitmap.height)))

cdef inline bint is_one_tile(PixelRect tiles) noexcept nogil:
    return tiles.right - tiles.left == 1 and tiles.bottom - tiles.top == 1

cdef inline PixelRect child_tiles(CoverGroup* group, int lane) noexcept nogil:
    cdef int left = group.tiles.left + (lane % group.across << group.column_shift)
    cdef int top = group.tiles.top + (lane // group.across << group.row_shift)
    cdef int right = left + <int>(1 << group.column_shift), bottom = top + <int>(1 << group.row_shift)
    return PixelRect(left, top, min(right, group.tiles.right), min(bottom, group.tiles.bottom))

cdef inline int leaves_for(int rects) noexcept nogil:
    return <int>(<unsigned int>(rects + LANES - 1) // LANES)

cdef inline int inner_nodes_for(int rects) noexcept nogil:
    """Each takes the place of one leaf, and makes room for eight."""
    return <int>((leaves_for(rects) + LANES - 3) // (LANES - 1))

cdef inline bint is_leaf(CoverTile* tile, int item) noexcept nogil:
    return item >= tile.inner_count

cdef inline int first_child(int item) noexcept nogil:
    return <int>(LANES * item + 1)

cdef inline int lanes_in(CoverTile* tile, int item) noexcept nogil:
    """The rectangles of a leaf, or the children of an inner node."""
    if is_leaf(tile, item):
        return <int>min(<int>LANES, tile.count - LANES * (item - tile.inner_count))
    return min(<int>LANES, tile.inner_count + leaves_for(tile.count) - first_child(item))

cdef inline CoverNode* tile_node(CoverTile* tile, int item) noexcept nogil:
    return <CoverNode*>(tile + 1) + item

cdef inline CoverLeaf* tile_leaf(CoverTile* tile, int item) noexcept nogil:
    return <CoverLeaf*>tile_node(tile, tile.inner_count) + (item - tile.inner_count)

cdef inline PixelRect leaf_rect(CoverTile* tile, int item, int lane) noexcept nogil:
    cdef uint8_t* sides = tile_leaf(tile, item).sides + lane
    return PixelRect(tile.left + sides[LEFT * LANES], tile.top + sides[TOP * LANES],
                     tile.left + sides[RIGHT * LANES], tile.top + sides[BOTTOM * LANES])

cdef inline CoverLedger* ledger_of(Bitmap* bitmap) noexcept nogil:
    return <CoverLedger*>bitmap.cover
