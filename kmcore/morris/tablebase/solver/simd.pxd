"""The widest vector of 64-bit words that a build has, through the extensions of GCC and Clang."""

from libc.stdint cimport uint64_t


cdef extern from * nogil:
    """
    #include <stdint.h>
    #ifdef __AVX2__
    #include <immintrin.h>
    #endif
    #if defined(__AVX512F__)
    #define KM_LANE_BITS 3
    #elif defined(__AVX2__)
    #define KM_LANE_BITS 2
    #else
    #define KM_LANE_BITS 1
    #endif
    #define KM_LANES (1 << KM_LANE_BITS)
    typedef uint64_t km_words __attribute__((vector_size(8 * KM_LANES), may_alias));

    #define km_splat_word(word) ((km_words){0} + (uint64_t)(word))
    #define km_lane(vector, lane) ((vector)[lane])

    static inline km_words km_shuffle_words(km_words source, km_words order) {
    #ifdef __clang__
        km_words shuffled;
        for (int lane = 0; lane < KM_LANES; lane++) shuffled[lane] = source[order[lane]];
        return shuffled;
    #else
        return __builtin_shuffle(source, order);
    #endif
    }

    static inline int km_any_bit(km_words vector) {
    #if defined(__AVX512F__)
        return _mm512_test_epi64_mask((__m512i)vector, (__m512i)vector) != 0;
    #elif defined(__AVX2__)
        return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
    #else
        return (vector[0] | vector[1]) != 0;
    #endif
    }
    """
    enum:
        LANE_BITS "KM_LANE_BITS"
        LANES "KM_LANES"

    # Cython takes this for one word, which lets it use the bitwise operators.
    ctypedef unsigned long long Vector "km_words"
    Vector splat "km_splat_word" (uint64_t word)
    uint64_t lane_of "km_lane" (Vector vector, int lane)
    Vector shuffle "km_shuffle_words" (Vector source, Vector order)
    bint any_bit "km_any_bit" (Vector vector)

cdef enum:
    WORD_BITS = 6  # of a column's number, those that pick the bit within a word
    VECTOR_BITS = WORD_BITS + LANE_BITS  # and within a vector
