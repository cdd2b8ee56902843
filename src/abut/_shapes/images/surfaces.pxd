from libc.stdint cimport uint8_t, uint32_t

from abut._shapes.images.planes cimport BytePlane

cdef struct AlphaRule:
    # A pixel's alpha is `levels[(pixel & alpha_bits) >> alpha_shift]`, or 0 if its colour is one of the keys.
    uint32_t alpha_bits
    int alpha_shift
    uint32_t color_bits
    int key_count
    uint32_t[2] keys
    uint8_t[256] levels

cdef struct Channel:
    # What red, green or blue adds to a pixel's luma is `shares[(pixel >> shift) & top_level]`.
    int shift
    uint32_t top_level
    uint32_t[256] shares

cdef BytePlane surface_pixels(object surface)
cdef void crop_plane(BytePlane plane, Py_ssize_t x, Py_ssize_t y, Py_ssize_t width, Py_ssize_t height) except *
cdef void set_color_rule(AlphaRule* rule, object surface, object keys) except *
cdef void set_palette_rule(AlphaRule* rule, object surface, object own_key, object key) except *
cdef object key_index(object surface, list palette, object own_key)
cdef BytePlane alpha_by_rule(BytePlane pixels, AlphaRule* rule)
cdef void apply_rule(
    AlphaRule* shared_rule, uint8_t* pixels, Py_ssize_t pixel_bytes, Py_ssize_t count, uint8_t* alpha
) noexcept
cdef uint32_t pixel_at(uint8_t* first, Py_ssize_t pixel_bytes) noexcept
cdef void clear_other_greys(BytePlane alpha, BytePlane pixels, object masks, uint32_t start, uint32_t stop) except *
cdef void set_channel(Channel* channel, uint32_t bits, uint32_t weight) noexcept
cdef uint32_t share_of(Channel* channel, uint32_t pixel) noexcept
