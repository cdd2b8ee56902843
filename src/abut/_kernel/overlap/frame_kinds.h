/* The kinds of many pairs, as far as their frames make them sure, with no branch on where they are.
 *
 * The rectangle of one frame is no nearer to the other's than its bounding box in the other's axes is. The greater of
 * those two bounds, less the radii, is the true gap if one shape is a disc or if two boxes overlap. Two boxes that are
 * apart may be up to sqrt(2) times farther, and shapes that do not fill their frames any amount. A gap within rounding
 * of a change of kind is left unsure, so an answer is always the one that `shapes_kind` gives. */
#ifndef ABUT_FRAME_KINDS_H
#define ABUT_FRAME_KINDS_H

#include "abut/_kernel/shape/four_frames.h"

#ifdef ABUT_WIDE_LANES

#define SURE_SPAN 2e6      /* world units: below it, rounding is under a tenth of the tolerance */
#define SURE_OUTSIDE 1.25  /* tolerances: a gap or a depth past this is not Touching */
#define SURE_INSIDE 0.4    /* and one within this is */

/* Along the two axes of `own`. */
AVX2_INLINE FourVecs four_axis_gaps(FourVecs offset, const FourFrames *own, FourVecs other_reach) {
    return four_vecs(four_minus(four_abs(four_dot(own->rotation, offset)), four_plus(own->half.x, other_reach.x)),
                     four_minus(four_abs(four_cross(own->rotation, offset)), four_plus(own->half.y, other_reach.y)));
}

AVX2_INLINE Four four_squares_outside(FourVecs gaps) {
    FourVecs outside = four_vecs(four_max(gaps.x, four_of(0)), four_max(gaps.y, four_of(0)));
    return four_dot(outside, outside);
}

AVX2_INLINE Four four_frame_gaps(const FourFrames *a, const FourFrames *b) {
    FourVecs offset = four_vecs(four_plus(four_minus(b->position.x, a->position.x), four_minus(b->offset.x, a->offset.x)),
                                four_plus(four_minus(b->position.y, a->position.y), four_minus(b->offset.y, a->offset.y)));
    FourVecs turn = four_vecs(four_dot(a->rotation, b->rotation), four_cross(a->rotation, b->rotation));
    FourVecs in_a = four_axis_gaps(offset, a, four_reaches(b->half, turn));
    FourVecs in_b = four_axis_gaps(offset, b, four_reaches(a->half, turn));
    Four outside = _mm256_sqrt_pd(four_max(four_squares_outside(in_a), four_squares_outside(in_b)));
    Four inside = _mm256_min_pd(four_max(four_max(in_a.x, in_a.y), four_max(in_b.x, in_b.y)), four_of(0));
    return four_minus(four_plus(outside, inside), four_plus(a->radius, b->radius));
}

AVX2_INLINE Four four_below(Four a, Four b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }

ABUT_AVX2 static inline int frame_kinds_avx2(void *const *firsts, void *const *seconds, int count, double tolerance,
                                             int64_t *kinds) {
    int done = 0;
    for (; done + 4 <= count; done += 4) {
        FourFrames a = load_four_frames(firsts + done), b = load_four_frames(seconds + done);
        if ((a.masks & b.masks) == 15) { /* two masks have early-outs of their own, which are tighter */
            _mm256_storeu_si256((__m256i *)(kinds + done), _mm256_set1_epi64x(-1));
            continue;
        }
        Four gap = four_frame_gaps(&a, &b), are_plain = _mm256_and_pd(a.is_plain, b.is_plain);
        Four separated = four_below(four_of(SURE_OUTSIDE * tolerance), gap);
        Four touching = _mm256_and_pd(are_plain, four_below(four_abs(gap), four_of(SURE_INSIDE * tolerance)));
        Four overlapping = _mm256_and_pd(are_plain, four_below(gap, four_of(-SURE_OUTSIDE * tolerance)));
        Four is_sure = _mm256_and_pd(four_below(four_max(a.span, b.span), four_of(SURE_SPAN)),
                                     _mm256_or_pd(separated, _mm256_or_pd(touching, overlapping)));
        /* SEPARATED is 0, TOUCHING 1 and OVERLAPPING 2. UNSURE is all ones. */
        __m256i kind = _mm256_or_si256(_mm256_and_si256(_mm256_castpd_si256(touching), _mm256_set1_epi64x(1)),
                                       _mm256_and_si256(_mm256_castpd_si256(overlapping), _mm256_set1_epi64x(2)));
        __m256i unsure = _mm256_cmpeq_epi64(_mm256_castpd_si256(is_sure), _mm256_setzero_si256());
        _mm256_storeu_si256((__m256i *)(kinds + done), _mm256_or_si256(kind, unsure));
    }
    return done;
}

#endif

/* Writes a kind, or UNSURE, for each pair of two arrays of pointers to posed shapes or to bodies. */
static inline void frame_kinds(const void *firsts, const void *seconds, int count, double tolerance, int64_t *kinds) {
    int done = 0;
#ifdef ABUT_WIDE_LANES
    if (vector_path == AVX2_PATH) done = frame_kinds_avx2((void *const *)firsts, (void *const *)seconds, count, tolerance, kinds);
#endif
    (void)firsts, (void)seconds, (void)tolerance;
    for (; done < count; done++) kinds[done] = -1;
}

#endif
