from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.cast_hit cimport CastHit

cdef struct SideStep:
    Path path  # of infinite length if there is none
    Vec nudge  # takes the mover just round the corner at the end of the path
    double progress  # along the delta, by the end of the look ahead
    CastHit face  # that it steps round

cdef struct SlipSearch:
    Vec rest  # of the delta
    double radius  # of the two pieces that met
    bint is_stopped  # no slide is left to take in place of a step
    # The surface that is being tried.
    CastHit face
    Vec normal  # of its slope
    double depth  # a step must take the mover this far past its plane
    SideStep best
