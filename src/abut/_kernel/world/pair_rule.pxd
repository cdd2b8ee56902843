"""Which pairs a search keeps, and which body of each comes first."""

from libc.stdint cimport uint64_t

from abut._kernel.shape.body cimport Body, Layers

cdef struct PairRule:
    # With `between`, one body must be on a layer of `first` and the other on one of `second`. Else it is the two-way test.
    bint between
    uint64_t first
    uint64_t second


cdef inline Layers layers_under(PairRule* rule, Body* body) noexcept nogil:
    """`between` is the two-way test on two layers, each of which collides with the other."""
    if not rule.between:
        return Layers(body.layer, body.collides_with)
    cdef uint64_t on_first = (body.layer & rule.first) != 0, on_second = (body.layer & rule.second) != 0
    return Layers(on_first | on_second << 1, on_second | on_first << 1)

cdef inline bint sets_meet(Layers a, Layers b) noexcept nogil:
    return (a.collides_with & b.layer) != 0 and (b.collides_with & a.layer) != 0

cdef inline int first_slot_of_pair(PairRule* rule, Body* a, Body* b) noexcept nogil:
    """Of a pair that is kept: that of the one on `first`, or the lower id if either would do."""
    if rule.between and not (b.layer & rule.first and a.layer & rule.second):
        return a.slot
    if rule.between and not (a.layer & rule.first and b.layer & rule.second):
        return b.slot
    return min(a.slot, b.slot)
