cdef enum:
    # Most calls make far fewer shoves than this.
    PLAIN_SHOVES = 64
    # How many shoves may fall short while the first pusher gains no ground. One falls short if the body does not go
    # all the way, or goes next to nowhere.
    MAX_SHORT_SHOVES = 1536
    # How many of those each shove by the first pusher may use, to begin with.
    FIRST_SHORT_SHOVES = 128
