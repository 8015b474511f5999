"""Sixteen bytes worked on at once, through the vector types of GCC and Clang."""

from libc.stdint cimport uint8_t


cdef extern from * nogil:
    """
    #include <stdint.h>
    typedef uint8_t km_lanes __attribute__((vector_size(16), aligned(1), may_alias));

    #define km_each(byte) ((km_lanes){0} + (uint8_t)(byte))
    #define km_or(a, b) ((a) | (b))
    #define km_and(a, b) ((a) & (b))
    #define km_minus(a, b) ((a) - (b))
    #define km_equal(a, b) ((km_lanes)((a) == (b)))

    static inline km_lanes km_choose(km_lanes mask, km_lanes if_set, km_lanes otherwise) {
        return (mask & if_set) | (~mask & otherwise);
    }

    static inline km_lanes km_least(km_lanes a, km_lanes b) {
        return km_choose((km_lanes)(a < b), a, b);
    }

    static inline km_lanes km_shuffle(km_lanes source, km_lanes order) {
    #if defined(__x86_64__)
        if (__builtin_cpu_supports("ssse3")) {
            __asm__("pshufb %1, %0" : "+x"(source) : "x"(order));
            return source;
        }
    #endif
        km_lanes shuffled;
        for (int lane = 0; lane < 16; lane++) shuffled[lane] = source[order[lane]];
        return shuffled;
    }
    """
    ctypedef struct Lanes "km_lanes":
        pass

    Lanes each "km_each" (uint8_t byte)
    Lanes bit_or "km_or" (Lanes a, Lanes b)
    Lanes bit_and "km_and" (Lanes a, Lanes b)
    Lanes minus "km_minus" (Lanes a, Lanes b)
    Lanes equal "km_equal" (Lanes a, Lanes b)
    Lanes choose "km_choose" (Lanes mask, Lanes if_set, Lanes otherwise)
    Lanes least "km_least" (Lanes a, Lanes b)
    Lanes shuffle "km_shuffle" (Lanes source, Lanes order)

cdef enum:
    LANES = 16


cdef union Bytes:
    Lanes together
    uint8_t[LANES] lane
