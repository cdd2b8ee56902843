"""The declarations of sine.h, which documents them."""

cdef extern from "abut/_kernel/base/sine.h" nogil:
    const double RADIANS_PER_DEGREE

    ctypedef struct CosineAndSine:
        double cosine
        double sine

    CosineAndSine moderate_rotation(double degrees)
    void moderate_rotations(const double* angles, double* rotations, int count)
