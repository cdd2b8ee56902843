cdef struct MoveOutcome:
    bint stuck  # it started inside blockers and could not be pushed out, so it has not moved
    double unspent  # the share of the delta that is left
