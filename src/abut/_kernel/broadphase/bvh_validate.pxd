cdef enum:
    VALID = 0
    BAD_SLOTS = 1  # the ids do not rise, a body has another slot or id than the store says, or the count is wrong
    BAD_DIRTY_LIST = 2  # it does not list each dirty body once
    BAD_PLACE = 3  # a body that is not dirty is in the wrong kind of tree, or in none
    STALE_BOX = 4  # a body that is not dirty has another box than its lane
    STRAY_BODY = 5  # a body of a main tree is outside its leaf's drift bounds
    BAD_LANES = 6  # a lane and its body disagree, or the holes are miscounted
    BAD_HEIGHT = 7
    LOOSE_CHILD = 8  # a box does not hold those under it
    UNUSED_BOX = 9  # a lane with nothing under it has a box
