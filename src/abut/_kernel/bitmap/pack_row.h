/* Alpha to bits: bit i of `bits` is values[i * stride] > threshold.
 * `ahead` is the distance in bytes to values that will be wanted soon. */
#ifndef ABUT_PACK_ROW_H
#define ABUT_PACK_ROW_H

#include "abut/_kernel/base/simd.h"

static inline void pack_row_portable(const uint8_t *values, ptrdiff_t stride, int count, int threshold,
                                     ptrdiff_t ahead, uint8_t *bits) {
    (void)ahead;
    for (int start = 0; start < count; start += 8) {
        int byte = 0, width = count - start < 8 ? count - start : 8;
        for (int i = 0; i < width; i++) byte |= (values[(start + i) * stride] > threshold) << i;
        bits[start >> 3] = (uint8_t)byte;
    }
}

#ifdef ABUT_X86
AVX2_INLINE void store_solid(__m256i values, int threshold, uint8_t *bits) {
    __m256i excess = _mm256_subs_epu8(values, _mm256_set1_epi8((char)threshold));
    uint32_t solid = ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(excess, _mm256_setzero_si256()));
    memcpy(bits, &solid, 4);
}

AVX2_INLINE __m256i low_bytes(const uint8_t *values) {
    return _mm256_and_si256(_mm256_loadu_si256((const __m256i *)values), _mm256_set1_epi32(255));
}

ABUT_AVX2 static inline void pack_row_avx2(const uint8_t *values, ptrdiff_t stride, int count, int threshold,
                                           ptrdiff_t ahead, uint8_t *bits) {
    int done = 0;
    if (stride == 1) {
        for (; done + 32 <= count; done += 32)
            store_solid(_mm256_loadu_si256((const __m256i *)(values + done)), threshold, bits + (done >> 3));
    } else if (stride == 4) {
        /* The last load of a group starts three bytes early, so that none passes the group's last value. */
        for (; done + 32 <= count; done += 32) {
            const uint8_t *group = values + 4 * done;
            prefetch((const void *)((uintptr_t)group + (uintptr_t)ahead));
            __m256i last = _mm256_srli_epi32(_mm256_loadu_si256((const __m256i *)(group + 93)), 24);
            __m256i packed = _mm256_packus_epi16(_mm256_packus_epi32(low_bytes(group), low_bytes(group + 32)),
                                                 _mm256_packus_epi32(low_bytes(group + 64), last));
            packed = _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            store_solid(packed, threshold, bits + (done >> 3));
        }
    }
    if (done < count) pack_row_portable(values + done * stride, stride, count - done, threshold, 0, bits + (done >> 3));
}
#endif

#define pack_row(...) VECTOR_OR_PORTABLE(pack_row, (__VA_ARGS__))

#endif
