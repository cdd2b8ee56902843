"""Which patches of which bitmaps have been edited, so that saving a world copies only those.

A bitmap has a log once a world that uses it has been saved. It does not know its worlds. Instead all logs are in one
list, the most recently edited first, and a world reads that list as far as the time at which it last looked.
Every edit is made with the GIL, which guards the list.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.bitmap.edit_log import PATCH_SHIFT, PATCH_WORDS, EditLog
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect
from cython.cimports.cpython.mem import PyMem_RawFree, PyMem_RawMalloc
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset

newest = declare(pointer[EditLog], NULL)
edits_made = declare(int64_t, 0)
logs_opened = declare(int64_t, 0)


def log_open(log: pointer[EditLog], bitmap: pointer[Bitmap]) -> bool:
    """Starts a zeroed log, with every patch counted as edited. False if memory ran out."""
    global logs_opened
    log.patch_rows = (bitmap.rows + PATCH_WORDS - 1) // PATCH_WORDS
    patches: cython.int = log.patch_rows * ((bitmap.columns + PATCH_WORDS - 1) // PATCH_WORDS)
    log.edited = cast(cython.p_int, PyMem_RawMalloc(patches * (sizeof(cython.int) + 1)))
    if log.edited == NULL:
        return False
    log.is_edited = cast(cython.p_uchar, address(log.edited[patches]))
    memset(log.is_edited, 0, patches)
    note_patches(log, PixelRect(0, 0, 8 * bitmap.columns, 8 * bitmap.rows))
    log.serial = logs_opened
    logs_opened += 1
    return True


def log_close(log: pointer[EditLog]) -> None:
    leave_list(log)
    PyMem_RawFree(log.edited)


def log_clear(log: pointer[EditLog]) -> None:
    for index in range(log.edited_count):
        log.is_edited[log.edited[index]] = False
    log.edited_count = 0


def log_edit(log: pointer[EditLog], changed: PixelRect) -> None:
    global newest, edits_made
    note_patches(log, changed)
    leave_list(log)
    edits_made += 1
    log.last_edit, log.older, log.newer = edits_made, newest, NULL
    if newest != NULL:
        newest.newer = log
    newest = log


def note_patches(log: pointer[EditLog], changed: PixelRect) -> None:
    column: cython.int
    row: cython.int
    for column in range(changed.left >> PATCH_SHIFT, ((changed.right - 1) >> PATCH_SHIFT) + 1):
        for row in range(changed.top >> PATCH_SHIFT, ((changed.bottom - 1) >> PATCH_SHIFT) + 1):
            patch = column * log.patch_rows + row
            if not log.is_edited[patch]:
                log.is_edited[patch] = True
                log.edited[log.edited_count] = patch
                log.edited_count += 1


def leave_list(log: pointer[EditLog]) -> None:
    global newest
    if log.older != NULL:
        log.older.newer = log.newer
    if log.newer != NULL:
        log.newer.older = log.older
    if newest == log:
        newest = log.older


def newest_log() -> pointer[EditLog]:
    return newest


def edit_clock() -> int64_t:
    """The number of edits logged so far."""
    return edits_made
