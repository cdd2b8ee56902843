cdef enum:
    # A character that is still not clear after this many rounds of any loop here is crushed.
    MAX_ROUNDS = 8
