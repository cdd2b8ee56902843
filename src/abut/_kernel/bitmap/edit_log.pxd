from libc.stdint cimport int64_t, uint8_t


cdef enum:
    PATCH_SHIFT = 6  # a patch is 64 x 64 pixels
    PATCH_WORDS = 8  # along each side

cdef struct EditLog:
    # Patches are numbered down each column of them.
    int* edited  # the patches edited since the log was last cleared
    int edited_count
    uint8_t* is_edited  # by patch
    int patch_rows
    int64_t serial  # no other log has had it
    int64_t last_edit  # by `edit_clock`; 0 if there has been none, and the log is not in the list
    EditLog* older
    EditLog* newer
