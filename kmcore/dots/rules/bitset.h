/* The width of a bitboard. A wide build holds any board in 128 bits. A narrow one holds up to 60
   edges in a machine word, and searches about twice as fast. */
#ifndef KMCORE_DOTS_BITSET_H
#define KMCORE_DOTS_BITSET_H

#include "bits.h"

/* Python's allocators promise no more alignment than this on every platform. */
typedef unsigned __int128 km_wide __attribute__((aligned(8)));

#ifdef KM_NARROW
typedef uint64_t km_bitset;
enum { KM_MAX_EDGES = 60 };
#define km_count km_popcount
#define km_lowest __builtin_ctzll
#define KM_GOLDEN_RATIO 0x9E3779B97F4A7C15ULL
#else
typedef km_wide km_bitset;
enum { KM_MAX_EDGES = 112 };

static inline int km_count(km_bitset bits) {
    return km_popcount((uint64_t)bits) + km_popcount((uint64_t)(bits >> 64));
}

static inline int km_lowest(km_bitset bits) {
    return (uint64_t)bits ? __builtin_ctzll((uint64_t)bits)
                          : 64 + __builtin_ctzll((uint64_t)(bits >> 64));
}

#define KM_GOLDEN_RATIO ((km_bitset)0x9E3779B97F4A7C15ULL << 64 | 0xF39CC0605CEDC835ULL)
#endif

#endif
