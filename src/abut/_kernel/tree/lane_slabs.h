/* The slab test of a travelling box against the eight boxes of a node at once. Every path gives the same bits. */
#ifndef ABUT_LANE_SLABS_H
#define ABUT_LANE_SLABS_H

#include "abut/_kernel/tree/float_boxes.h"

/* How a box travels along one axis. */
typedef struct {
    float front, back; /* its leading and trailing sides */
    float inverse;     /* the distance travelled for each unit along the axis: finite, and never zero */
    int backward;      /* 1 if it goes toward the low side, and otherwise 0 */
} AxisTravel;

/* Each distance is rounded three times. An entry is shortened by more than that, so no box is missed or met late. */
#define EARLY_ENTRY 0.999999f

/* The sides by which the lanes are entered and left. An unused lane is inside out, so it is entered at infinity. */
typedef struct {
    const float *near_x, *far_x, *near_y, *far_y;
} LaneSides;

static inline unsigned entered_lanes_portable(LaneSides sides, const AxisTravel *x, const AxisTravel *y, float limit, float *entries) {
    unsigned met = 0;
    for (int i = 0; i < 8; i++) {
        float enter_x = (sides.near_x[i] - x->front) * x->inverse, enter_y = (sides.near_y[i] - y->front) * y->inverse;
        float leave_x = (sides.far_x[i] - x->back) * x->inverse, leave_y = (sides.far_y[i] - y->back) * y->inverse;
        float enter = enter_x > enter_y ? enter_x : enter_y, leave = leave_x < leave_y ? leave_x : leave_y;
        entries[i] = (enter > 0 ? enter : 0) * EARLY_ENTRY;
        met |= (unsigned)(entries[i] <= (leave < limit ? leave : limit)) << i;
    }
    return met;
}

#ifdef ABUT_X86
static inline __m128 four_distances(const float *sides, float from, float inverse) {
    return _mm_mul_ps(_mm_sub_ps(_mm_loadu_ps(sides), _mm_set1_ps(from)), _mm_set1_ps(inverse));
}

static inline unsigned entered_half(LaneSides sides, int first, AxisTravel x, AxisTravel y, float limit, float *entries) {
    __m128 enter = _mm_max_ps(four_distances(sides.near_x + first, x.front, x.inverse),
                              four_distances(sides.near_y + first, y.front, y.inverse));
    __m128 leave = _mm_min_ps(four_distances(sides.far_x + first, x.back, x.inverse),
                              four_distances(sides.far_y + first, y.back, y.inverse));
    enter = _mm_mul_ps(_mm_max_ps(enter, _mm_setzero_ps()), _mm_set1_ps(EARLY_ENTRY));
    _mm_storeu_ps(entries + first, enter);
    return (unsigned)_mm_movemask_ps(_mm_cmple_ps(enter, _mm_min_ps(leave, _mm_set1_ps(limit)))) << first;
}
#elif defined(ABUT_NEON)
static inline float32x4_t four_distances(const float *sides, float from, float inverse) {
    return vmulq_n_f32(vsubq_f32(vld1q_f32(sides), vdupq_n_f32(from)), inverse);
}

static inline unsigned entered_half(LaneSides sides, int first, AxisTravel x, AxisTravel y, float limit, float *entries) {
    static const uint32_t lane_bits[4] = {1, 2, 4, 8};
    float32x4_t enter = vmaxq_f32(four_distances(sides.near_x + first, x.front, x.inverse),
                                  four_distances(sides.near_y + first, y.front, y.inverse));
    float32x4_t leave = vminq_f32(four_distances(sides.far_x + first, x.back, x.inverse),
                                  four_distances(sides.far_y + first, y.back, y.inverse));
    enter = vmulq_n_f32(vmaxq_f32(enter, vdupq_n_f32(0)), EARLY_ENTRY);
    vst1q_f32(entries + first, enter);
    return vaddvq_u32(vandq_u32(vcleq_f32(enter, vminq_f32(leave, vdupq_n_f32(limit))), vld1q_u32(lane_bits))) << first;
}
#endif

/* Bit i is set if box i is met within `limit`, which is finite. It is not met before `entries[i]`. */
static inline unsigned entered_lanes(const WideNode *lanes, const AxisTravel *x, const AxisTravel *y, float limit, float *entries) {
    const float *across_sides[2] = {lanes->min_x, lanes->max_x}, *down_sides[2] = {lanes->min_y, lanes->max_y};
    LaneSides sides = {across_sides[x->backward], across_sides[1 - x->backward],
                       down_sides[y->backward], down_sides[1 - y->backward]};
#if defined(ABUT_X86) || defined(ABUT_NEON)
    if (vector_path != PORTABLE_PATH) {
        AxisTravel across = *x, down = *y;
        return entered_half(sides, 0, across, down, limit, entries) | entered_half(sides, 4, across, down, limit, entries);
    }
#endif
    return entered_lanes_portable(sides, x, y, limit, entries);
}

#endif
