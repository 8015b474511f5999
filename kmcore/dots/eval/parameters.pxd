"""The layout of the network's weights. network.pxd shows what each does."""

from kmcore.memory cimport Memory


cdef extern from "dots/eval/simd.h" nogil:
    enum:
        WIDTH "KM_WIDTH"

    ctypedef union Vector "km_floats":
        pass

from kmcore.dots.eval.graph cimport ARC_FEATURES, GATES, GLOBAL_FEATURES

cdef enum:
    ROUNDS = 4  # of message passing


cdef struct Parameters:
    Vector[ARC_FEATURES] arc_embedding
    Vector[2] parity_embedding
    Vector[GLOBAL_FEATURES] global_embedding
    # The last of each of these belongs to the heads.
    Vector[ROUNDS + 1] global_bias
    Vector[ROUNDS + 1][WIDTH] global_to_global
    Vector[ROUNDS + 1][WIDTH] joints_to_global
    Vector[ROUNDS + 1][WIDTH] global_to_joint
    Vector[ROUNDS + 1][WIDTH] joint_to_joint
    Vector[ROUNDS][WIDTH] joint_to_message
    Vector[ROUNDS][GATES] gate
    Vector[ARC_FEATURES] move_embedding
    Vector move_output
    Vector value_output


cdef class Network:
    cdef Memory memory
    cdef const Parameters* parameters
