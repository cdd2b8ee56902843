from abut._kernel.base.buffer cimport Buffer
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef void find_runs(PosedShape* mask, PosedShape* brush, Buffer* runs) noexcept nogil
cdef bint visit_runs(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef int centers_before(double coordinate, int size) noexcept nogil
cdef PixelRect paint_runs(Bitmap* bitmap, Buffer* runs, bint solid) noexcept nogil
