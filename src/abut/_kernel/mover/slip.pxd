from abut._kernel.base.vec cimport Path, Vec
from abut._kernel.cast.shape_cast cimport ShapeCast
from abut._kernel.mover.mover cimport Mover

cdef struct SideStep:
    Path path  # of infinite length if there is none
    Vec nudge  # takes the mover just round the corner at the end of the path
    double progress  # along the delta, by the end of the look ahead

cdef struct SlipSearch:
    Vec rest  # of the delta
    double radius  # of the two pieces that met
    SideStep best

cdef void allow_slip(Mover* mover, double slip) noexcept nogil

cdef double side_step(Mover* mover, ShapeCast* sweep, Vec rest, bint stopped) noexcept nogil
cdef void try_clearing(Mover* mover, SlipSearch* search, Vec normal, Vec probe, Vec direction) noexcept nogil
cdef void try_whole_steps(Mover* mover, SlipSearch* search, Vec normal) noexcept nogil
cdef void try_step(Mover* mover, SlipSearch* search, Vec normal, Path step) noexcept nogil
cdef Vec look_ahead(Mover* mover, Vec start, Vec delta) noexcept nogil
