"""SIMD on sixteen bytes, through the vector extensions of GCC and Clang."""

from libc.stdint cimport uint8_t


cdef extern from * nogil:
    """
    #include <stdint.h>
    typedef uint8_t km_vector __attribute__((vector_size(16), aligned(1), may_alias));

    #define km_splat(byte) ((km_vector){0} + (uint8_t)(byte))
    #define km_or(a, b) ((a) | (b))
    #define km_and(a, b) ((a) & (b))
    #define km_subtract(a, b) ((a) - (b))
    #define km_equal(a, b) ((km_vector)((a) == (b)))

    static inline km_vector km_blend(km_vector mask, km_vector if_set, km_vector otherwise) {
        return (mask & if_set) | (~mask & otherwise);
    }

    static inline km_vector km_minimum(km_vector a, km_vector b) {
        return km_blend((km_vector)(a < b), a, b);
    }

    static inline km_vector km_shuffle(km_vector source, km_vector order) {
    #if defined(__x86_64__)
        if (__builtin_cpu_supports("ssse3")) {
            __asm__("pshufb %1, %0" : "+x"(source) : "x"(order));
            return source;
        }
    #endif
        km_vector shuffled;
        for (int lane = 0; lane < 16; lane++) shuffled[lane] = source[order[lane]];
        return shuffled;
    }
    """
    ctypedef struct Vector "km_vector":
        pass

    Vector splat "km_splat" (uint8_t byte)
    Vector bit_or "km_or" (Vector a, Vector b)
    Vector bit_and "km_and" (Vector a, Vector b)
    Vector subtract "km_subtract" (Vector a, Vector b)
    Vector equal "km_equal" (Vector a, Vector b)
    Vector blend "km_blend" (Vector mask, Vector if_set, Vector otherwise)
    Vector minimum "km_minimum" (Vector a, Vector b)
    Vector shuffle "km_shuffle" (Vector source, Vector order)

cdef enum:
    LANES = 16


cdef union Lanes:  # a vector whose bytes can be set one by one
    Vector vector
    uint8_t[LANES] lane
