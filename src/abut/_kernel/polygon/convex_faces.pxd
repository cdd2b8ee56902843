cdef enum:
    # The flips allowed for each vertex, and besides. Ordinary outlines need one to three a vertex.
    FLIPS_PER_VERTEX = 24
    SPARE_FLIPS = 10000

cdef struct FlipQueue:
    # The pairs of half-edges that may not be Delaunay, oldest first, in a ring with room for them all.
    int* pairs
    int* is_queued
    int capacity
    int first
    int count
