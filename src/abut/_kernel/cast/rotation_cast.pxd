cdef enum:
    # Steps through one one-way blocker. Running out stops the turn, which is the safe side.
    MAX_PASSING_STEPS = 1 << 20
