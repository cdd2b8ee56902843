from abut._kernel.base.vec cimport Vec
from abut._kernel.midphase.traversal cimport Traversal
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # More distinct faces than this at one place are dropped. A sweep checks every way selected from them.
    MAX_FACES = 24

cdef struct ContactFace:
    Vec normal
    Vec point  # seen from the mover's position
    # At a corner, a side may be an inner seam. It is surface if the mover can go this way along it.
    bint maybe_internal
    Vec tangent
    # How far the mover is past the side's end. Beyond a blunt corner, the side's line stays near for a long way.
    double overshoot

cdef struct ContactFaces:
    int count
    ContactFace[MAX_FACES] items

cdef void pair_faces(PiecePair* pair, ContactFaces* faces) noexcept nogil
cdef void touching_faces(PosedShape* moving, Obstacles* obstacles, ContactFaces* faces) noexcept nogil
cdef void add_slot_sides(ContactFaces* faces) noexcept nogil
cdef void add_side(ContactFaces* faces, Vec normal, Vec tangent, double overshoot) noexcept nogil
cdef bint visit_faces(Traversal* traversal, PiecePair* pair) noexcept nogil
cdef ContactFace* place_for(ContactFaces* faces, ContactFace* face) noexcept nogil
