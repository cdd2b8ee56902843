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
    # Of two rectangles: their axes, where a's centre lies from b's on each, and the sum of their half extents.
    Vec[4] axes
    double[4] offsets
    double[4] half_extents
    int count  # 2 if they are parallel

cdef ToiInterval cast_interval(Piece* a, Piece* b, Vec direction, double gap) noexcept nogil
cdef void open_slabs(Slabs* slabs, Piece* a, Piece* b) noexcept nogil
cdef ToiInterval cast_slabs(Slabs* slabs, Vec direction, double growth) noexcept nogil
cdef double half_chord(Vec center, double radius, Vec direction) noexcept nogil

cdef void clip_by_plane(ToiInterval* interval, Vec normal, double height, Vec direction) noexcept nogil
cdef void set_slabs(Slabs* slabs, int first, Vec rotation, Vec offset, Vec half_extent) noexcept nogil
cdef ToiInterval cast_clipped(Piece* a, Piece* b, Vec direction, double growth) noexcept nogil
cdef void extend_by_corner(ToiInterval* interval, Vec center, double growth, Vec direction) noexcept nogil
cdef void extend_by_edge(ToiInterval* interval, MinkowskiWalk* walk, double growth, Vec direction) noexcept nogil
cdef ToiInterval cast_rounded(Piece* a, Piece* b, Vec direction, double growth) noexcept nogil
