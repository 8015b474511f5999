/* The sizes that a module is compiled for. The wide shape holds either board. The narrow one holds
   only the classic board, whose search it makes several times faster. */
#ifndef KMCORE_MORRIS_SHAPE_H
#define KMCORE_MORRIS_SHAPE_H

#include <stdint.h>

#ifdef KM_NARROW
typedef uint32_t km_set, km_lanes;
#define km_high_half(set) ((uint64_t)0)
#define KM_EITHER(narrow, wide) (narrow)
#else
typedef unsigned __int128 km_set;
typedef uint64_t km_lanes __attribute__((vector_size(16), may_alias));
#define km_high_half(set) ((uint64_t)((set) >> 64))
#define KM_EITHER(narrow, wide) (wide)
#endif

/* The .pxd files that declare these explain them. */
enum {
    KM_WIDE = KM_EITHER(0, 1),
    KM_NODES = KM_EITHER(24, 116),
    KM_AXES = KM_EITHER(2, 3),
    KM_SLIDE_WORDS = KM_EITHER(1, 6),
    KM_FEATURES = KM_EITHER(16, 48),
    KM_MARKS = KM_EITHER(3, 8),
    /* A narrow evaluation is quicker than a reach into a large cache. */
    KM_APPRAISALS = KM_EITHER(1 << 12, 1 << 16),

    KM_PARTNERS = 2 * KM_AXES,
    KM_NODE_ROWS = (KM_NODES + 15) / 16,
    KM_PADDED_NODES = 16 * KM_NODE_ROWS
};

#define km_in_lanes(set) ((km_lanes*)(set))

#endif
