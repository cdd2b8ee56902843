"""How a call on a crowd ended. After any but DONE, no body has changed."""

from abut._kernel.base.threads cimport MAX_THREADS
from abut._kernel.base.tolerances cimport MAX_COORDINATE
from abut._kernel.base.vec cimport Vec

cdef enum:
    DONE = 0
    OUT_OF_RANGE = 1  # a body would have gone past MAX_COORDINATE
    TOO_MANY_PAIRS = 2
    OUT_OF_MEMORY = 3
    # Moves take a tenth of a microsecond in the open, and a few beside a wall.
    MOVES_PER_THREAD = 1000
    MOVES_WORTH_RELEASE = 32

cdef struct PartOutcomes:
    int[MAX_THREADS] of_part  # each thread writes its own


cdef inline int worst_outcome(PartOutcomes* outcomes, int parts) noexcept nogil:
    cdef int worst = DONE, part
    for part in range(parts):
        worst = max(worst, outcomes.of_part[part])
    return worst

cdef inline int outcome_at(Vec position) noexcept nogil:
    return DONE if abs(position.x) <= MAX_COORDINATE and abs(position.y) <= MAX_COORDINATE else OUT_OF_RANGE
