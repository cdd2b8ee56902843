from libc.stdint cimport uint64_t

from abut._kernel.base.atomic cimport shared_load
from abut._kernel.bitmap.layout cimport Bitmap

cdef enum:
    MAX_DISC_MASK_SIDE = 256  # pixels, so that no radius is over 128
    DISC_SAMPLES = 32  # along each side of the frame: the places at which a disc may be centred
    # The states of a mask's discs. Those below the first count the times that it has been asked for them.
    MEASURING_DISCS = 512
    DISCS_KNOWN = 513

cdef struct SampleRow:
    float[DISC_SAMPLES] values

cdef struct Clearances:
    # How far some pixels' centres are from the nearest clear pixel: in rows and columns, `step` pixels apart.
    SampleRow[DISC_SAMPLES] rows
    SampleRow places  # of the columns along x, and of the rows along y
    int step

cdef struct StripRuns:
    uint64_t[MAX_DISC_MASK_SIDE] above  # for each row, a byte a column: its solid pixels from there up


cdef inline bint has_inner_discs(Bitmap* bitmap) noexcept nogil:
    return shared_load(&bitmap.disc_state) == DISCS_KNOWN or ask_for_discs(bitmap)
