from libc.stdint cimport int64_t, uint64_t

from abut._kernel.overlap.early_out cimport MAX_PAIR_TESTS, PairTest
from abut._kernel.shape.body cimport Body
from abut._kernel.shape.posed_shape cimport PosedShape
from abut._kernel.store.fetching cimport fetch_body
from abut._kernel.world.pair_finder cimport Candidate, PairFinder

cdef struct KeptCandidates:
    int count
    PosedShape* firsts[MAX_PAIR_TESTS]
    PosedShape* seconds[MAX_PAIR_TESTS]
    uint64_t[MAX_PAIR_TESTS] keys  # without their kinds
    int64_t[MAX_PAIR_TESTS] kinds

cdef struct UnsureCandidates:
    int[MAX_PAIR_TESTS] places  # among those that were kept
    PairTest[MAX_PAIR_TESTS] tests


cdef inline void add_candidate(PairFinder* finder, Body* a, Body* b) noexcept nogil:
    fetch_body(a)
    fetch_body(b)
    finder.candidates[finder.candidate_count] = Candidate(a, b)
    finder.candidate_count += 1
    if finder.candidate_count == MAX_PAIR_TESTS:
        test_candidates(finder)
