/* Sine and cosine with no branch, so that the compiler can run a loop over them in vectors of any width.
 * Each operation is exactly rounded and none is fused, so every width gives the same bits. */
#ifndef ABUT_SINE_H
#define ABUT_SINE_H

#include "abut/_kernel/base/wide_path.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

typedef struct {
    double cosine, sine;
} CosineAndSine;

/* Taylor's series, good to the last bit or two within an eighth of a turn. */
static inline double polynomial_sine(double radians) {
    double square = radians * radians, fourth = square * square;
    double low = (-1.0 / 6 + square * (1.0 / 120)) + fourth * (-1.0 / 5040 + square * (1.0 / 362880));
    double high = (-1.0 / 39916800 + square * (1.0 / 6227020800.0)) + fourth * (-1.0 / 1307674368000.0);
    return radians + radians * square * (low + fourth * fourth * high);
}

static inline double polynomial_cosine(double radians) {
    double square = radians * radians, fourth = square * square;
    double low = (-1.0 / 2 + square * (1.0 / 24)) + fourth * (-1.0 / 720 + square * (1.0 / 40320));
    double high = (-1.0 / 3628800 + square * (1.0 / 479001600)) +
                  fourth * (-1.0 / 87178291200.0 + square * (1.0 / 20922789888000.0));
    return 1.0 + square * (low + fourth * fourth * high);
}

/* For an angle within 1e9. Quarter turns come off in degrees, where that is exact. */
static inline CosineAndSine moderate_rotation(double degrees) {
    /* The bias is whole turns: it makes the quotient positive, so that the cast rounds down. */
    int biased = (int)(degrees * (1.0 / 90) + 16777216.5);
    double rest = (degrees - 90.0 * (biased - 16777216)) * RADIANS_PER_DEGREE;
    double sine = polynomial_sine(rest), cosine = polynomial_cosine(rest);
    /* Turning by the quarters as a product avoids a branch that random angles would mispredict. */
    double sign = 1.0 - (biased & 2);
    double quarter_sine = sign * (biased & 1), quarter_cosine = sign - quarter_sine;
    CosineAndSine rotation = {quarter_cosine * cosine - quarter_sine * sine, quarter_sine * cosine + quarter_cosine * sine};
    return rotation;
}

/* Writes two numbers for each angle. */
static inline void moderate_rotations_narrow(double *angles, double *rotations, int count) {
    for (ptrdiff_t index = 0; index < count; index++) {
        CosineAndSine rotation = moderate_rotation(angles[index]);
        rotations[2 * index] = rotation.cosine;
        rotations[2 * index + 1] = rotation.sine;
    }
}

#ifdef ABUT_WIDE_LANES
/* The same loop, which the compiler inlines here and widens. */
ABUT_AVX2 static inline void moderate_rotations_avx2(double *angles, double *rotations, int count) {
    moderate_rotations_narrow(angles, rotations, count);
}
#define moderate_rotations (vector_path == AVX2_PATH ? moderate_rotations_avx2 : moderate_rotations_narrow)
#else
#define moderate_rotations moderate_rotations_narrow
#endif

#endif
