from abut._kernel.cast.motion cimport Motion
from abut._kernel.cast.turning_bounds cimport NodeBox
from abut._kernel.convex.separation cimport Separation
from abut._kernel.shape.piece cimport PiecePair
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # Two nodes that are not clear after this many steps are split.
    MAX_NODE_STEPS = 6
    # A step costs about a tenth of a ring test, which is tried once in this many.
    STEPS_PER_RING_TEST = 8
    # In any one turn of the mover. A pair takes under ten to hit, and a few dozen to graze.
    MAX_PIECE_STEPS = 4096
    # An ordinary cast splits fewer pairs of nodes than this, and is spared the ring tests.
    SPLITS_BEFORE_RING_TESTS = 200

cdef struct TurningCast:
    Motion motion
    # The share of the depth left before Overlapping that a pair of pieces may sink by, and not be hit.
    double depth_share
    # The outcome: the first pair to sink that far, and when. Its poses are measured from the mover's start.
    double time
    PiecePair pair
    Separation apart
    # The part of the mover that the pair is of, or all of a plain one, and its motion, which starts from its own angle.
    PosedShape part
    Motion part_motion
    # While it runs.
    double node_gap  # nodes that keep this gap hold no such pair
    double clear_time  # the leaves being visited keep that gap until then
    int splits

cdef struct TimedBox:
    double time
    NodeBox box

cdef struct TimedBoxes:
    int count
    TimedBox[4] items
