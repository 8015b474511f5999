/* Work on rows of 32 bytes. Compilers do not reliably turn such short loops into vector code. */
#ifndef KMCORE_MORRIS_ROWS_H
#define KMCORE_MORRIS_ROWS_H

#include <stddef.h>
#include <stdint.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#define KM_INLINE static inline __attribute__((always_inline))
#define KM_UNROLLED _Pragma("GCC unroll 32")

enum { KM_ROW = 16 }; /* numbers of 16 bits, whose sums wrap round */
typedef uint16_t km_row __attribute__((vector_size(32), aligned(1), may_alias));
typedef uint16_t km_half_row __attribute__((vector_size(16), aligned(1), may_alias));

/* `size` is a multiple of 16 bytes. It is a constant too, so checking that costs nothing. */
KM_INLINE void km_copy(void* to, const void* from, size_t size) {
    if (size % 16) __builtin_trap();
    KM_UNROLLED
    for (size_t row = 0; row < size / 32; row++) ((km_row*)to)[row] = ((const km_row*)from)[row];
    if (size % 32) ((km_half_row*)to)[size / 16 - 1] = ((const km_half_row*)from)[size / 16 - 1];
}

KM_INLINE void km_flip(void* bits, const void* by, size_t size) {
    KM_UNROLLED
    for (size_t row = 0; row < size / 32; row++) ((km_row*)bits)[row] ^= ((const km_row*)by)[row];
    if (size % 32) ((km_half_row*)bits)[size / 16 - 1] ^= ((const km_half_row*)by)[size / 16 - 1];
}

KM_INLINE void km_add_multiple(int16_t* sums, const int16_t* terms, uint16_t times, int rows) {
    KM_UNROLLED
    for (int row = 0; row < rows; row++) {
        ((km_row*)sums)[row] += ((const km_row*)terms)[row] * times;
    }
}

#ifdef __AVX2__

typedef __m256i km_sum;
#define km_load(row) _mm256_loadu_si256((const __m256i*)(row))
#define km_fold(operation, lanes) ({ \
    __m128i half = operation(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1)); \
    half = operation(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2))); \
    _mm_cvtsi128_si32(operation(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1)))); })

KM_INLINE km_sum km_no_sum(void) { return _mm256_setzero_si256(); }
KM_INLINE int32_t km_total(km_sum sum) { return km_fold(_mm_add_epi32, sum); }

KM_INLINE km_sum km_add_capped(km_sum sum, const int16_t* row, int16_t cap, const int16_t* by) {
    __m256i capped = km_load(row);
    if (cap < INT16_MAX) capped = _mm256_min_epi16(capped, _mm256_set1_epi16(cap));
    return _mm256_add_epi32(sum, _mm256_madd_epi16(capped, km_load(by)));
}

KM_INLINE uint32_t km_least_distance(uint32_t top, const uint32_t* sixteen) {
    __m256i tops = _mm256_set1_epi32(top);
    __m256i distances = _mm256_min_epu32(
        _mm256_sub_epi32(tops, km_load(sixteen)), _mm256_sub_epi32(tops, km_load(sixteen + 8)));
    return km_fold(_mm_min_epu32, distances);
}

#else

typedef uint32_t km_sum;

KM_INLINE km_sum km_no_sum(void) { return 0; }
KM_INLINE int32_t km_total(km_sum sum) { return (int32_t)sum; }

KM_INLINE km_sum km_add_capped(km_sum sum, const int16_t* row, int16_t cap, const int16_t* by) {
    for (int lane = 0; lane < KM_ROW; lane++) {
        int16_t capped = row[lane] < cap ? row[lane] : cap;
        sum += capped * by[lane];
    }
    return sum;
}

KM_INLINE uint32_t km_least_distance(uint32_t top, const uint32_t* sixteen) {
    uint32_t least = UINT32_MAX;
    for (int lane = 0; lane < 16; lane++) {
        uint32_t distance = top - sixteen[lane];
        least = distance < least ? distance : least;
    }
    return least;
}

#endif
#endif
