from libc.stdint cimport int64_t, uint64_t

from abut._kernel.bitmap.edit_log cimport PATCH_WORDS, EditLog
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect
from abut._objects.rollback.trie cimport Node
from abut._shapes.mask cimport Mask

cdef class Patch(Node):
    cdef int number
    cdef uint64_t words[PATCH_WORDS * PATCH_WORDS]

cdef class PixelHistory:
    cdef EditLog log
    cdef Node patches

cdef class MaskRecord(Node):
    cdef Mask mask
    cdef Node patches
    cdef int users
    cdef uint64_t weight

cdef PixelHistory history_of(Mask mask)
cdef Node present_patches(Mask mask)
cdef PixelRect words_of(Bitmap* bitmap, int number) noexcept
cdef Patch read_patch(Bitmap* bitmap, int number)
cdef void write_patch(Bitmap* bitmap, int number, Patch patch) noexcept
cdef void restore_pixels(MaskRecord record, list differences) noexcept
cdef MaskRecord editable_record(Node earlier, Mask mask, int64_t edition)
cdef Node with_user(Node masks, Mask mask, int64_t id, int change, int64_t edition)
cdef list edited_since(Node masks, int64_t time)
cdef Node with_present_pixels(Node masks, int64_t time, int64_t edition)
