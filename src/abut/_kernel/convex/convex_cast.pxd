from abut._kernel.base.vec cimport Vec
from abut._kernel.convex.minkowski cimport MinkowskiWalk
from abut._kernel.shape.piece cimport Piece

cdef struct ToiInterval:
    # Distances along the line, negative behind the start. A miss has enter > leave.
    double enter
    double leave
    # Where the line enters: across a side with this normal, or else round the corner `start`.
    bint on_edge
    Vec normal
    Vec start
    Vec end

cdef struct Slabs:
    # Of two rectangles, on each of their axes. If they are parallel, the last two repeat the first.
    double[4] rates  # at which a advances
    double[4] leads  # how far ahead of a's centre b's lies, in the sense in which a advances
    double[4] half_extents  # of both


cdef inline double slab_crossing(Slabs* slabs, int index, double beyond_middle) noexcept nogil:
    """A slab that is parallel to the line divides by zero. That gives the right infinity, or on the slab's very edge
    a NaN, which loses every comparison and so sets no bound."""
    return (slabs.leads[index] + beyond_middle) / abs(slabs.rates[index])

cdef ToiInterval cast_interval(Piece* a, Piece* b, Vec direction, double gap) noexcept nogil
cdef void open_slabs(Slabs* slabs, Piece* a, Piece* b, Vec direction) noexcept nogil
cdef ToiInterval cast_slabs(Slabs* slabs, Piece* a, Piece* b, double growth) noexcept nogil
cdef double enter_slabs(Slabs* slabs) noexcept nogil
cdef double slabs_depth(Slabs* slabs) noexcept nogil
cdef double half_chord(Vec center, double radius, Vec direction) noexcept nogil

cdef void clip_by_plane(ToiInterval* interval, Vec normal, double height, Vec direction) noexcept nogil
cdef void set_slabs(Slabs* slabs, int first, Vec rate, Vec offset, Vec half_extent) noexcept nogil
cdef ToiInterval cast_clipped(Piece* a, Piece* b, Vec direction, double growth) noexcept nogil
cdef void extend_by_corner(ToiInterval* interval, Vec center, double growth, Vec direction) noexcept nogil
cdef void extend_by_edge(ToiInterval* interval, MinkowskiWalk* walk, double growth, Vec direction) noexcept nogil
cdef ToiInterval cast_rounded(Piece* a, Piece* b, Vec direction, double growth) noexcept nogil
