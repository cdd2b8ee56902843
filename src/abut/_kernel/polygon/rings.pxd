from abut._kernel.base.vec cimport Vec

cdef enum:
    NONE = -1  # in place of an index

cdef enum:
    # What may be wrong with a polygon.
    SOUND = 0
    NO_MEMORY = 1
    FLAT = 2
    CROSSING = 3  # two sides cross or overlap, or a hole is not within the solid
    PINCHED = 4  # a ring touches itself, or rings touch so as to cut the solid in two

cdef struct Verdict:
    int fault
    int ring  # that is flat
    Vec near  # where another fault was found

cdef struct Corner:
    Vec point
    int source  # the ring, or the half-edge, that it is from
    bint is_shared  # with another ring

cdef struct Rings:
    # The outer ring, and then the holes.
    Corner* corners
    int* starts  # of each ring, and one more for the end
    int count
