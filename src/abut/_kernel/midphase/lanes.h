/* The arithmetic of the cover's traversal, for the eight children of a node at once.
 *
 * lane_kernels.h holds it, in terms of a few operations on vectors of floats. This file defines those for each path,
 * and includes that one for each. All are exactly rounded and none is fused, so every path gives the same bits. */
#ifndef ABUT_LANES_H
#define ABUT_LANES_H

#include <math.h>

#include "abut/_kernel/base/wide_path.h"

#define ABUT_LANES 8
#define ABUT_AXES 5
#define ABUT_NEVER HUGE_VALF /* the score of a pair that is not to be visited */

/* The axes of a traversal, one to a lane. Those past ABUT_AXES are zero. */
typedef struct {
    float x[ABUT_LANES], y[ABUT_LANES], length[ABUT_LANES];
} LaneAxes;

/* A shape's own coordinates in the world. */
typedef struct {
    float across_x, across_y, down_x, down_y; /* a step along each of its axes */
    float zero_x, zero_y;
    float margin; /* added all round it, for rounding */
} LaneFrame;

/* How a shape's own coordinates fall on each axis. */
typedef struct {
    float step_x[ABUT_LANES], step_y[ABUT_LANES];
    float low_zero[ABUT_LANES], high_zero[ABUT_LANES]; /* where (0, 0) falls, less and plus the margin */
    /* The step as a mix of two of the directions in which inner nodes know their reach. */
    float first_weight[ABUT_LANES], second_weight[ABUT_LANES];
    uint32_t first[ABUT_LANES], second[ABUT_LANES]; /* where those reaches start */
} LaneProjector;

/* For each axis in turn, the stretch of it that each child covers. */
typedef struct {
    float low[ABUT_AXES * ABUT_LANES], high[ABUT_AXES * ABUT_LANES];
} LaneSpans;

/* What is added to the ends of the spans on each axis, for a shape that has moved since it was projected. */
typedef struct {
    float low[ABUT_LANES], back[ABUT_LANES]; /* the second is negated */
} SpanShift;

/* Some of the children of a node. */
typedef struct {
    const LaneSpans *spans;
    unsigned chosen; /* a bit for each */
} ChosenLanes;

typedef struct {
    float values[ABUT_LANES * ABUT_LANES];
    int likeliest; /* if they are by overlap, the place of the least but for its last bits */
} PairScores;

/* A mask's inner discs, and where its pose puts them. */
typedef struct {
    const int16_t *discs; /* all the x, then all the y, then all the radii */
    float cosine, sine, scale_x, scale_y;
} PosedDiscs;

/* What a pair is scored by. One shape's spans are mirrored, so the sum of two spans is the stretch of shifts at which
 * they meet. The axes come as two perpendicular pairs, and then a fifth. */
enum {
    BY_OVERLAP,  /* the widest gap on the first four axes */
    ANY_OVERLAP, /* the same, where the best pair is not wanted first */
    BY_GAP,      /* a bound on the signed distance */
    BY_TRAVEL    /* when the spans first meet on all axes, each of which is scaled to count distance travelled */
};

/* From a direction of the first quarter of the 16 to its mirror image, with no branch. */
static inline int mirrored_direction(int direction, int is_leftward, int is_upward) {
    direction = ((direction ^ -is_leftward) + is_leftward) + 8 * is_leftward;
    return ((direction ^ -is_upward) + is_upward) & 15;
}

/* A score's last six bits can give way to its place, so that finding the least score finds the place too. They count
 * down, so the first wins a tie of negative scores. */
#define TAG_BITS 63u
static const uint32_t row_tags[ABUT_LANES] = {56, 48, 40, 32, 24, 16, 8, 0};
static const uint32_t column_tags[ABUT_LANES] = {7, 6, 5, 4, 3, 2, 1, 0};

static inline uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, 4);
    return bits;
}

static inline float bits_float(uint32_t bits) {
    float value;
    memcpy(&value, &bits, 4);
    return value;
}

/* Inlined, the paths that are not taken would crowd the registers of the one that is. */
#if defined(__GNUC__) || defined(__clang__)
#define OUT_OF_LINE __attribute__((noinline, unused))
#else
#define OUT_OF_LINE __declspec(noinline) inline
#endif

#define KERNEL(name) name##_portable
#define KERNEL_TARGET OUT_OF_LINE
#define VECTOR float
#define WIDTH 1
#define LOAD(floats) (*(floats))
#define LOAD_BYTES(bytes) ((float)*(bytes))
#define LOAD_SHORTS(shorts) ((float)*(shorts))
#define STORE(floats, a) (*(floats) = (a))
#define SPLAT(value) (value)
#define ADD(a, b) ((a) + (b))
#define SUB(a, b) ((a) - (b))
#define MUL(a, b) ((a) * (b))
#define LEAST(a, b) lesser_float(a, b)
#define MOST(a, b) greater_float(a, b)
#define ROOT(a) sqrtf(a)
#define AT_MOST(a, b) ((unsigned)((a) <= (b)))    /* a bit for each lane */
/* The lanes have the bits from `first` on, and those whose bits are clear become ABUT_NEVER. */
#define KEEP(bits, first, a) ((bits) >> (first)&1 ? (a) : ABUT_NEVER)
#define LEAST_LANE(a) (a)
#define AND_BITS(a, bits) bits_float(float_bits(a) & (bits))
#define OR_BITS(a, bits) bits_float(float_bits(a) | (bits))
#define OR_LANE_BITS(a, each) OR_BITS(a, *(each))
static inline float lesser_float(float a, float b) { return a < b ? a : b; }
static inline float greater_float(float a, float b) { return a > b ? a : b; }
#include "abut/_kernel/midphase/lane_kernels.h"

#ifdef ABUT_X86

static inline __m128 load_bytes_sse2(const uint8_t *bytes) {
    int four;
    memcpy(&four, bytes, 4);
    __m128i zero = _mm_setzero_si128();
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(four), zero), zero));
}

static inline __m128 load_shorts_sse2(const int16_t *shorts) {
    __m128i four = _mm_loadl_epi64((const __m128i *)shorts);
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(four, four), 16));
}

static inline __m128 keep_sse2(uint32_t bits, int first, __m128 a) {
    __m128i own_bits = _mm_and_si128(_mm_set1_epi32((int)bits), _mm_slli_epi32(_mm_setr_epi32(1, 2, 4, 8), first));
    __m128 dropped = _mm_castsi128_ps(_mm_cmpeq_epi32(own_bits, _mm_setzero_si128()));
    return _mm_or_ps(_mm_andnot_ps(dropped, a), _mm_and_ps(dropped, _mm_set1_ps(ABUT_NEVER)));
}

static inline float least_lane_sse2(__m128 a) {
    a = _mm_min_ps(a, _mm_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_cvtss_f32(_mm_min_ps(a, _mm_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1))));
}

#define KERNEL(name) name##_baseline
#define KERNEL_TARGET OUT_OF_LINE
#define VECTOR __m128
#define WIDTH 4
#define LOAD _mm_loadu_ps
#define LOAD_BYTES load_bytes_sse2
#define LOAD_SHORTS load_shorts_sse2
#define STORE _mm_storeu_ps
#define SPLAT _mm_set1_ps
#define ADD _mm_add_ps
#define SUB _mm_sub_ps
#define MUL _mm_mul_ps
#define LEAST _mm_min_ps
#define MOST _mm_max_ps
#define ROOT _mm_sqrt_ps
#define AT_MOST(a, b) ((unsigned)_mm_movemask_ps(_mm_cmple_ps(a, b)))
#define KEEP keep_sse2
#define LEAST_LANE least_lane_sse2
#define AND_BITS(a, bits) _mm_and_ps(a, _mm_castsi128_ps(_mm_set1_epi32((int)(bits))))
#define OR_BITS(a, bits) _mm_or_ps(a, _mm_castsi128_ps(_mm_set1_epi32((int)(bits))))
#define OR_LANE_BITS(a, each) _mm_or_ps(a, _mm_castsi128_ps(_mm_loadu_si128((const __m128i *)(each))))
#include "abut/_kernel/midphase/lane_kernels.h"

#ifdef ABUT_WIDE_LANES

AVX2_INLINE __m256 keep_avx2(uint32_t bits, int first, __m256 a) {
    __m256i to_sign = _mm256_sub_epi32(_mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24), _mm256_set1_epi32(first));
    __m256i in_sign = _mm256_sllv_epi32(_mm256_set1_epi32((int)bits), to_sign);
    return _mm256_blendv_ps(_mm256_set1_ps(ABUT_NEVER), a, _mm256_castsi256_ps(in_sign));
}

#define KERNEL(name) name##_avx2
#define KERNEL_TARGET ABUT_AVX2 inline
#define VECTOR __m256
#define WIDTH 8
#define LOAD _mm256_loadu_ps
#define LOAD_BYTES(bytes) _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(bytes))))
#define LOAD_SHORTS(shorts) _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)(shorts))))
#define STORE _mm256_storeu_ps
#define SPLAT _mm256_set1_ps
#define ADD _mm256_add_ps
#define SUB _mm256_sub_ps
#define MUL _mm256_mul_ps
#define LEAST _mm256_min_ps
#define MOST _mm256_max_ps
#define ROOT _mm256_sqrt_ps
#define AT_MOST(a, b) ((unsigned)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ)))
#define KEEP keep_avx2
#define LEAST_LANE(a) least_lane_sse2(_mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1)))
#define AND_BITS(a, bits) _mm256_and_ps(a, _mm256_castsi256_ps(_mm256_set1_epi32((int)(bits))))
#define OR_BITS(a, bits) _mm256_or_ps(a, _mm256_castsi256_ps(_mm256_set1_epi32((int)(bits))))
#define OR_LANE_BITS(a, each) _mm256_or_ps(a, _mm256_castsi256_ps(_mm256_loadu_si256((const __m256i *)(each))))
#include "abut/_kernel/midphase/lane_kernels.h"
#endif

#elif defined(ABUT_NEON)

static inline uint32x4_t lane_bits_neon(void) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vld1q_u32(bits);
}

static inline float32x4_t load_bytes_neon(const uint8_t *bytes) {
    uint32_t four;
    memcpy(&four, bytes, 4);
    return vcvtq_f32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vreinterpret_u8_u32(vdup_n_u32(four))))));
}

#define KERNEL(name) name##_baseline
#define KERNEL_TARGET OUT_OF_LINE
#define VECTOR float32x4_t
#define WIDTH 4
#define LOAD(floats) vld1q_f32(floats)
#define LOAD_BYTES load_bytes_neon
#define LOAD_SHORTS(shorts) vcvtq_f32_s32(vmovl_s16(vld1_s16(shorts)))
#define STORE(floats, a) vst1q_f32(floats, a)
#define SPLAT(value) vdupq_n_f32(value)
#define ADD(a, b) vaddq_f32(a, b)
#define SUB(a, b) vsubq_f32(a, b)
#define MUL(a, b) vmulq_f32(a, b)
#define LEAST(a, b) vminq_f32(a, b)
#define MOST(a, b) vmaxq_f32(a, b)
#define ROOT(a) vsqrtq_f32(a)
#define AT_MOST(a, b) vaddvq_u32(vandq_u32(vcleq_f32(a, b), lane_bits_neon()))
#define KEEP(bits, first, a) \
    vbslq_f32(vtstq_u32(vdupq_n_u32((bits) >> (first)), lane_bits_neon()), a, vdupq_n_f32(ABUT_NEVER))
#define LEAST_LANE(a) vminvq_f32(a)
#define AND_BITS(a, bits) vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a), vdupq_n_u32(bits)))
#define OR_BITS(a, bits) vreinterpretq_f32_u32(vorrq_u32(vreinterpretq_u32_f32(a), vdupq_n_u32(bits)))
#define OR_LANE_BITS(a, each) vreinterpretq_f32_u32(vorrq_u32(vreinterpretq_u32_f32(a), vld1q_u32(each)))
#include "abut/_kernel/midphase/lane_kernels.h"

#endif

#if defined(ABUT_X86) || defined(ABUT_NEON)
#define ON_NARROW_PATH(name, arguments) \
    (vector_path != PORTABLE_PATH ? name##_baseline arguments : name##_portable arguments)
#else
#define ON_NARROW_PATH(name, arguments) (name##_portable arguments)
#endif
#ifdef ABUT_WIDE_LANES
#define ON_BEST_PATH(name, arguments) (vector_path == AVX2_PATH ? name##_avx2 arguments : ON_NARROW_PATH(name, arguments))
#else
#define ON_BEST_PATH ON_NARROW_PATH
#endif

#define aim_projector(...) ON_BEST_PATH(aim_projector, (__VA_ARGS__))
#define project_rects(...) ON_BEST_PATH(project_rects, (__VA_ARGS__))
#define project_tile_reach(...) ON_BEST_PATH(project_tile_reach, (__VA_ARGS__))
#define project_group_reach(...) ON_BEST_PATH(project_group_reach, (__VA_ARGS__))
#define score_pairs(...) ON_BEST_PATH(score_pairs, (__VA_ARGS__))
#define raise_scores(...) ON_BEST_PATH(raise_scores, (__VA_ARGS__))
#define lanes_holding(...) ON_BEST_PATH(lanes_holding, (__VA_ARGS__))
#define discs_meet(...) ON_BEST_PATH(discs_meet, (__VA_ARGS__))
#define pairs_within(...) ON_BEST_PATH(pairs_within, (__VA_ARGS__))
#define best_pair(...) ON_BEST_PATH(best_pair, (__VA_ARGS__))

#endif
