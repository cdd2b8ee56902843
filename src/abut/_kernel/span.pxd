from abut._kernel.minkowski cimport Outline
from abut._kernel.piece cimport Piece
from abut._kernel.vec cimport Vec

cdef struct Span:
    # Distances along the line, negative behind the start. A miss has enter > leave.
    double enter
    double leave
    # Where the line enters: across a side with this normal, or else round the corner `start`.
    bint on_side
    Vec normal
    Vec start
    Vec end

cdef Span span_within(Piece* a, Piece* b, Vec direction, double gap) noexcept nogil
cdef double half_chord(Vec center, double radius, Vec direction) noexcept nogil

cdef void clip_by_plane(Span* span, Vec normal, double height, Vec direction) noexcept nogil
cdef void clip_by_slab(Span* span, Vec axis, double offset, double reach, Vec direction) noexcept nogil
cdef Span rect_span(Piece* a, Piece* b, Vec direction, double growth) noexcept nogil
cdef Span shrunk_span(Piece* a, Piece* b, Vec direction, double growth) noexcept nogil
cdef void extend_by_corner(Span* span, Vec center, double growth, Vec direction) noexcept nogil
cdef void extend_by_side(Span* span, Outline* outline, double growth, Vec direction) noexcept nogil
cdef Span grown_span(Piece* a, Piece* b, Vec direction, double growth) noexcept nogil
