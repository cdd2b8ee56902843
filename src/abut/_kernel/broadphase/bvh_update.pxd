cdef enum:
    # A body out of place in an overflow tree costs a query about this share of what it costs to put one in order.
    QUERIES_PER_REBUILT_BODY = 30
    LEAST_REFRESHED_IN_BULK = 32
