cdef enum:
    MOST_READ_REACH = 12  # pixels. Past this, reading every word within reach no longer pays
