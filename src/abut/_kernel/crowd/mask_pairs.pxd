from libc.stdint cimport int16_t, uint8_t

from abut._kernel.bitmap.layout cimport Bitmap
from abut._kernel.overlap.early_out cimport PairTest
from abut._kernel.shape.posed_shape cimport Geometry, PosedShape

cdef enum:
    MEETINGS_AT_ONCE = 16

cdef struct MeasuredMask:
    # It shares another's pixels, and is fit only for the quick tests.
    Geometry geometry
    Bitmap bitmap

cdef struct Meeting:
    int16_t kind  # SEPARATED for any pair that is not Overlapping; or UNSURE
    uint8_t shares_middle  # both are solid halfway between their centres, so neither is in a hollow of the other
    uint8_t side  # of the first one's k-DOP, by which the second's leaves it soonest
    float depth  # of the k-DOPs in each other, and negative by about the gap; infinity unless both are masks

cdef struct MaskMeeting:
    PosedShape a
    PosedShape b
    PairTest test
    Meeting* meeting

cdef struct MeetingRun:
    MaskMeeting[MEETINGS_AT_ONCE] items
