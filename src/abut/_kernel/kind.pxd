from abut._kernel.descent cimport Descent
from abut._kernel.figure cimport Figure
from abut._kernel.glance cimport Look
from abut._kernel.piece cimport PiecePair
from abut._kernel.vec cimport Vec

cdef struct KindQuery:
    int kind
    int wanted

cdef int figure_kind(Figure* a, Figure* b) noexcept nogil
cdef bint figures_intersect(Figure* a, Figure* b) noexcept nogil
cdef bint figures_overlap(Figure* a, Figure* b) noexcept nogil
cdef int point_kind(Figure* figure, Vec point) noexcept nogil
cdef void find_kinds(Look* pairs, int count) noexcept nogil

cdef int classify(Figure* a, Figure* b, int least, int wanted) noexcept nogil
cdef int classify_shapes(Figure* a, Figure* b, int least, int wanted) noexcept nogil
cdef int classify_pieces(Figure* a, Figure* b, int least, int wanted) noexcept nogil
cdef bint comes_first(Figure* a, Figure* b) noexcept nogil
cdef int convex_kind(Figure* a, Figure* b) noexcept nogil
cdef int aligned_overlap(Figure* a, Figure* b) noexcept nogil
cdef int descended_kind(Figure* a, Figure* b, int least, int wanted) noexcept nogil
cdef bint note_kind(Descent* descent, PiecePair* pair) noexcept nogil
