from libc.stdint cimport int64_t

from abut._kernel.bitmap.layout cimport Bitmap
from abut._kernel.bitmap.overlay cimport Overlay
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef extern from "abut/_kernel/region/overlay_count.h" nogil:
    int64_t overlay_count(const Overlay* overlay)

cdef double shapes_shared_area(PosedShape* a, PosedShape* b) noexcept nogil

cdef double parallel_masks_area(PosedShape* a, PosedShape* b) noexcept nogil
cdef int64_t shared_pixels(Bitmap* a, Bitmap* b, int x, int y) noexcept nogil
cdef bint visit_area(Traversal* traversal, PiecePair* pair) noexcept nogil
