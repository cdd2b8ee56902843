cdef enum:
    # What a body that has moved does with its riders.
    CARRY_ALL = 0
    LEAVE_ALL = 1
    LEAVE_ENDANGERED = 2  # Only those that it would carry into a crush are left.
