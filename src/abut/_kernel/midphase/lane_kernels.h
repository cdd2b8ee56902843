/* Included by lanes.h once for each path, with that path's operations defined. It undefines them at its end.
 * The projections fill the axes from `first_axis` up to `end_axis`. `left` and `top` are the corner of the tile. */

#define FOR_EACH_VECTOR(lane) for (int lane = 0; lane < ABUT_LANES; lane += WIDTH)

/* A loop with no branch, which the compiler turns into this path's vectors. */
KERNEL_TARGET static inline void KERNEL(aim_projector)(LaneProjector *__restrict on, const LaneAxes *__restrict axes,
                                                       const LaneFrame *__restrict frame) {
    for (int axis = 0; axis < ABUT_LANES; axis++) {
        float x = axes->x[axis], y = axes->y[axis], margin = axes->length[axis] * frame->margin;
        float step_x = x * frame->across_x + y * frame->across_y, step_y = x * frame->down_x + y * frame->down_y;
        float zero = x * frame->zero_x + y * frame->zero_y, across = fabsf(step_x), down = fabsf(step_y);
        on->step_x[axis] = step_x;
        on->step_y[axis] = step_y;
        on->low_zero[axis] = zero - margin;
        on->high_zero[axis] = zero + margin;
        /* Folded into the first eighth of the circle, the step lies between (2, 1) and either (1, 0) or (1, 1). */
        float major = greater_float(across, down), minor = lesser_float(across, down), excess = major - (minor + minor);
        int is_steep = down > across, is_near_diagonal = excess < 0;
        on->first_weight[axis] = lesser_float(minor, major - minor);
        on->second_weight[axis] = fabsf(excess);
        on->first[axis] = mirrored_direction(1 + 2 * is_steep, step_x < 0, step_y < 0);
        on->second[axis] = mirrored_direction(2 * is_near_diagonal + 4 * (is_steep & ~is_near_diagonal), step_x < 0, step_y < 0);
    }
}

KERNEL_TARGET static inline void KERNEL(project_rects)(const LaneProjector *on, int first_axis, int end_axis,
                                                       const uint8_t *sides, int left, int top, LaneSpans *spans) {
    FOR_EACH_VECTOR(lane) {
        VECTOR lefts = ADD(LOAD_BYTES(sides + lane), SPLAT((float)left));
        VECTOR tops = ADD(LOAD_BYTES(sides + ABUT_LANES + lane), SPLAT((float)top));
        VECTOR rights = ADD(LOAD_BYTES(sides + 2 * ABUT_LANES + lane), SPLAT((float)left));
        VECTOR bottoms = ADD(LOAD_BYTES(sides + 3 * ABUT_LANES + lane), SPLAT((float)top));
        for (int axis = first_axis; axis < end_axis; axis++) {
            VECTOR of_left = MUL(lefts, SPLAT(on->step_x[axis])), of_right = MUL(rights, SPLAT(on->step_x[axis]));
            VECTOR of_top = MUL(tops, SPLAT(on->step_y[axis])), of_bottom = MUL(bottoms, SPLAT(on->step_y[axis]));
            VECTOR low = ADD(LEAST(of_left, of_right), LEAST(of_top, of_bottom));
            VECTOR high = ADD(MOST(of_left, of_right), MOST(of_top, of_bottom));
            STORE(spans->low + axis * ABUT_LANES + lane, ADD(low, SPLAT(on->low_zero[axis])));
            STORE(spans->high + axis * ABUT_LANES + lane, ADD(high, SPLAT(on->high_zero[axis])));
        }
    }
}

/* A direction is a positive mix of two neighbours, so the same mix of their reaches bounds the reach along it. */
#define MIXED_REACH(load, flip)                                                                  \
    ADD(MUL(load(reach + (on->first[axis] ^ flip) * ABUT_LANES + lane), SPLAT(on->first_weight[axis])), \
        MUL(load(reach + (on->second[axis] ^ flip) * ABUT_LANES + lane), SPLAT(on->second_weight[axis])))

KERNEL_TARGET static inline void KERNEL(project_tile_reach)(const LaneProjector *on, int first_axis, int end_axis,
                                                            const int16_t *reach, int left, int top, LaneSpans *spans) {
    for (int axis = first_axis; axis < end_axis; axis++) {
        float corner = (float)left * on->step_x[axis] + (float)top * on->step_y[axis];
        FOR_EACH_VECTOR(lane) {
            VECTOR back = MIXED_REACH(LOAD_SHORTS, 8), ahead = MIXED_REACH(LOAD_SHORTS, 0);
            STORE(spans->low + axis * ABUT_LANES + lane, SUB(SPLAT(corner + on->low_zero[axis]), back));
            STORE(spans->high + axis * ABUT_LANES + lane, ADD(SPLAT(corner + on->high_zero[axis]), ahead));
        }
    }
}

KERNEL_TARGET static inline void KERNEL(project_group_reach)(const LaneProjector *on, int first_axis, int end_axis,
                                                             const float *reach, LaneSpans *spans) {
    for (int axis = first_axis; axis < end_axis; axis++) {
        FOR_EACH_VECTOR(lane) {
            VECTOR back = MIXED_REACH(LOAD, 8), ahead = MIXED_REACH(LOAD, 0);
            STORE(spans->low + axis * ABUT_LANES + lane, SUB(SPLAT(on->low_zero[axis]), back));
            STORE(spans->high + axis * ABUT_LANES + lane, ADD(SPLAT(on->high_zero[axis]), ahead));
        }
    }
}

/* The ends of the shifts along an axis at which the row meets each column, and the gap between those and no shift. */
#define SUM(end, axis) \
    ADD(SPLAT(rows->end[(axis)*ABUT_LANES + row]), LOAD(columns->end + (axis)*ABUT_LANES + lane))
#define LATEST_LOW MOST(MOST(SUM(low, 0), SUM(low, 1)), MOST(SUM(low, 2), SUM(low, 3)))
#define EARLIEST_HIGH LEAST(LEAST(SUM(high, 0), SUM(high, 1)), LEAST(SUM(high, 2), SUM(high, 3)))
#define GAP(axis) MOST(SUM(low, axis), SUB(zero, SUM(high, axis)))

KERNEL_TARGET static inline VECTOR KERNEL(squared_gap)(VECTOR gap_x, VECTOR gap_y) {
    VECTOR across = MOST(gap_x, SPLAT(0.0f)), down = MOST(gap_y, SPLAT(0.0f));
    return ADD(MUL(across, across), MUL(down, down));
}

/* Bit 8 * row + column of `pairs` asks for that pair's score, which goes to the same place in `scores`.
 * Gives those of the pairs that score no more than `limit`. */
KERNEL_TARGET static inline uint64_t KERNEL(score_pairs)(int scoring, const LaneSpans *rows, const LaneSpans *columns,
                                                         uint64_t pairs, float limit, PairScores *scores) {
    const VECTOR zero = SPLAT(0.0f);
    uint64_t within = 0;
    while (pairs) {
        int row = lowest_bit(pairs) >> 3;
        unsigned wanted = (unsigned)(pairs >> 8 * row) & 255;
        pairs ^= (uint64_t)wanted << 8 * row;
        FOR_EACH_VECTOR(lane) {
            unsigned kept = wanted >> lane;
            VECTOR score;
            if (scoring == BY_OVERLAP) {
                score = MOST(LATEST_LOW, SUB(zero, EARLIEST_HIGH));
            } else if (scoring == BY_TRAVEL) {
                score = MOST(LATEST_LOW, SUM(low, 4));
                kept &= AT_MOST(MOST(score, zero), LEAST(EARLIEST_HIGH, SUM(high, 4)));
            } else {
                VECTOR gap_0 = GAP(0), gap_1 = GAP(1), gap_2 = GAP(2), gap_3 = GAP(3), gap_4 = GAP(4);
                VECTOR squared = MOST(KERNEL(squared_gap)(gap_0, gap_1), KERNEL(squared_gap)(gap_2, gap_3));
                VECTOR widest = MOST(MOST(MOST(gap_0, gap_1), MOST(gap_2, gap_3)), gap_4);
                score = ADD(MOST(ROOT(squared), gap_4), LEAST(widest, zero));
            }
            STORE(scores->values + row * ABUT_LANES + lane, score);
            within |= (uint64_t)(kept & AT_MOST(score, SPLAT(limit))) << (8 * row + lane);
        }
    }
    return within;
}

#define KEPT_ROW(row) KEEP((unsigned)(pairs >> (8 * (row) + lane)), LOAD(scores->values + (row)*ABUT_LANES + lane))

/* The place of the first of the least scores among `pairs`, or -1 if that is over `limit`, which is finite. */
KERNEL_TARGET static inline int KERNEL(best_pair)(const PairScores *scores, uint64_t pairs, float limit) {
    VECTOR least = SPLAT(limit);
    /* The rows are folded as a tree, so that each step need not wait for the one before. */
    FOR_EACH_VECTOR(lane) {
        VECTOR upper = LEAST(LEAST(KEPT_ROW(0), KEPT_ROW(1)), LEAST(KEPT_ROW(2), KEPT_ROW(3)));
        VECTOR lower = LEAST(LEAST(KEPT_ROW(4), KEPT_ROW(5)), LEAST(KEPT_ROW(6), KEPT_ROW(7)));
        least = LEAST(LEAST(least, upper), lower);
    }
    least = SPLAT_LEAST(least);
    uint64_t best = 0;
    for (int place = 0; place < ABUT_LANES * ABUT_LANES; place += WIDTH)
        best |= (uint64_t)AT_MOST(LOAD(scores->values + place), least) << place;
    return best & pairs ? lowest_bit(best & pairs) : -1;
}

#undef FOR_EACH_VECTOR
#undef MIXED_REACH
#undef SUM
#undef LATEST_LOW
#undef EARLIEST_HIGH
#undef GAP
#undef KEPT_ROW
#undef KERNEL
#undef KERNEL_TARGET
#undef VECTOR
#undef WIDTH
#undef LOAD
#undef LOAD_BYTES
#undef LOAD_SHORTS
#undef STORE
#undef SPLAT
#undef ADD
#undef SUB
#undef MUL
#undef LEAST
#undef MOST
#undef ROOT
#undef AT_MOST
#undef KEEP
#undef SPLAT_LEAST
