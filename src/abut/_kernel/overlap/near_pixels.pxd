cdef enum:
    # An area of more blocks of 8 x 8 pixels than this is left to the mask's tree.
    MOST_BLOCKS_READ = 48
