/* Boxes in single precision, and the test of one against eight at once. */
#ifndef ABUT_FLOAT_BOXES_H
#define ABUT_FLOAT_BOXES_H

#include "abut/_kernel/base/simd.h"

typedef struct {
    float min_x, min_y, max_x, max_y;
} FloatBox;

typedef struct {
    float min_x[8], min_y[8], max_x[8], max_y[8];
} WideNode;

/* Bit i is set if box i meets `box`. */
static inline unsigned overlapping_lanes_portable(const WideNode *lanes, const FloatBox *box) {
    unsigned met = 0;
    for (int i = 0; i < 8; i++)
        met |= (unsigned)((lanes->min_x[i] <= box->max_x) & (lanes->max_x[i] >= box->min_x) &
                          (lanes->min_y[i] <= box->max_y) & (lanes->max_y[i] >= box->min_y)) << i;
    return met;
}

#ifdef ABUT_X86
/* SSE2, in two halves: unlike an AVX2 function, this inlines into the tree walks. */
static inline unsigned overlapping_half(const WideNode *lanes, int first, const FloatBox *box) {
    __m128 in_x = _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(lanes->min_x + first), _mm_set1_ps(box->max_x)),
                             _mm_cmpge_ps(_mm_loadu_ps(lanes->max_x + first), _mm_set1_ps(box->min_x)));
    __m128 in_y = _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(lanes->min_y + first), _mm_set1_ps(box->max_y)),
                             _mm_cmpge_ps(_mm_loadu_ps(lanes->max_y + first), _mm_set1_ps(box->min_y)));
    return (unsigned)_mm_movemask_ps(_mm_and_ps(in_x, in_y)) << first;
}
#elif defined(ABUT_NEON)
static inline unsigned overlapping_half(const WideNode *lanes, int first, const FloatBox *box) {
    static const uint32_t lane_bits[4] = {1, 2, 4, 8};
    uint32x4_t in_x = vandq_u32(vcleq_f32(vld1q_f32(lanes->min_x + first), vdupq_n_f32(box->max_x)),
                                vcgeq_f32(vld1q_f32(lanes->max_x + first), vdupq_n_f32(box->min_x)));
    uint32x4_t in_y = vandq_u32(vcleq_f32(vld1q_f32(lanes->min_y + first), vdupq_n_f32(box->max_y)),
                                vcgeq_f32(vld1q_f32(lanes->max_y + first), vdupq_n_f32(box->min_y)));
    return vaddvq_u32(vandq_u32(vandq_u32(in_x, in_y), vld1q_u32(lane_bits))) << first;
}
#endif

static inline unsigned overlapping_lanes(const WideNode *lanes, const FloatBox *box) {
#if defined(ABUT_X86) || defined(ABUT_NEON)
    if (vector_path != PORTABLE_PATH) return overlapping_half(lanes, 0, box) | overlapping_half(lanes, 4, box);
#endif
    return overlapping_lanes_portable(lanes, box);
}

#endif
