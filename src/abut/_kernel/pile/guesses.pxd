cdef struct Derivatives:
    # The derivatives of half the sum of squares, along the search.
    double slope
    double curvature
