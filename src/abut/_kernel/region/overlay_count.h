/* The number of pixels that the strips of an `Overlay` share. overlay.h describes the layout. */
#ifndef ABUT_OVERLAY_COUNT_H
#define ABUT_OVERLAY_COUNT_H

#include "abut/_kernel/bitmap/overlay.h"

static inline int64_t overlay_count_portable(const Overlay *overlay) {
    int64_t count = 0;
    for (int index = 0; index < overlay->strips; index++) {
        OverlaidStrip strip = overlaid_strip(overlay, index);
        for (int row = 0; row < overlay->rows; row += 8) {
            count += count_bits(common_rows(overlay, &strip, row));
        }
    }
    return count;
}

#ifdef ABUT_X86
/* Each half byte looks up its count in a table (Mula's method), and the bytes are summed into four lanes. */
ABUT_AVX2 static inline int64_t overlay_count_avx2(const Overlay *overlay) {
    const __m256i table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i places = _mm256_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                            22, 23, 24, 25, 26, 27, 28, 29, 30, 31);
    const __m256i last_rows = _mm256_cmpgt_epi8(_mm256_set1_epi8((char)(((overlay->rows - 1) & 31) + 1)), places);
    const __m256i low_half = _mm256_set1_epi8(15);
    __m256i sums = _mm256_setzero_si256();
    for (int index = 0; index < overlay->strips; index++) {
        OverlaidStrip strip = overlaid_strip(overlay, index);
        for (int row = 0; row < overlay->rows; row += 32) {
            __m256i common = common_rows_avx2(overlay, &strip, row);
            if (row + 32 >= overlay->rows) common = _mm256_and_si256(common, last_rows);
            __m256i low = _mm256_shuffle_epi8(table, _mm256_and_si256(common, low_half));
            __m256i high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16(common, 4), low_half));
            sums = _mm256_add_epi64(sums, _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()));
        }
    }
    __m128i halves = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    return _mm_cvtsi128_si64(halves) + _mm_extract_epi64(halves, 1);
}
#endif

#define overlay_count(overlay) VECTOR_OR_PORTABLE(overlay_count, (overlay))

#endif
