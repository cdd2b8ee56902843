/* What Cython cannot say: counting bits, and choosing which vector instructions to use.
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

/* ABUT_AVX2 marks a function that a dispatcher calls once it has found AVX2. MSVC allows those instructions anywhere, so
 * it could inline the function and hoist some above the test. AVX2_INLINE marks a helper of such functions, and GCC
 * refuses a call to one from any other code. */
#if defined(__GNUC__) || defined(__clang__)
#define ABUT_AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE ABUT_AVX2 __attribute__((always_inline)) static inline
#else
#define ABUT_AVX2 __declspec(noinline)
#define AVX2_INLINE static __forceinline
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

/* Byte i is not zero if bit i is set, and then has just that bit. */
static inline uint64_t spread_bits(uint8_t bits) { return (bits * EACH_BYTE) & 0x8040201008040201ULL; }

/* Asks for the two cache lines from an address on. */
static inline void prefetch(const void *address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
    __builtin_prefetch((const char *)address + 64);
    __asm__ __volatile__(""); /* or GCC finds that a function which only prefetches has no effect, and drops its calls */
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

#endif
