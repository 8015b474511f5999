/* Vectors of 32 floats, through the vector extensions of GCC and Clang. Every sum has a fixed
   order, so all builds round alike. */
#ifndef KMCORE_DOTS_SIMD_H
#define KMCORE_DOTS_SIMD_H

#include <stdint.h>

#ifdef __AVX2__
enum { KM_LANES = 8 };
#else
enum { KM_LANES = 4 };
#endif
enum { KM_WIDTH = 32, KM_PARTS = KM_WIDTH / KM_LANES };

typedef float km_lanes __attribute__((vector_size(4 * KM_LANES), aligned(4)));
typedef int32_t km_mask __attribute__((vector_size(4 * KM_LANES)));
typedef union {
    km_lanes part[KM_PARTS];
    float lane[KM_WIDTH];
} km_floats;

#define KM_EACH_PART _Pragma("GCC unroll 8") for (int i = 0; i < KM_PARTS; i++)

static inline void km_clear(km_floats* sum) {
    KM_EACH_PART sum->part[i] = (km_lanes){0};
}

static inline void km_add(km_floats* sum, const km_floats* term) {
    KM_EACH_PART sum->part[i] += term->part[i];
}

static inline void km_add_gated(km_floats* sum, const km_floats* gate, const km_floats* term) {
    KM_EACH_PART sum->part[i] += gate->part[i] * term->part[i];
}

static inline void km_relu(km_floats* output, const km_floats* input) {
    KM_EACH_PART output->part[i] = (km_lanes)((km_mask)input->part[i] & (input->part[i] > 0));
}

static inline void km_add_product(km_floats* sum, const km_floats* vector, const km_floats* rows) {
    km_floats even = *sum, odd = {0}; /* two accumulators hide the latency of addition */
    for (int row = 0; row < KM_WIDTH; row += 2) {
        KM_EACH_PART even.part[i] += vector->lane[row] * rows[row].part[i];
        KM_EACH_PART odd.part[i] += vector->lane[row + 1] * rows[row + 1].part[i];
    }
    KM_EACH_PART sum->part[i] = even.part[i] + odd.part[i];
}

static inline float km_dot(const km_floats* first, const km_floats* second) {
    km_floats terms;
    float sums[8];
    KM_EACH_PART terms.part[i] = first->part[i] * second->part[i];
    for (int i = 0; i < 8; i++)
        sums[i] = (terms.lane[i] + terms.lane[i + 8]) + (terms.lane[i + 16] + terms.lane[i + 24]);
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

#endif
