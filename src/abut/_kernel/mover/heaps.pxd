cdef enum:
    # A heap that has not spread after this many shoves is taken to be jammed.
    MAX_HEAP_SHOVES = 4096
