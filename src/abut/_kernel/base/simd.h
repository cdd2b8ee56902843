/* What Cython cannot say: bit counting and vector instructions.
 * Every vector routine has a portable twin that gives the same answer; ABUT_PORTABLE=1 selects the twins. */
#ifndef ABUT_SIMD_H
#define ABUT_SIMD_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "abut reads the rows of a pixel block as one little-endian word"
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ABUT_X86 1
#include <immintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define ABUT_NEON 1
#include <arm_neon.h>
#endif
#ifdef _MSC_VER
#include <intrin.h>
#endif
#if defined(__GNUC__) || defined(__clang__)
#define ABUT_AVX2 __attribute__((target("avx2")))
#else
#define ABUT_AVX2
#endif

#define EACH_BYTE 0x0101010101010101ULL

/* Bit counting. `bits` is not zero for the first two. */

static inline int lowest_bit(uint64_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_ctzll(bits);
#else
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
#endif
}

static inline int highest_bit(uint64_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    return 63 - __builtin_clzll(bits);
#else
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
#endif
}

static inline int count_bits(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * EACH_BYTE) >> 56);
}

/* Asks for the two cache lines from an address on. */
static inline void prefetch(const void *address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
    __builtin_prefetch((const char *)address + 64);
#else
    (void)address;
#endif
}

/* Choosing a path. The loader runs choose_vector_path() for each module that includes this header.
 * The baseline is what every processor of its family has: SSE2 on x86-64, and NEON on Arm64.
 * ABUT_PORTABLE=baseline stops there, so that one machine can test all its paths. */

enum { PORTABLE_PATH, BASELINE_PATH, AVX2_PATH };
static int vector_path = BASELINE_PATH;

#ifdef ABUT_X86
static inline int processor_has_avx2(void) {
#ifdef _MSC_VER
    int registers[4];
    __cpuid(registers, 1);
    if (!(registers[2] & (1 << 27)) || (_xgetbv(0) & 6) != 6) return 0; /* the system saves the wide registers */
    __cpuidex(registers, 7, 0);
    return (registers[1] >> 5) & 1;
#else
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") != 0;
#endif
}
#define VECTOR_OR_PORTABLE(name, arguments) (vector_path == AVX2_PATH ? name##_avx2 arguments : name##_portable arguments)
#else
static inline int processor_has_avx2(void) { return 0; }
#define VECTOR_OR_PORTABLE(name, arguments) (name##_portable arguments)
#endif

#if defined(__GNUC__) || defined(__clang__)
__attribute__((constructor))
#endif
static void choose_vector_path(void) {
    const char *setting = getenv("ABUT_PORTABLE");
    if (setting && strcmp(setting, "1") == 0) vector_path = PORTABLE_PATH;
    else if (processor_has_avx2() && !(setting && strcmp(setting, "baseline") == 0)) vector_path = AVX2_PATH;
}

#if defined(_MSC_VER) && !defined(__clang__)
/* The C runtime calls each pointer in this section on loading. The directive keeps the linker from dropping it. */
#pragma section(".CRT$XCU", read)
__declspec(allocate(".CRT$XCU")) void (*abut_choose_on_load)(void) = choose_vector_path;
#pragma comment(linker, "/include:abut_choose_on_load")
#endif

/* Eight boxes at once. */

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
