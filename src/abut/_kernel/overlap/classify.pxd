from abut._kernel.base.vec cimport Vec
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.overlap.early_out cimport PairTest
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct KindQuery:
    int kind
    int max_kind

cdef int shapes_kind(PosedShape* a, PosedShape* b) noexcept nogil
cdef bint shapes_intersect(PosedShape* a, PosedShape* b) noexcept nogil
cdef bint shapes_overlap(PosedShape* a, PosedShape* b) noexcept nogil
cdef int point_kind(PosedShape* shape, Vec point) noexcept nogil
cdef void find_kinds(PairTest* pairs, int count) noexcept nogil

cdef int classify(PosedShape* a, PosedShape* b, int min_kind, int max_kind) noexcept nogil
cdef int classify_shapes(PosedShape* a, PosedShape* b, int min_kind, int max_kind) noexcept nogil
cdef int classify_pieces(PosedShape* a, PosedShape* b, int min_kind, int max_kind) noexcept nogil
cdef int mask_kind(PosedShape* a, PosedShape* b, int min_kind, int max_kind) noexcept nogil
cdef bint is_plain(PosedShape* shape) noexcept nogil
cdef bint goes_without_cover(PosedShape* shape) noexcept nogil
cdef bint comes_first(PosedShape* a, PosedShape* b) noexcept nogil
cdef int convex_kind(PosedShape* a, PosedShape* b) noexcept nogil
cdef int aligned_overlap(PosedShape* a, PosedShape* b) noexcept nogil
cdef int traversed_kind(PosedShape* a, PosedShape* b, int min_kind, int max_kind) noexcept nogil
cdef bint visit_kind(Traversal* traversal, PiecePair* pair) noexcept nogil
