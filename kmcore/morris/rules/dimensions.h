/* Compile-time sizes. A wide build holds either board in 128-bit bitboards. A narrow one holds only
   the classic board, in 32 bits, and searches it several times faster. */
#ifndef KMCORE_MORRIS_DIMENSIONS_H
#define KMCORE_MORRIS_DIMENSIONS_H

#include <stdint.h>

#ifdef KM_NARROW
typedef uint32_t km_bitboard, km_vector;
#define km_high_half(bitboard) ((uint64_t)0)
#define KM_EITHER(narrow, wide) (narrow)
#else
typedef unsigned __int128 km_bitboard;
typedef uint64_t km_vector __attribute__((vector_size(16), may_alias));
#define km_high_half(bitboard) ((uint64_t)((bitboard) >> 64))
#define KM_EITHER(narrow, wide) (wide)
#endif

/* The .pxd files that declare these explain them. */
enum {
    KM_WIDE = KM_EITHER(0, 1),
    KM_NODES = KM_EITHER(24, 116),
    KM_AXES = KM_EITHER(2, 3),
    KM_SLIDE_WORDS = KM_EITHER(1, 6),
    KM_FEATURES = KM_EITHER(16, 48),
    KM_TUPLES = KM_EITHER(48, 224),
    KM_MOTIFS = KM_EITHER(3, 8),
    /* A narrow evaluation costs less than a CPU cache miss in a larger table. */
    KM_EVAL_CACHE_SIZE = KM_EITHER(1 << 12, 1 << 16),

    KM_PARTNERS = 2 * KM_AXES,
    KM_NODE_VECTORS = (KM_NODES + 15) / 16,
    KM_PADDED_NODES = 16 * KM_NODE_VECTORS
};

#define km_as_vector(bitboard) ((km_vector*)(bitboard))

#endif
