from abut._kernel.body cimport Body
from abut._kernel.descent cimport Descent
from abut._kernel.nodes cimport Node
from abut._kernel.piece cimport PiecePair
from abut._kernel.span cimport Span
from abut._kernel.strike cimport Strike
from abut._kernel.vec cimport Path, Vec

cdef struct Ray:
    Path path
    Body* body
    Strike strike

cdef Strike cast_ray(Body* body, Vec start, Path path, double limit) noexcept nogil
cdef void settle_ray(Strike* strike, Vec start, Path path) noexcept nogil

cdef double ray_bound(Descent* descent, Node* a, Node* b) noexcept nogil
cdef bint note_ray(Descent* descent, PiecePair* pair) noexcept nogil
cdef bint leads_away(PiecePair* pair, Span* span, Path path) noexcept nogil
cdef bint leaves(Vec normal, Path path) noexcept nogil
cdef void land_on_side(Strike* strike, Span* span, double radius, Vec direction) noexcept nogil
cdef void land_on_corner(Strike* strike, Span* span, double radius, Vec direction) noexcept nogil
