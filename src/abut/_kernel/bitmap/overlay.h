/* One mask laid over another on the same grid.
 * A strip is 8 pixels wide, a byte a row. Strip i of `own` lies over strips `first + i` and
 * `first + i + 1` of `other`, `shift` pixels in. Loads run up to 31 bytes past the last row, and are masked. */
#ifndef ABUT_OVERLAY_H
#define ABUT_OVERLAY_H

#include "abut/_kernel/base/simd.h"

typedef struct {
    const uint8_t *own, *other;
    ptrdiff_t own_stride, other_stride;
    int strips, rows, first, other_strips, shift;
} Overlay;

typedef struct {
    const uint8_t *own, *left, *right;
    uint8_t keep_left, keep_right;
} OverlaidStrip;

static inline OverlaidStrip overlaid_strip(const Overlay *overlay, int index) {
    int left = overlay->first + index, has_left = left >= 0, has_right = left + 1 < overlay->other_strips;
    OverlaidStrip strip;
    strip.own = overlay->own + index * overlay->own_stride;
    strip.left = overlay->other + (left + !has_left) * overlay->other_stride;
    strip.right = overlay->other + (left + has_right) * overlay->other_stride;
    strip.keep_left = (uint8_t)(has_left ? 255 >> overlay->shift : 0);
    strip.keep_right = (uint8_t)(has_right ? 255 << (8 - overlay->shift) : 0);
    return strip;
}

static inline uint64_t load_rows(const uint8_t *rows) {
    uint64_t word;
    memcpy(&word, rows, 8);
    return word;
}

/* The pixels that both have, in the 8 rows from `row` on. Rows past the last are left out. */
static inline uint64_t common_rows(const Overlay *overlay, const OverlaidStrip *strip, int row) {
    uint64_t other = ((load_rows(strip->left + row) >> overlay->shift) & (strip->keep_left * EACH_BYTE)) |
                     ((load_rows(strip->right + row) << (8 - overlay->shift)) & (strip->keep_right * EACH_BYTE));
    int spare = row + 8 - overlay->rows;
    return (load_rows(strip->own + row) & other) << (spare > 0 ? 8 * spare : 0);
}

static inline int overlay_overlaps_portable(const Overlay *overlay) {
    for (int index = 0; index < overlay->strips; index++) {
        OverlaidStrip strip = overlaid_strip(overlay, index);
        for (int row = 0; row < overlay->rows; row += 8) {
            if (common_rows(overlay, &strip, row)) return 1;
        }
    }
    return 0;
}

#ifdef ABUT_X86
/* The same for 32 rows, but the caller must leave out those past the last. */
AVX2_INLINE __m256i common_rows_avx2(const Overlay *overlay, const OverlaidStrip *strip, int row) {
    __m256i left = _mm256_loadu_si256((const __m256i *)(strip->left + row));
    __m256i right = _mm256_loadu_si256((const __m256i *)(strip->right + row));
    left = _mm256_srl_epi64(left, _mm_cvtsi32_si128(overlay->shift));
    right = _mm256_sll_epi64(right, _mm_cvtsi32_si128(8 - overlay->shift));
    left = _mm256_and_si256(left, _mm256_set1_epi8((char)strip->keep_left));
    right = _mm256_and_si256(right, _mm256_set1_epi8((char)strip->keep_right));
    return _mm256_and_si256(_mm256_or_si256(left, right), _mm256_loadu_si256((const __m256i *)(strip->own + row)));
}

ABUT_AVX2 static inline int overlay_overlaps_avx2(const Overlay *overlay) {
    for (int index = 0; index < overlay->strips; index++) {
        OverlaidStrip strip = overlaid_strip(overlay, index);
        for (int row = 0; row < overlay->rows; row += 32) {
            __m256i common = common_rows_avx2(overlay, &strip, row);
            uint32_t met = ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(common, _mm256_setzero_si256()));
            if (met && row + lowest_bit(met) < overlay->rows) return 1;
        }
    }
    return 0;
}
#endif

#define overlay_overlaps(overlay) VECTOR_OR_PORTABLE(overlay_overlaps, (overlay))

#endif
