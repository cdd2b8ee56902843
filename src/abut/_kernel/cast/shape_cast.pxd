from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit
from abut._kernel.midphase.nodes cimport Node
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.overlap.contact_faces cimport ContactFace, ContactFaces
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # What is known of a sweep's start.
    CLEAR_START = 0
    UNCHECKED_START = 1
    SUNKEN_START = 2  # it is Overlapping, or nearly

cdef struct ShapeCast:
    Path path
    int start
    Body* swept  # the body being traversed
    CastHit hit  # the first so far
    PiecePair pair  # its pieces, seen from the mover's start

cdef bint first_hit(PosedShape* moving, Obstacles* obstacles, Path path, ShapeCast* sweep) noexcept nogil
cdef bint sweep_if_clear(PosedShape* moving, Body* body, Path path, ShapeCast* sweep) noexcept nogil
cdef bint is_free(PosedShape* moving, Obstacles* obstacles, Vec delta, double head_start) noexcept nogil
cdef void resolve_normal(PosedShape* moving, Obstacles* obstacles, ShapeCast* sweep) noexcept nogil
cdef bint is_exposed(PosedShape* moving, Obstacles* obstacles, ContactFace* face) noexcept nogil
cdef ContactFace* opposing_face(PosedShape* moving, Obstacles* obstacles, ContactFaces* faces, Vec direction) noexcept nogil

cdef void sweep_body(PosedShape* moving, Body* body, bint by_covers, ShapeCast* sweep) noexcept nogil
cdef double ranked_rate(Obstacles* obstacles, Vec normal, Vec direction) noexcept nogil
cdef bint has_end_of_bridge(PosedShape* moving, Body* body, ContactFaces* faces) noexcept nogil
cdef bint has_exposed_face(PosedShape* moving, Obstacles* obstacles, ContactFaces* faces, Vec normal) noexcept nogil
cdef Vec normal_at_peak(PosedShape* moving, Obstacles* obstacles, ContactFaces* faces, Vec normal, Vec direction) noexcept nogil
cdef void sweep_one_way(PosedShape* moving, Obstacles* obstacles, Body* body, ShapeCast* sweep) noexcept nogil
cdef double sweep_bound(Traversal* traversal, Node* a, Node* b) noexcept nogil
cdef bint visit_sweep(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef bint visit_disc_sweep(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef void take_hit(Traversal* traversal, PiecePair* pair, CastHit hit) noexcept nogil
