ctypedef void** Slot  # where a group or a tile hangs

cdef enum:
    # What the budget charges, in bytes. They are not the true sizes, which differ between machines, but no less.
    GROUP_CHARGE = 616
    OBJECT_CHARGE = 576  # for the Python object, and the head of the ledger
    # Costs in the ledger.
    EMPTY_TILE = 1
    OVERFULL_TILE = 65535
