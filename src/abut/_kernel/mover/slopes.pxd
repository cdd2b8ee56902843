cdef enum:
    # The kinds of surface. A character stands on the first two.
    FLOOR = 0
    LEDGE = 1  # a low corner with floor behind it: a round foot meets it steeply, and still stands on it
    WALL = 2
    CEILING = 3
    SLIPPED = 4  # a surface that the mover has side-stepped
