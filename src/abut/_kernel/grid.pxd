from libc.stdint cimport uint8_t, uint64_t

from abut._kernel.blocks cimport Area, Cell, Grid

cdef struct Plane:
    # A caller's bytes, one a pixel. The strides are in bytes and may be negative.
    const uint8_t* values
    Py_ssize_t row_stride
    Py_ssize_t column_stride

cdef struct Band:
    # Eight rows of up to 512 pixels, as bits.
    uint8_t[512] bits


cdef inline uint64_t band_word(Band* band, int strip) noexcept nogil:
    cdef uint8_t* bits = band.bits + strip
    cdef uint64_t top = bits[0] | bits[64] << 8 | bits[128] << 16 | <uint64_t>bits[192] << 24
    cdef uint64_t bottom = bits[256] | bits[320] << 8 | bits[384] << 16 | <uint64_t>bits[448] << 24
    return top | bottom << 32

cdef Py_ssize_t grid_bytes(Grid* grid) noexcept nogil
cdef bint grid_open(Grid* grid, int width, int height) noexcept nogil
cdef void grid_close(Grid* grid) noexcept nogil
cdef bint grid_copy(Grid* grid, Grid* source) noexcept nogil
cdef void grid_load(Grid* grid, Plane plane, int threshold) noexcept nogil
cdef void load_band(Grid* grid, Plane plane, int threshold, Area area) noexcept nogil
cdef void grid_read(Grid* grid, Area area, uint8_t* values) noexcept nogil
cdef Area paint_run(Grid* grid, Area run, bint solid) noexcept nogil
cdef void refresh_pyramid(Grid* grid, Area changed) noexcept nogil
cdef Cell merged_cell(Grid* grid, int level, int column, int row) noexcept nogil
cdef Cell cell_of_four_blocks(Grid* grid, int column, int row) noexcept nogil
cdef Cell cell_or_block(Grid* grid, int level, int column, int row) noexcept nogil
