"""Work on a row of numbers at a time."""

from libc.stdint cimport int16_t, uint32_t


cdef extern from "morris/rows.h" nogil:
    # Sizes are in bytes, and multiples of 16.
    void copy "km_copy" (void* to, const void* original, size_t size)
    void flip "km_flip" (void* bits, const void* by, size_t size)
    void add_multiple "km_add_multiple" (int16_t* sums, const int16_t* terms, int times, int rows)

    ctypedef struct Sum "km_sum":
        pass
    Sum no_sum "km_no_sum" ()
    # Add a row's numbers, each cut down to `cap` and then multiplied by its weight.
    Sum add_capped "km_add_capped" (Sum to, const int16_t* row, int cap, const int16_t* weights)
    int total_of "km_total" (Sum sum)

    # The least of `top` minus each number, wrapping round below zero.
    uint32_t least_distance "km_least_distance" (uint32_t top, const uint32_t* sixteen)

cdef enum:
    ROW = 16
