from abut._kernel.base.vec cimport Path, Vec

cdef struct SideStep:
    Path path  # of infinite length if there is none
    Vec nudge  # takes the mover just round the corner at the end of the path
    double progress  # along the delta, by the end of the look ahead

cdef struct SlipSearch:
    Vec rest  # of the delta
    double radius  # of the two pieces that met
    SideStep best
