/* SIMD on 256-bit vectors. Compilers do not reliably auto-vectorise loops as short as these. */
#ifndef KMCORE_MORRIS_SIMD_H
#define KMCORE_MORRIS_SIMD_H

#include <stddef.h>
#include <stdint.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#define KM_INLINE static inline __attribute__((always_inline))
#define KM_UNROLLED _Pragma("GCC unroll 32")

enum { KM_LANES = 16 }; /* of 16 bits, with wrapping arithmetic */
typedef uint16_t km_v256 __attribute__((vector_size(32), aligned(1), may_alias));
typedef uint16_t km_v128 __attribute__((vector_size(16), aligned(1), may_alias));

/* `size` is a multiple of 16 bytes. It is a constant too, so checking that costs nothing. */
KM_INLINE void km_copy(void* to, const void* from, size_t size) {
    if (size % 16) __builtin_trap();
    KM_UNROLLED
    for (size_t i = 0; i < size / 32; i++) ((km_v256*)to)[i] = ((const km_v256*)from)[i];
    if (size % 32) ((km_v128*)to)[size / 16 - 1] = ((const km_v128*)from)[size / 16 - 1];
}

KM_INLINE void km_xor(void* bits, const void* mask, size_t size) {
    KM_UNROLLED
    for (size_t i = 0; i < size / 32; i++) ((km_v256*)bits)[i] ^= ((const km_v256*)mask)[i];
    if (size % 32) ((km_v128*)bits)[size / 16 - 1] ^= ((const km_v128*)mask)[size / 16 - 1];
}

KM_INLINE void km_multiply_add(int16_t* sums, const int16_t* terms, uint16_t by, int vectors) {
    KM_UNROLLED
    for (int i = 0; i < vectors; i++) {
        ((km_v256*)sums)[i] += ((const km_v256*)terms)[i] * by;
    }
}

#ifdef __AVX2__

typedef __m256i km_dot;
#define km_load(address) _mm256_loadu_si256((const __m256i*)(address))
#define km_reduce(operation, lanes) ({ \
    __m128i half = operation(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1)); \
    half = operation(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2))); \
    _mm_cvtsi128_si32(operation(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1)))); })

KM_INLINE km_dot km_dot_zero(void) { return _mm256_setzero_si256(); }
KM_INLINE int32_t km_dot_total(km_dot sum) { return km_reduce(_mm_add_epi32, sum); }

KM_INLINE km_dot km_dot_clipped(km_dot sum, const int16_t* in, int16_t cap, const int16_t* by) {
    __m256i clipped = km_load(in);
    if (cap < INT16_MAX) clipped = _mm256_min_epi16(clipped, _mm256_set1_epi16(cap));
    return _mm256_add_epi32(sum, _mm256_madd_epi16(clipped, km_load(by)));
}

KM_INLINE uint32_t km_min_distance(uint32_t top, const uint32_t* sixteen) {
    __m256i tops = _mm256_set1_epi32(top);
    __m256i distances = _mm256_min_epu32(
        _mm256_sub_epi32(tops, km_load(sixteen)), _mm256_sub_epi32(tops, km_load(sixteen + 8)));
    return km_reduce(_mm_min_epu32, distances);
}

#define km_store(address, lanes) _mm256_storeu_si256((__m256i*)(address), lanes)
#define km_widen(address) _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i*)(address)))

KM_INLINE void km_add_difference(int16_t* sums, const int8_t* add, const int8_t* sub, int vectors) {
    KM_UNROLLED
    for (int i = 0; i < vectors * KM_LANES; i += KM_LANES) {
        __m256i difference = _mm256_sub_epi16(km_widen(add + i), km_widen(sub + i));
        km_store(sums + i, _mm256_add_epi16(km_load(sums + i), difference));
    }
}

KM_INLINE void km_biased_relu(
    int16_t* out, const int16_t* in, const int16_t* biases, int shift, int vectors) {
    KM_UNROLLED
    for (int i = 0; i < vectors * KM_LANES; i += KM_LANES) {
        __m256i sum = _mm256_add_epi16(km_load(in + i), km_load(biases + i));
        km_store(out + i, _mm256_srai_epi16(_mm256_max_epi16(sum, km_dot_zero()), shift));
    }
}

KM_INLINE void km_add_layer(
    int32_t* sums, int outputs, const int16_t* in, int inputs, const int16_t* matrix) {
    _Pragma("GCC unroll 4")
    for (int i = 0; i < inputs; i += 2) {
        int32_t pair;
        __builtin_memcpy(&pair, in + i, sizeof(pair));
        KM_UNROLLED
        for (int j = 0; j < outputs; j += 8) {
            __m256i by = km_load(matrix + i * outputs + 2 * j);
            __m256i products = _mm256_madd_epi16(_mm256_set1_epi32(pair), by);
            km_store(sums + j, _mm256_add_epi32(km_load(sums + j), products));
        }
    }
}

KM_INLINE void km_clipped_relu(int16_t* out, const int32_t* in, int shift, int cap, int vectors) {
    KM_UNROLLED
    for (int i = 0; i < vectors * KM_LANES; i += KM_LANES) {
        __m256i packed = _mm256_packus_epi32(
            _mm256_srai_epi32(km_load(in + i), shift), _mm256_srai_epi32(km_load(in + i + 8), shift));
        packed = _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
        km_store(out + i, _mm256_min_epu16(packed, _mm256_set1_epi16(cap)));
    }
}

#else

typedef uint32_t km_dot;

KM_INLINE km_dot km_dot_zero(void) { return 0; }
KM_INLINE int32_t km_dot_total(km_dot sum) { return (int32_t)sum; }

KM_INLINE km_dot km_dot_clipped(km_dot sum, const int16_t* in, int16_t cap, const int16_t* by) {
    for (int lane = 0; lane < KM_LANES; lane++) {
        int16_t clipped = in[lane] < cap ? in[lane] : cap;
        sum += clipped * by[lane];
    }
    return sum;
}

KM_INLINE uint32_t km_min_distance(uint32_t top, const uint32_t* sixteen) {
    uint32_t least = UINT32_MAX;
    for (int lane = 0; lane < 16; lane++) {
        uint32_t distance = top - sixteen[lane];
        least = distance < least ? distance : least;
    }
    return least;
}

KM_INLINE void km_add_difference(int16_t* sums, const int8_t* add, const int8_t* sub, int vectors) {
    for (int i = 0; i < vectors * KM_LANES; i++) sums[i] += add[i] - sub[i];
}

KM_INLINE void km_biased_relu(
    int16_t* out, const int16_t* in, const int16_t* biases, int shift, int vectors) {
    for (int i = 0; i < vectors * KM_LANES; i++) {
        int16_t sum = in[i] + biases[i];
        out[i] = (sum > 0 ? sum : 0) >> shift;
    }
}

KM_INLINE void km_add_layer(
    int32_t* sums, int outputs, const int16_t* in, int inputs, const int16_t* matrix) {
    for (int i = 0; i < inputs; i += 2) {
        const int16_t* by = matrix + i * outputs;
        for (int j = 0; j < outputs; j++) sums[j] += in[i] * by[2 * j] + in[i + 1] * by[2 * j + 1];
    }
}

KM_INLINE void km_clipped_relu(int16_t* out, const int32_t* in, int shift, int cap, int vectors) {
    for (int i = 0; i < vectors * KM_LANES; i++) {
        int32_t shifted = in[i] >> shift;
        out[i] = shifted < 0 ? 0 : shifted < cap ? shifted : cap;
    }
}

#endif
#endif
