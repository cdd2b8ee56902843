# cython: annotation_typing=False
"""Saved pixels. A version of a mask is a trie of patches, and a state has a trie of its members' masks."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.digest import digest_of, with_word
from cython.cimports.abut._kernel.base.simd import count_bits
from cython.cimports.abut._kernel.bitmap.bitmap import refresh_pyramid
from cython.cimports.abut._kernel.bitmap.edit_log import (
    PATCH_WORDS,
    EditLog,
    log_clear,
    log_close,
    log_open,
    newest_log,
)
from cython.cimports.abut._kernel.bitmap.kdop import widen_kdop
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect, rect_moved, rect_union, word_at, word_rect
from cython.cimports.abut._objects.rollback.trie import Node, digest_under, find_leaf, new_edition, with_leaf
from cython.cimports.abut._shapes.mask import Mask
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Patch(Node):
    """A square of a mask's words, column by column. A patch with no solid pixel is not kept."""

    number: int
    words: cython.Array[int]

    def measure(self) -> int:
        digest = digest_of(self.number)
        index = declare(cython.int)
        for index in range(PATCH_WORDS * PATCH_WORDS):
            digest = with_word(digest, self.words[index])
        return digest


class PixelHistory:
    """What a mask keeps once it has been saved: its latest version, and the log of edits since."""

    log: EditLog
    patches: Node | None

    def __dealloc__(self) -> None:
        log_close(address(self.log))


class MaskRecord(Node):
    """A mask as a state holds it, under the serial number of its log."""

    mask: Mask
    patches: Node | None
    users: int  # the members whose shape it is
    weight: int  # the sum of the hashes of their ids

    def measure(self) -> int:
        """A product, so that it makes no difference whether users share one mask or have equal ones."""
        return self.weight * with_word(digest_under(self.patches), 0)


def history_of(mask: Mask) -> PixelHistory:
    if mask._history is None:
        history = cast(PixelHistory, PixelHistory.__new__(PixelHistory))
        if not log_open(address(history.log), address(mask._bitmap)):
            raise MemoryError
        mask._history, mask._bitmap.history = history, address(history.log)
    return cast(PixelHistory, mask._history)


def present_patches(mask: Mask) -> Node | None:
    """Brings the mask's latest version up to date, and gives it."""
    history = history_of(mask)
    patches, edition = history.patches, new_edition()
    for index in range(history.log.edited_count):
        number = history.log.edited[index]
        old, new = cast(Patch, find_leaf(patches, number)), read_patch(address(mask._bitmap), number)
        if old is not new and (old is None or new is None or memcmp(old.words, new.words, sizeof(new.words))):
            patches = with_leaf(patches, number, new, edition)
    history.patches = patches
    log_clear(address(history.log))
    return patches


def words_of(bitmap: pointer[Bitmap], number: int) -> PixelRect:
    """The columns and rows of words that a patch covers."""
    rows = cast(pointer[EditLog], bitmap.history).patch_rows
    left = declare(cython.int, PATCH_WORDS * (number // rows))
    top = declare(cython.int, PATCH_WORDS * (number % rows))
    return PixelRect(left, top, min(left + PATCH_WORDS, bitmap.columns), min(top + PATCH_WORDS, bitmap.rows))


def read_patch(bitmap: pointer[Bitmap], number: int) -> Patch | None:
    patch, area = cast(Patch, Patch.__new__(Patch)), words_of(bitmap, number)
    patch.number = number
    solid = declare(uint64_t, 0)
    for column in range(area.left, area.right):
        for row in range(area.top, area.bottom):
            word = word_at(bitmap, column, row)[0]
            patch.words[PATCH_WORDS * (column - area.left) + row - area.top] = word
            solid |= word
    return patch if solid else None


def write_patch(bitmap: pointer[Bitmap], number: int, patch: Patch | None) -> None:
    area, changed = words_of(bitmap, number), PixelRect(0, 0, 0, 0)
    for column in range(area.left, area.right):
        for row in range(area.top, area.bottom):
            old, new = word_at(bitmap, column, row)[0], cast(uint64_t, 0)
            if patch is not None:
                new = patch.words[PATCH_WORDS * (column - area.left) + row - area.top]
            if new != old:
                word_at(bitmap, column, row)[0] = new
                bitmap.count += count_bits(new) - count_bits(old)
                changed = rect_union(changed, rect_moved(word_rect(new ^ old), 8 * column, 8 * row))
            if new & ~old:
                widen_kdop(bitmap, rect_moved(word_rect(new & ~old), 8 * column, 8 * row))
    refresh_pyramid(bitmap, changed)


def restore_pixels(record: MaskRecord, differences: list[Any]) -> None:
    """`differences` lead from the mask's present patches to the record's."""
    for old, new in differences:
        write_patch(address(record.mask._bitmap), cast(Patch, old if new is None else new).number, new)
    history = cast(PixelHistory, record.mask._history)
    history.patches = record.patches
    log_clear(address(history.log))


def editable_record(earlier: Node | None, mask: Mask, edition: int) -> MaskRecord:
    """A record of this edition, which has the mask's present pixels."""
    if earlier is not None and earlier.edition == edition:
        return cast(MaskRecord, earlier)
    record = cast(MaskRecord, MaskRecord.__new__(MaskRecord))
    record.mask, record.patches, record.edition = mask, present_patches(mask), edition
    if earlier is not None:
        record.users, record.weight = cast(MaskRecord, earlier).users, cast(MaskRecord, earlier).weight
    return record


def with_user(masks: Node | None, mask: Mask, id: int, change: int, edition: int) -> Node | None:
    """The trie of masks, after a member has taken this one (`change` is 1) or has given it up (-1)."""
    serial = history_of(mask).log.serial
    record = editable_record(find_leaf(masks, serial), mask, edition)
    record.users += change
    record.weight += cast(uint64_t, change) * (digest_of(id) | 1)
    root: Node | None = with_leaf(masks, serial, record if record.users else None, edition)
    return root


def edited_since(masks: Node | None, time: int) -> list[Any]:
    """The records in a trie whose masks have been edited since a time on the edit clock."""
    records = []
    log = newest_log()
    while log != cython.NULL and log.last_edit > time:
        record = find_leaf(masks, log.serial)
        if record is not None:
            records.append(record)
        log = log.older
    return records


def with_present_pixels(masks: Node | None, time: int, edition: int) -> Node | None:
    """Brings up to date a trie of masks that was true at that time."""
    for earlier in edited_since(masks, time):
        mask = cast(MaskRecord, earlier).mask
        masks = with_leaf(masks, history_of(mask).log.serial, editable_record(earlier, mask, edition), edition)
    return masks
