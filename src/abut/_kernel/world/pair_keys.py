"""A pair's key packs its two slots and its kind into 64 bits. Slots are in order of id, so keys sort as pairs do."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, Uint64s
from cython.cimports.abut._kernel.base.simd import highest_bit
from cython.cimports.abut._kernel.world.pair_keys import KIND_BITS, MOST_DIGIT_BITS, RadixCounts
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset


def sort_keys(keys: pointer[Buffer], slot_bits: cython.int) -> None:
    """Radix sort, from the lowest digit, through the second half of the buffer. Fewer keys take smaller digits."""
    count = cast(cython.int, keys.count)
    if count < 2:
        return
    widest = cast(cython.int, min(max(highest_bit(count) + 1, 4), MOST_DIGIT_BITS))
    digits: cython.int = (2 * slot_bits + widest - 1) // widest
    digit_bits: cython.int = (2 * slot_bits + digits - 1) // digits
    source = cast(Uint64s, keys.items)
    target = address(source[count])
    for digit in range(digits):
        sort_by_digit(source, target, count, KIND_BITS + digit * digit_bits, digit_bits)
        source, target = target, source
    if source != keys.items:
        memcpy(keys.items, source, count * sizeof(uint64_t))


def sort_by_digit(
    source: Uint64s, target: Uint64s, count: cython.int, shift: cython.int, digit_bits: cython.int
) -> None:
    """Counting sort, which keeps the order of keys with one digit."""
    values: cython.int = 1 << digit_bits
    counts = declare(RadixCounts)
    memset(address(counts), 0, values * sizeof(cython.int))
    for index in range(count):
        counts.starts[(source[index] >> shift) & (values - 1)] += 1
    start: cython.int = 0
    for value in range(values):
        counts.starts[value], start = start, start + counts.starts[value]
    for index in range(count):
        place = address(counts.starts[(source[index] >> shift) & (values - 1)])
        target[place[0]] = source[index]
        place[0] += 1
