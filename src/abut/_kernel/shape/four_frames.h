/* Four posed shapes at once, each seen as its frame: the turned rectangle that its local box makes, with its radius.
 * This is for AVX2 alone. On any other path a caller takes its shapes one by one. */
#ifndef ABUT_FOUR_FRAMES_H
#define ABUT_FOUR_FRAMES_H

#include "abut/_kernel/base/wide_path.h"

#ifdef ABUT_WIDE_LANES

/* Where the fields of posed_shape.pxd are, in bytes. Each is read together with the eight bytes after it. */
enum { SHAPE_POSITION = 8, SHAPE_ROTATION = 24, SHAPE_SCALE = 40, SHAPE_ORIGIN = 56 };
enum { GEOMETRY_TYPE_AND_LOW_X = 0, GEOMETRY_LOW_Y_AND_HIGH_X = 16, GEOMETRY_HIGH_Y_AND_RADIUS = 32 };

typedef __m256d Four;

typedef struct {
    Four x, y;
} FourVecs;

typedef struct {
    FourVecs position, rotation;
    FourVecs offset; /* from the position to the centre, in world axes */
    FourVecs half;
    Four radius;
    Four span;     /* a bound on the lengths that went into the others, and so on their rounding */
    Four is_plain; /* all ones for a disc or a box, which is its own frame */
    int masks;     /* a bit for each shape that is one */
} FourFrames;

AVX2_INLINE Four four_of(double value) { return _mm256_set1_pd(value); }
AVX2_INLINE Four four_plus(Four a, Four b) { return _mm256_add_pd(a, b); }
AVX2_INLINE Four four_minus(Four a, Four b) { return _mm256_sub_pd(a, b); }
AVX2_INLINE Four four_times(Four a, Four b) { return _mm256_mul_pd(a, b); }
AVX2_INLINE Four four_max(Four a, Four b) { return _mm256_max_pd(a, b); }
AVX2_INLINE Four four_abs(Four a) { return _mm256_andnot_pd(four_of(-0.0), a); }
AVX2_INLINE Four four_halved(Four a) { return four_times(a, four_of(0.5)); }
AVX2_INLINE Four four_dot(FourVecs a, FourVecs b) { return four_plus(four_times(a.x, b.x), four_times(a.y, b.y)); }
AVX2_INLINE Four four_cross(FourVecs a, FourVecs b) { return four_minus(four_times(a.x, b.y), four_times(a.y, b.x)); }
AVX2_INLINE Four four_widest(FourVecs a) { return four_max(four_abs(a.x), four_abs(a.y)); }

AVX2_INLINE FourVecs four_vecs(Four x, Four y) {
    FourVecs vecs = {x, y};
    return vecs;
}

AVX2_INLINE FourVecs four_swapped(FourVecs a) { return four_vecs(a.y, a.x); }

/* Half the upright box round a turned rectangle. */
AVX2_INLINE FourVecs four_reaches(FourVecs half, FourVecs rotation) {
    FourVecs shares = four_vecs(four_abs(rotation.x), four_abs(rotation.y));
    return four_vecs(four_dot(shares, half), four_dot(four_swapped(shares), half));
}

AVX2_INLINE Four load_two_fields(const void *first, const void *second, int field) {
    __m128d low = _mm_loadu_pd((const double *)((const char *)first + field));
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(low), _mm_loadu_pd((const double *)((const char *)second + field)), 1);
}

AVX2_INLINE FourVecs load_four_fields(const void *const *records, int field) {
    Four even = load_two_fields(records[0], records[2], field), odd = load_two_fields(records[1], records[3], field);
    return four_vecs(_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd));
}

/* From an array of pointers to `PosedShape`s, or to bodies, which start with one. It follows `half_size`, `offset_to`
 * and `world_radius` step for step. */
AVX2_INLINE FourFrames load_four_frames(const void *pointers) {
    const void *shapes[4], *geometries[4];
    for (int index = 0; index < 4; index++) {
        memcpy(&shapes[index], (const char *)pointers + index * sizeof(void *), sizeof(void *));
        memcpy(&geometries[index], shapes[index], sizeof(void *));
    }
    FourVecs first = load_four_fields(geometries, GEOMETRY_TYPE_AND_LOW_X);
    FourVecs second = load_four_fields(geometries, GEOMETRY_LOW_Y_AND_HIGH_X);
    FourVecs third = load_four_fields(geometries, GEOMETRY_HIGH_Y_AND_RADIUS);
    FourVecs low = four_vecs(first.y, second.x), high = four_vecs(second.y, third.x);
    FourVecs scale = load_four_fields(shapes, SHAPE_SCALE), origin = load_four_fields(shapes, SHAPE_ORIGIN);
    FourVecs center = four_vecs(four_times(four_minus(four_halved(four_plus(low.x, high.x)), origin.x), scale.x),
                                four_times(four_minus(four_halved(four_plus(low.y, high.y)), origin.y), scale.y));
    FourFrames frames;
    frames.position = load_four_fields(shapes, SHAPE_POSITION);
    frames.rotation = load_four_fields(shapes, SHAPE_ROTATION);
    frames.offset = four_vecs(four_cross(frames.rotation, four_swapped(center)), four_dot(four_swapped(frames.rotation), center));
    frames.half = four_vecs(four_abs(four_times(four_halved(four_minus(high.x, low.x)), scale.x)),
                            four_abs(four_times(four_halved(four_minus(high.y, low.y)), scale.y)));
    frames.radius = four_times(third.y, four_abs(scale.x));
    frames.span = four_max(four_max(four_widest(center), four_times(four_widest(origin), four_widest(scale))),
                           four_max(four_max(frames.half.x, frames.half.y), frames.radius));
    /* DISC is 0 and BOX is 1, so they alone have no higher bit in the 32 of the type. */
    __m256i higher_bits = _mm256_and_si256(_mm256_castpd_si256(first.x), _mm256_set1_epi64x(0xFFFFFFFE));
    frames.is_plain = _mm256_castsi256_pd(_mm256_cmpeq_epi64(higher_bits, _mm256_setzero_si256()));
    /* PIXELS is 4, the only type with that bit. */
    frames.masks = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_slli_epi64(higher_bits, 61)));
    return frames;
}

#endif
#endif
