"""The kinds, ids and owners of the pairs that `find_pairs` has listed, shared between threads."""

from __future__ import annotations

import cython
from cython import cast, pointer
from cython.cimports.abut._kernel.base.threads import part_start, parts_for, run_parts
from cython.cimports.abut._kernel.world.pair_columns import PAIRS_PER_THREAD, PairColumns
from cython.cimports.abut._kernel.world.pair_keys import first_slot, key_kind, second_slot, slot_bits_of


def write_columns(columns: pointer[PairColumns]) -> None:
    run_parts(write_some_columns, columns, parts_for(columns.count, PAIRS_PER_THREAD, columns.store.threads))


def write_some_columns(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    columns = cast(pointer[PairColumns], context)[0]
    ids, owners = columns.store.ids, columns.owners_by_slot
    slot_bits = slot_bits_of(columns.store)
    for index in range(part_start(columns.count, part, parts), part_start(columns.count, part + 1, parts)):
        key = columns.keys[index]
        first, second = first_slot(key, slot_bits), second_slot(key, slot_bits)
        columns.kinds[index] = cast(cython.uchar, key_kind(key))
        columns.ids[2 * index], columns.ids[2 * index + 1] = ids[first], ids[second]
        columns.owners[2 * index], columns.owners[2 * index + 1] = owners[first], owners[second]
