/* Bit counting that is portable and still uses the CPU's own instruction. */
#ifndef KMCORE_BITS_H
#define KMCORE_BITS_H

#include <stdint.h>

static inline int km_popcount(uint64_t bits) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* Baseline x86-64 has no POPCNT, so the compiler would call a slow library routine.
       Asking the CPU costs one branch, which always goes the same way. */
    if (__builtin_expect(__builtin_cpu_supports("popcnt"), 1)) {
        __asm__("popcnt %0, %0" : "+r"(bits) : : "cc");
        return (int)bits;
    }
#endif
    return __builtin_popcountll(bits);
}

#endif
