from libc.stdint cimport int64_t

from abut._kernel.bitmap.cover_layout cimport CoverGroup, CoverRoom, Reach, TileRects
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect

ctypedef void** Slot  # where a group or a tile hangs

cdef enum:
    # What the budget charges, in bytes. They are not the true sizes, which differ between machines, but no less.
    GROUP_CHARGE = 616
    OBJECT_CHARGE = 576  # for the Python object, and the head of the ledger
    # Costs in the ledger.
    EMPTY_TILE = 1
    OVERFULL_TILE = 65535

cdef int64_t cover_budget(Bitmap* bitmap) noexcept nogil
cdef bint fits_budget(Bitmap* bitmap, bint uses_ledger) noexcept nogil
cdef bint store_tree(Bitmap* bitmap, Slot slot, PixelRect tiles, Reach* reach, TileRects* rects) noexcept nogil
cdef void drop_tree(Bitmap* bitmap, Slot slot, PixelRect tiles) noexcept nogil
cdef void drop_tiles(Bitmap* bitmap, Slot slot, PixelRect tiles, PixelRect edited) noexcept nogil
cdef void* build_in_room(Bitmap* bitmap, PixelRect tiles, CoverRoom* room, int depth) noexcept nogil
cdef void set_cost(Bitmap* bitmap, int column, int row, int cost) noexcept nogil

cdef int64_t charge_of(int cost) noexcept nogil
cdef int cost_of(int count) noexcept nogil
cdef int64_t count_groups(PixelRect tiles) noexcept nogil
cdef int bits_for(int count) noexcept nogil
cdef int open_group(CoverGroup* group, PixelRect tiles) noexcept nogil
cdef void set_cover_lane(CoverGroup* group, int lane, Reach* reach) noexcept nogil
cdef void find_group_reach(CoverGroup* group, Reach* reach) noexcept nogil
cdef bint store_tile(Bitmap* bitmap, Slot slot, PixelRect tiles, Reach* reach, TileRects* rects) noexcept nogil
cdef void fill_group(Bitmap* bitmap, CoverGroup* group, PixelRect tiles, TileRects* rects) noexcept nogil
