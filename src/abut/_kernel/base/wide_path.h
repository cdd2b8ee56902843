/* ABUT_WIDE_LANES is defined where a long AVX2 function is safe to compile.
 * GCC for Windows aligns the stack to 16 bytes only, yet spills wide vectors as if to 32, so it keeps to SSE2. */
#ifndef ABUT_WIDE_PATH_H
#define ABUT_WIDE_PATH_H

#include "abut/_kernel/base/simd.h"

#if defined(ABUT_X86) && !(defined(_WIN32) && defined(__GNUC__) && !defined(__clang__))
#define ABUT_WIDE_LANES 1
#endif

#endif
