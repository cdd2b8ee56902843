/* Included by lanes.h once for each path, with that path's operations defined. It undefines them at its end.
 * The projections fill the axes from `first_axis`, which is 0 or 4, up to `end_axis`, which is 4 or 5.
 * `left` and `top` are the corner of the tile. */

#define FOR_EACH_VECTOR(lane) for (size_t lane = 0; lane < ABUT_LANES; lane += WIDTH)
#define FOR_EACH_AXIS(step)                          \
    if (first_axis == 0) {                           \
        for (size_t axis = 0; axis < 4; axis++) step \
    }                                                \
    if (end_axis == 5) {                             \
        const size_t axis = 4;                       \
        step                                         \
    }

/* A loop with no branch, which the compiler turns into this path's vectors. */
static KERNEL_TARGET void KERNEL(aim_projector)(LaneProjector *__restrict on, const LaneAxes *__restrict axes,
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
        on->first[axis] = ABUT_LANES * mirrored_direction(1 + 2 * is_steep, step_x < 0, step_y < 0);
        int second = 2 * is_near_diagonal + 4 * (is_steep & ~is_near_diagonal);
        on->second[axis] = ABUT_LANES * mirrored_direction(second, step_x < 0, step_y < 0);
    }
}

static KERNEL_TARGET void KERNEL(project_rects)(const LaneProjector *__restrict on, size_t first_axis, size_t end_axis,
                                                       const uint8_t *sides, int left, int top, LaneSpans *spans) {
    FOR_EACH_VECTOR(lane) {
        VECTOR lefts = ADD(LOAD_BYTES(sides + lane), SPLAT((float)left));
        VECTOR tops = ADD(LOAD_BYTES(sides + ABUT_LANES + lane), SPLAT((float)top));
        VECTOR rights = ADD(LOAD_BYTES(sides + 2 * ABUT_LANES + lane), SPLAT((float)left));
        VECTOR bottoms = ADD(LOAD_BYTES(sides + 3 * ABUT_LANES + lane), SPLAT((float)top));
        FOR_EACH_AXIS({
            VECTOR of_left = MUL(lefts, SPLAT(on->step_x[axis]));
            VECTOR of_right = MUL(rights, SPLAT(on->step_x[axis]));
            VECTOR of_top = MUL(tops, SPLAT(on->step_y[axis]));
            VECTOR of_bottom = MUL(bottoms, SPLAT(on->step_y[axis]));
            VECTOR low = ADD(LEAST(of_left, of_right), LEAST(of_top, of_bottom));
            VECTOR high = ADD(MOST(of_left, of_right), MOST(of_top, of_bottom));
            STORE(spans->low + axis * ABUT_LANES + lane, ADD(low, SPLAT(on->low_zero[axis])));
            STORE(spans->high + axis * ABUT_LANES + lane, ADD(high, SPLAT(on->high_zero[axis])));
        })
    }
}

/* A direction is a positive mix of two neighbours, so the same mix of their reaches bounds the reach along it. */
#define MIXED_REACH(load, flip)                                                                  \
    ADD(MUL(load(reach + (on->first[axis] ^ flip * ABUT_LANES) + lane), SPLAT(on->first_weight[axis])), \
        MUL(load(reach + (on->second[axis] ^ flip * ABUT_LANES) + lane), SPLAT(on->second_weight[axis])))

static KERNEL_TARGET void KERNEL(project_tile_reach)(const LaneProjector *__restrict on, size_t first_axis, size_t end_axis,
                                                            const int16_t *reach, int left, int top, LaneSpans *spans) {
    float low_corner[ABUT_LANES], high_corner[ABUT_LANES];
    FOR_EACH_VECTOR(lane) { /* here a lane is an axis */
        VECTOR corner = ADD(MUL(SPLAT((float)left), LOAD(on->step_x + lane)), MUL(SPLAT((float)top), LOAD(on->step_y + lane)));
        STORE(low_corner + lane, ADD(corner, LOAD(on->low_zero + lane)));
        STORE(high_corner + lane, ADD(corner, LOAD(on->high_zero + lane)));
    }
    FOR_EACH_AXIS(FOR_EACH_VECTOR(lane) {
        VECTOR back = MIXED_REACH(LOAD_SHORTS, 8);
        VECTOR ahead = MIXED_REACH(LOAD_SHORTS, 0);
        STORE(spans->low + axis * ABUT_LANES + lane, SUB(SPLAT(low_corner[axis]), back));
        STORE(spans->high + axis * ABUT_LANES + lane, ADD(SPLAT(high_corner[axis]), ahead));
    })
}

static KERNEL_TARGET void KERNEL(project_group_reach)(const LaneProjector *__restrict on, size_t first_axis, size_t end_axis,
                                                             const float *reach, LaneSpans *spans) {
    for (size_t axis = first_axis; axis < end_axis; axis++) {
        FOR_EACH_VECTOR(lane) {
            VECTOR back = MIXED_REACH(LOAD, 8), ahead = MIXED_REACH(LOAD, 0);
            STORE(spans->low + axis * ABUT_LANES + lane, SUB(SPLAT(on->low_zero[axis]), back));
            STORE(spans->high + axis * ABUT_LANES + lane, ADD(SPLAT(on->high_zero[axis]), ahead));
        }
    }
}

/* The sum of a row's span and a column's is the stretch of shifts along an axis at which they meet. The gap is how far
 * that lies ahead of no shift, or behind it. */
#define COLUMN(end, axis) LOAD(columns.spans->end + axis * ABUT_LANES + lane)
#define OPEN_COLUMNS(axis)                                                     \
    const VECTOR low_##axis = ADD(SPLAT(shift->low[axis]), COLUMN(low, axis)), \
                 back_##axis = SUB(SPLAT(shift->back[axis]), COLUMN(high, axis))
#define AHEAD(axis) ADD(low_##axis, SPLAT(rows.spans->low[axis * ABUT_LANES + row]))
#define BEHIND(axis) SUB(back_##axis, SPLAT(rows.spans->high[axis * ABUT_LANES + row]))
#define GAP(axis) MOST(AHEAD(axis), BEHIND(axis))
#define MOST_OF_FOUR(of) MOST(MOST(of(0), of(1)), MOST(of(2), of(3)))
#define FOR_EACH_ROW(row) for (size_t left = rows.chosen, row; left && (row = (unsigned)lowest_bit(left), 1); left &= left - 1)
/* Stores a row's scores, and adds to `within` those of its pairs whose bits are in `kept`. */
#define TAKE_ROW(score, kept)                               \
    STORE(scores->values + row * ABUT_LANES + lane, score); \
    within |= (uint64_t)(kept) << (8 * row + lane)

#define SQUARED_IF_POSITIVE(gap) MUL(MOST(gap, SPLAT(0.0f)), MOST(gap, SPLAT(0.0f)))
#define SQUARED_GAP(across, down) ADD(SQUARED_IF_POSITIVE(across), SQUARED_IF_POSITIVE(down))

/* Scores each chosen row against each chosen column, at place 8 * row + column of `scores`.
 * Gives a bit at that place for each pair that scores no more than `limit`. */
static KERNEL_TARGET uint64_t KERNEL(score_pairs)(int scoring, ChosenLanes rows, ChosenLanes columns,
                                                         const SpanShift *shift, float limit, PairScores *scores) {
    uint64_t within = 0;
    VECTOR least = SPLAT(ABUT_NEVER);
    FOR_EACH_VECTOR(lane) {
        OPEN_COLUMNS(0);
        OPEN_COLUMNS(1);
        OPEN_COLUMNS(2);
        OPEN_COLUMNS(3);
        if (scoring == ANY_OVERLAP) {
            FOR_EACH_ROW(row) {
                VECTOR score = MOST_OF_FOUR(GAP);
                TAKE_ROW(score, AT_MOST(score, SPLAT(limit)));
            }
            continue;
        }
        if (scoring == BY_OVERLAP) {
            VECTOR in_column = SPLAT(ABUT_NEVER);
            FOR_EACH_ROW(row) {
                VECTOR score = MOST_OF_FOUR(GAP);
                TAKE_ROW(score, AT_MOST(score, SPLAT(limit)));
                in_column = LEAST(in_column, OR_BITS(AND_BITS(score, ~TAG_BITS), row_tags[row]));
            }
            least = LEAST(least, KEEP(columns.chosen, (int)lane, OR_LANE_BITS(in_column, column_tags + lane)));
            continue;
        }
        OPEN_COLUMNS(4);
        if (scoring == BY_TRAVEL) {
            FOR_EACH_ROW(row) {
                VECTOR score = MOST(MOST_OF_FOUR(AHEAD), AHEAD(4));
                VECTOR parting = LEAST(SUB(SPLAT(0.0f), MOST_OF_FOUR(BEHIND)), SPLAT(limit));
                TAKE_ROW(score, AT_MOST(MOST(score, SPLAT(0.0f)), parting));
            }
            continue;
        }
        FOR_EACH_ROW(row) {
            VECTOR gap_0 = GAP(0), gap_1 = GAP(1), gap_2 = GAP(2), gap_3 = GAP(3), gap_4 = GAP(4);
            VECTOR squared = MOST(SQUARED_GAP(gap_0, gap_1), SQUARED_GAP(gap_2, gap_3));
            VECTOR widest = MOST(MOST(MOST(gap_0, gap_1), MOST(gap_2, gap_3)), gap_4);
            VECTOR score = ADD(MOST(ROOT(squared), gap_4), LEAST(widest, SPLAT(0.0f)));
            TAKE_ROW(score, AT_MOST(score, SPLAT(limit)));
        }
    }
    if (scoring == BY_OVERLAP) scores->likeliest = (int)(~float_bits(LEAST_LANE(least)) & TAG_BITS);
    return within & (uint64_t)columns.chosen * EACH_BYTE;
}

/* The same for pairs that have scores by gap, once the fifth axis has turned: each rises to the gap along it. */
static KERNEL_TARGET uint64_t KERNEL(raise_scores)(ChosenLanes rows, ChosenLanes columns, const SpanShift *shift,
                                                          float limit, PairScores *scores) {
    uint64_t within = 0;
    FOR_EACH_VECTOR(lane) {
        OPEN_COLUMNS(4);
        FOR_EACH_ROW(row) {
            VECTOR score = MOST(LOAD(scores->values + row * ABUT_LANES + lane), GAP(4));
            TAKE_ROW(score, AT_MOST(score, SPLAT(limit)));
        }
    }
    return within & (uint64_t)columns.chosen * EACH_BYTE;
}

#define OUTSIDE(axis)                                                             \
    MOST(SUB(LOAD(spans->low + axis * ABUT_LANES + lane), SPLAT(along[axis])), \
         SUB(SPLAT(along[axis]), LOAD(spans->high + axis * ABUT_LANES + lane)))

/* A bit for each lane whose spans on the first four axes hold a point, which is given by where it falls on each. */
static KERNEL_TARGET int KERNEL(lanes_holding)(const LaneSpans *spans, const float *along) {
    unsigned holding = 0;
    FOR_EACH_VECTOR(lane) {
        holding |= AT_MOST(MOST_OF_FOUR(OUTSIDE), SPLAT(0.0f)) << lane;
    }
    return (int)holding;
}

#define PLACE_DISCS(of)                                                                     \
    VECTOR across = MUL(LOAD_SHORTS(of->discs + lane), SPLAT(of->scale_x));                 \
    VECTOR down = MUL(LOAD_SHORTS(of->discs + ABUT_LANES + lane), SPLAT(of->scale_y));      \
    VECTOR xs = SUB(MUL(across, SPLAT(of->cosine)), MUL(down, SPLAT(of->sine)));            \
    VECTOR ys = ADD(MUL(across, SPLAT(of->sine)), MUL(down, SPLAT(of->cosine)));            \
    VECTOR radii = MUL(LOAD_SHORTS(of->discs + 2 * ABUT_LANES + lane), SPLAT(fabsf(of->scale_x)))

/* Whether any disc of one evenly scaled mask meets any of another, whose centre is at (x, y) from its own. */
static KERNEL_TARGET int KERNEL(discs_meet)(const PosedDiscs *a, const PosedDiscs *b, float x, float y) {
    float row_xs[ABUT_LANES], row_ys[ABUT_LANES], row_radii[ABUT_LANES];
    FOR_EACH_VECTOR(lane) {
        PLACE_DISCS(b);
        STORE(row_xs + lane, ADD(xs, SPLAT(x)));
        STORE(row_ys + lane, ADD(ys, SPLAT(y)));
        STORE(row_radii + lane, radii);
    }
    VECTOR least = SPLAT(ABUT_NEVER);
    FOR_EACH_VECTOR(lane) {
        PLACE_DISCS(a);
        for (int row = 0; row < ABUT_LANES; row++) {
            VECTOR off_x = SUB(xs, SPLAT(row_xs[row])), off_y = SUB(ys, SPLAT(row_ys[row]));
            VECTOR reach = ADD(radii, SPLAT(row_radii[row]));
            least = LEAST(least, SUB(ADD(MUL(off_x, off_x), MUL(off_y, off_y)), MUL(reach, reach)));
        }
    }
    return AT_MOST(least, SPLAT(0.0f)) != 0;
}

/* A bit for each place whose score is no more than `limit`. It means nothing where there is no score. */
static KERNEL_TARGET uint64_t KERNEL(pairs_within)(const PairScores *scores, float limit) {
    uint64_t within = 0;
    for (int place = 0; place < ABUT_LANES * ABUT_LANES; place += WIDTH)
        within |= (uint64_t)AT_MOST(LOAD(scores->values + place), SPLAT(limit)) << place;
    return within;
}

#define KEPT_ROW(row) \
    KEEP((uint32_t)(pairs >> (row) / 4 * 32), (row) % 4 * 8 + (int)lane, LOAD(scores->values + (row)*ABUT_LANES + lane))

/* The place of the first of the least scores among `pairs`, of which there are some. */
static KERNEL_TARGET int KERNEL(best_pair)(const PairScores *scores, uint64_t pairs) {
    VECTOR least = SPLAT(ABUT_NEVER);
    /* The rows are folded as a tree, so that each step need not wait for the one before. */
    FOR_EACH_VECTOR(lane) {
        VECTOR upper = LEAST(LEAST(KEPT_ROW(0), KEPT_ROW(1)), LEAST(KEPT_ROW(2), KEPT_ROW(3)));
        VECTOR lower = LEAST(LEAST(KEPT_ROW(4), KEPT_ROW(5)), LEAST(KEPT_ROW(6), KEPT_ROW(7)));
        least = LEAST(LEAST(upper, lower), least);
    }
    uint64_t best = pairs & KERNEL(pairs_within)(scores, LEAST_LANE(least));
    return lowest_bit(best ? best : pairs);
}

#undef FOR_EACH_VECTOR
#undef FOR_EACH_AXIS
#undef MIXED_REACH
#undef OPEN_COLUMNS
#undef COLUMN
#undef AHEAD
#undef BEHIND
#undef MOST_OF_FOUR
#undef GAP
#undef FOR_EACH_ROW
#undef TAKE_ROW
#undef SQUARED_IF_POSITIVE
#undef SQUARED_GAP
#undef OUTSIDE
#undef PLACE_DISCS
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
#undef LEAST_LANE
#undef AND_BITS
#undef OR_BITS
#undef OR_LANE_BITS
