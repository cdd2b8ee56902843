"""The declarations of lanes.h and lane_kernels.h, which document them."""

from libc.stdint cimport int16_t, uint8_t, uint64_t

cdef extern from "abut/_kernel/midphase/lanes.h" nogil:
    ctypedef struct LaneAxes:
        float[8] x
        float[8] y
        float[8] length

    ctypedef struct LaneFrame:
        float across_x
        float across_y
        float down_x
        float down_y
        float zero_x
        float zero_y
        float margin

    ctypedef struct LaneProjector:
        float[8] step_x
        float[8] step_y
        float[8] low_zero
        float[8] high_zero

    ctypedef struct LaneSpans:
        float[40] low
        float[40] high

    ctypedef struct SpanShift:
        float[8] low
        float[8] back

    ctypedef struct ChosenLanes:
        LaneSpans* spans
        unsigned int chosen

    ctypedef struct PairScores:
        float[64] values
        int likeliest

    ctypedef struct PosedDiscs:
        const int16_t* discs
        float cosine
        float sine
        float scale_x
        float scale_y

    enum:
        BY_OVERLAP
        ANY_OVERLAP
        BY_GAP
        BY_TRAVEL

    void aim_projector(LaneProjector* on, LaneAxes* axes, LaneFrame* frame)
    void project_rects(LaneProjector* on, int first_axis, int end_axis, uint8_t* sides, int left, int top, LaneSpans* spans)
    void project_tile_reach(LaneProjector* on, int first_axis, int end_axis, int16_t* reach, int left, int top, LaneSpans* spans)
    void project_group_reach(LaneProjector* on, int first_axis, int end_axis, float* reach, LaneSpans* spans)
    uint64_t score_pairs(int scoring, ChosenLanes rows, ChosenLanes columns, SpanShift* shift, float limit, PairScores* scores)
    uint64_t raise_scores(ChosenLanes rows, ChosenLanes columns, SpanShift* shift, float limit, PairScores* scores)
    int lanes_holding(LaneSpans* spans, float* along)
    bint discs_meet(PosedDiscs* a, PosedDiscs* b, float x, float y)
    uint64_t pairs_within(PairScores* scores, float limit)
    int best_pair(PairScores* scores, uint64_t pairs)
