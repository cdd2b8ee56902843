from abut._kernel.base.vec cimport Vec

cdef struct ToiInterval:
    # Distances along the line, negative behind the start. A miss has enter > leave.
    double enter
    double leave
    # Where the line enters: across a side with this normal, or else round the corner `start`.
    bint on_edge
    Vec normal
    Vec start
    Vec end

cdef struct Slabs:
    # Of two rectangles, on each of their axes. If they are parallel, the last two repeat the first.
    double[4] rates  # at which a advances
    double[4] leads  # how far ahead of a's centre b's lies, in the sense in which a advances
    double[4] half_extents  # of both


cdef inline double slab_crossing(Slabs* slabs, int index, double beyond_middle) noexcept nogil:
    """A slab that is parallel to the line divides by zero. That gives the right infinity, or on the slab's very edge
    a NaN, which loses every comparison and so sets no bound."""
    return (slabs.leads[index] + beyond_middle) / abs(slabs.rates[index])
