from abut._kernel.base.vec cimport Vec
from abut._kernel.cast.motion cimport Motion
from abut._kernel.convex.separation cimport Separation
from abut._kernel.shape.piece cimport Piece, PiecePair

cdef Separation separation_at(PiecePair* pair, Motion* motion, double time) noexcept nogil
cdef double axis_step(PiecePair* pair, Motion* motion, Separation apart, double least_gap) noexcept nogil
cdef double piece_ring_step(PiecePair* pair, Motion* motion, double least_gap) noexcept nogil
cdef double overlap_step(PiecePair* pair, Motion* motion, Separation apart) noexcept nogil
cdef double nearest_reach(Piece* piece, Vec center) noexcept nogil
cdef double farthest_reach(Piece* piece, Vec center) noexcept nogil

cdef double still_axis_step(PiecePair* pair, Motion* motion, Vec normal, double floor) noexcept nogil
cdef double turning_axis_step(PiecePair* pair, Motion* motion, Vec normal, double ceiling) noexcept nogil
cdef double crossed_cores_step(PiecePair* pair, Motion* motion) noexcept nogil
cdef Separation separation_from(Piece* piece, Vec point) noexcept nogil
