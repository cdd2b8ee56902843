ctypedef void** Slot  # where a group or a tile hangs
