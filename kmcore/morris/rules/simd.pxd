"""SIMD operations on 256-bit vectors: AVX2 in the tuned kernels, and portable C elsewhere."""

from libc.stdint cimport int16_t, int32_t, int8_t, uint32_t


cdef extern from "morris/rules/simd.h" nogil:
    # Sizes are in bytes, and multiples of 16.
    void simd_copy "km_copy" (void* to, const void* source, size_t size)
    void simd_xor "km_xor" (void* bits, const void* mask, size_t size)
    void multiply_add "km_multiply_add" (int16_t* sums, const int16_t* terms, int by, int vectors)

    # A running dot product. `dot_clipped` adds min(input, cap) * weight for one vector of inputs.
    ctypedef struct Dot "km_dot":
        pass
    Dot dot_zero "km_dot_zero" ()
    Dot dot_clipped "km_dot_clipped" (Dot dot, const int16_t* inputs, int cap, const int16_t* by)
    int dot_total "km_dot_total" (Dot dot)

    # The layers of a network. `add_layer`'s matrix is by pair of inputs, output, and input of the
    # pair. Both kinds of ReLU shift their result right.
    void add_difference "km_add_difference" (
        int16_t* sums, const int8_t* added, const int8_t* subtracted, int vectors
    )
    void biased_relu "km_biased_relu" (
        int16_t* out, const int16_t* inputs, const int16_t* biases, int shift, int vectors
    )
    void add_layer "km_add_layer" (
        int32_t* sums, int outputs, const int16_t* inputs, int count, const int16_t* matrix
    )
    void clipped_relu "km_clipped_relu" (
        int16_t* out, const int32_t* inputs, int shift, int cap, int vectors
    )

    # The least of `top` minus each number, in unsigned arithmetic.
    uint32_t min_distance "km_min_distance" (uint32_t top, const uint32_t* sixteen)

cdef enum:
    LANES = 16  # of int16 in one vector
