"""Testing a finder's candidates side by side, and listing the keys of those that are not Separated."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Uint64s, buffer_reserve
from cython.cimports.abut._kernel.base.tolerances import SEPARATED, TOLERANCE
from cython.cimports.abut._kernel.overlap.classify import find_kinds
from cython.cimports.abut._kernel.overlap.early_out import UNSURE
from cython.cimports.abut._kernel.overlap.frame_kinds import frame_kinds
from cython.cimports.abut._kernel.shape.body import same_root
from cython.cimports.abut._kernel.store.fetching import fetch_geometry
from cython.cimports.abut._kernel.world.candidates import KeptCandidates, UnsureCandidates
from cython.cimports.abut._kernel.world.pair_finder import WASTED_PER_BODY, PairFinder
from cython.cimports.abut._kernel.world.pair_keys import key_of_slots
from cython.cimports.abut._kernel.world.pair_rule import first_slot_of_pair, layers_under, sets_meet
from cython.cimports.libc.stdint import uint64_t


def test_candidates(finder: pointer[PairFinder]) -> None:
    """Empties their queue."""
    kept = declare(KeptCandidates)
    keep_by_rule(finder, address(kept))
    if not finder.by_layers and finder.patience >= 0:
        finder.patience += kept.count * (WASTED_PER_BODY + 1) - finder.candidate_count
    finder.candidate_count = 0
    frame_kinds(address(kept.firsts[0]), address(kept.seconds[0]), kept.count, TOLERANCE, address(kept.kinds[0]))
    settle_unsure(address(kept))
    if not buffer_reserve(address(finder.keys), finder.keys.count + kept.count, sizeof(uint64_t)):
        return
    keys = cast(Uint64s, finder.keys.items)
    listed: cython.Py_ssize_t = finder.keys.count
    for index in range(kept.count):
        keys[listed] = kept.keys[index] | kept.kinds[index]
        listed += kept.kinds[index] != SEPARATED
    finder.keys.count = listed


def keep_by_rule(finder: pointer[PairFinder], kept: pointer[KeptCandidates]) -> None:
    rule, slot_bits = finder.rule, finder.slot_bits
    count: cython.int = 0
    for index in range(finder.candidate_count):
        a, b = finder.candidates[index].a, finder.candidates[index].b
        if sets_meet(layers_under(address(rule), a), layers_under(address(rule), b)) and not same_root(a, b):
            fetch_geometry(a)
            fetch_geometry(b)
            first: cython.int = first_slot_of_pair(address(rule), a, b)
            kept.keys[count] = key_of_slots(first, a.slot + b.slot - first, slot_bits)
            kept.firsts[count], kept.seconds[count] = address(a.shape), address(b.shape)
            count += 1
    kept.count = count


def settle_unsure(kept: pointer[KeptCandidates]) -> None:
    unsure = declare(UnsureCandidates)
    count: cython.int = 0
    for place in range(kept.count):
        unsure.places[count] = place
        count += kept.kinds[place] == UNSURE
    for index in range(count):
        place = unsure.places[index]
        unsure.tests[index].a, unsure.tests[index].b = kept.firsts[place], kept.seconds[place]
    find_kinds(address(unsure.tests[0]), count)
    for index in range(count):
        kept.kinds[unsure.places[index]] = unsure.tests[index].kind
