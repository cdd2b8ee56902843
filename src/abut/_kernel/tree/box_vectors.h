/* Vector instructions for the work that a frame does on all the boxes of a tree. Every path gives the same bits. */
#ifndef ABUT_BOX_VECTORS_H
#define ABUT_BOX_VECTORS_H

#include "abut/_kernel/tree/float_boxes.h"
#include "abut/_kernel/shape/four_frames.h"

/* All the boxes of one node against all those of another. Bit j of byte i is set if box i of `own` meets box j of
 * `other`. No box is infinite, so an unused lane meets nothing. */

static inline uint64_t overlapping_pairs_narrow(const WideNode *own, const WideNode *other) {
    uint64_t met = 0;
    for (int lane = 0; lane < 8; lane++) {
        FloatBox box = {own->min_x[lane], own->min_y[lane], own->max_x[lane], own->max_y[lane]};
        met |= (uint64_t)overlapping_lanes(other, &box) << (8 * lane);
    }
    return met;
}

#ifdef ABUT_WIDE_LANES
AVX2_INLINE __m256 at_most(__m256 a, __m256 b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }

AVX2_INLINE __m256i row_of_pairs(const WideNode *own, int lane, const WideNode *other) {
    __m256 in_x = _mm256_and_ps(at_most(_mm256_loadu_ps(other->min_x), _mm256_set1_ps(own->max_x[lane])),
                                at_most(_mm256_set1_ps(own->min_x[lane]), _mm256_loadu_ps(other->max_x)));
    __m256 in_y = _mm256_and_ps(at_most(_mm256_loadu_ps(other->min_y), _mm256_set1_ps(own->max_y[lane])),
                                at_most(_mm256_set1_ps(own->min_y[lane]), _mm256_loadu_ps(other->max_y)));
    return _mm256_castps_si256(_mm256_and_ps(in_x, in_y));
}

AVX2_INLINE uint32_t four_rows_of_pairs(const WideNode *own, int first, const WideNode *other) {
    __m256i early = _mm256_packs_epi32(row_of_pairs(own, first, other), row_of_pairs(own, first + 1, other));
    __m256i late = _mm256_packs_epi32(row_of_pairs(own, first + 2, other), row_of_pairs(own, first + 3, other));
    /* Packing keeps the two halves of a vector apart, so the halves of each row are then brought together. */
    __m256i rows = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(early, late), _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    return (uint32_t)_mm256_movemask_epi8(rows);
}

ABUT_AVX2 static inline uint64_t overlapping_pairs_avx2(const WideNode *own, const WideNode *other) {
    return four_rows_of_pairs(own, 0, other) | (uint64_t)four_rows_of_pairs(own, 4, other) << 32;
}
#endif

static inline uint64_t overlapping_pairs(const WideNode *own, const WideNode *other) {
#ifdef ABUT_WIDE_LANES
    if (vector_path == AVX2_PATH) return overlapping_pairs_avx2(own, other);
#endif
    return overlapping_pairs_narrow(own, other);
}

/* Whether the centre of a box is within some bounds. */

static inline int holds_center(const FloatBox *bounds, const FloatBox *box) {
#ifdef ABUT_X86
    if (vector_path != PORTABLE_PATH) {
        __m128 corners = _mm_loadu_ps(&box->min_x), limits = _mm_loadu_ps(&bounds->min_x);
        __m128 swapped = _mm_shuffle_ps(corners, corners, _MM_SHUFFLE(1, 0, 3, 2));
        __m128 center = _mm_mul_ps(_mm_add_ps(corners, swapped), _mm_set1_ps(0.5f));
        return _mm_movemask_ps(_mm_cmple_ps(_mm_movelh_ps(limits, center), _mm_movehl_ps(limits, center))) == 15;
    }
#endif
    float x = (box->min_x + box->max_x) * 0.5f, y = (box->min_y + box->max_y) * 0.5f;
    return (bounds->min_x <= x) & (bounds->min_y <= y) & (x <= bounds->max_x) & (y <= bounds->max_y);
}

/* `float_box(frame_aabb(shape))` for an array of bodies, four at a time and step for step. The result is how many
 * boxes were written: the rest, or all on another path, are left to those two functions. */

#ifdef ABUT_WIDE_LANES
AVX2_INLINE void round_outward(Four center, Four reach, double tolerance, __m128 *least, __m128 *most) {
    Four low = four_minus(center, reach), high = four_plus(center, reach);
    Four farthest = four_max(four_minus(four_of(0), low), high);
    Four margin = four_plus(four_times(farthest, four_of(1.2e-7)), four_of(tolerance));
    *least = _mm256_cvtpd_ps(four_minus(low, margin));
    *most = _mm256_cvtpd_ps(four_plus(high, margin));
}

ABUT_AVX2 static inline int frame_boxes_avx2(void *const *bodies, int count, double tolerance, FloatBox *boxes) {
    int done = 0;
    for (; done + 4 <= count; done += 4) {
        FourFrames frames = load_four_frames(bodies + done);
        FourVecs reach = four_reaches(frames.half, frames.rotation);
        __m128 rows[4];
        round_outward(four_plus(frames.position.x, frames.offset.x), four_plus(reach.x, frames.radius), tolerance, &rows[0], &rows[2]);
        round_outward(four_plus(frames.position.y, frames.offset.y), four_plus(reach.y, frames.radius), tolerance, &rows[1], &rows[3]);
        _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
        for (int index = 0; index < 4; index++) _mm_storeu_ps(&boxes[done + index].min_x, rows[index]);
    }
    return done;
}
#endif

static inline int frame_boxes(const void *bodies, int count, double tolerance, FloatBox *boxes) {
#ifdef ABUT_WIDE_LANES
    if (vector_path == AVX2_PATH) return frame_boxes_avx2((void *const *)bodies, count, tolerance, boxes);
#endif
    (void)bodies, (void)count, (void)tolerance, (void)boxes;
    return 0;
}

#endif
