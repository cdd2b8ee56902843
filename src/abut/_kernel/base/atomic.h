/* An int that threads share. What a thread wrote before it stored a value is seen by a thread that loads the value. */
#ifndef ABUT_ATOMIC_H
#define ABUT_ATOMIC_H

#if defined(__GNUC__) || defined(__clang__)

static inline int shared_load(int *place) { return __atomic_load_n(place, __ATOMIC_ACQUIRE); }

static inline void shared_store(int *place, int value) { __atomic_store_n(place, value, __ATOMIC_RELEASE); }

/* Stores `value` only if `expected` is there, and says whether it was. */
static inline int shared_replace(int *place, int expected, int value) {
    return __atomic_compare_exchange_n(place, &expected, value, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

#else
#include <intrin.h>

static inline int shared_load(int *place) {
#if defined(_M_ARM64) || defined(_M_ARM64EC)
    return (int)__ldar32((volatile unsigned __int32 *)place);
#else
    int value = *(volatile int *)place; /* x86 keeps loads in order, so only the compiler needs telling */
    _ReadWriteBarrier();
    return value;
#endif
}

static inline void shared_store(int *place, int value) { _InterlockedExchange((volatile long *)place, value); }

static inline int shared_replace(int *place, int expected, int value) {
    return _InterlockedCompareExchange((volatile long *)place, value, expected) == expected;
}

#endif
#endif
