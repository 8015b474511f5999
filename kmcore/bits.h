/* Run-time CPU feature detection, so that one build runs on any CPU of its architecture. */
#ifndef KMCORE_BITS_H
#define KMCORE_BITS_H

#include <stdint.h>

static inline int km_popcount(uint64_t bits) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* Baseline x86-64 has no POPCNT, so the compiler would call a slow library routine.
       The feature test costs one branch, which is always predicted. */
    if (__builtin_expect(__builtin_cpu_supports("popcnt"), 1)) {
        __asm__("popcnt %0, %0" : "+r"(bits) : : "cc");
        return (int)bits;
    }
#endif
    return __builtin_popcountll(bits);
}

/* Whether this CPU runs the modules that setup.py compiles with TUNED_FLAGS. */
static inline int km_has_tuned_instructions(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi")
        && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx2");
#else
    return 1;
#endif
}

#endif
