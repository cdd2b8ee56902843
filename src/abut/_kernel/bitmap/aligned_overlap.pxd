from abut._kernel.bitmap.layout cimport Bitmap

cdef enum:
    LARGEST_OVERLAY = 36864  # pixels: 192 x 192 take less time to AND than to trim and halve

cdef struct Alignment:
    Bitmap* a
    Bitmap* b
    # Where b's corner lies among a's pixels.
    int x
    int y
