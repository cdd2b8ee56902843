cdef enum:
    # What the budget charges, in bytes. They are not the true sizes, which differ between machines, but no less.
    GROUP_CHARGE = 616
    OBJECT_CHARGE = 656  # for the Python object, and the ledger
