"""Holds a network's weights where the kernels can read them."""

from libc.string cimport memcpy

# The fields of `Parameters`, in their order, each with the shape of its floats.
SHAPES = {
    "arc_embedding": (ARC_FEATURES, WIDTH),
    "parity_embedding": (2, WIDTH),
    "global_embedding": (GLOBAL_FEATURES, WIDTH),
    "global_bias": (ROUNDS + 1, WIDTH),
    "global_to_global": (ROUNDS + 1, WIDTH, WIDTH),
    "joints_to_global": (ROUNDS + 1, WIDTH, WIDTH),
    "global_to_joint": (ROUNDS + 1, WIDTH, WIDTH),
    "joint_to_joint": (ROUNDS + 1, WIDTH, WIDTH),
    "joint_to_message": (ROUNDS, WIDTH, WIDTH),
    "gate": (ROUNDS, GATES, WIDTH),
    "move_embedding": (ARC_FEATURES, WIDTH),
    "move_output": (WIDTH,),
    "value_output": (WIDTH,),
}


cdef class Network:
    """`floats` holds the arrays of `SHAPES`, one after another, in single precision."""

    def __cinit__(self, bytes floats not None):
        if <size_t>len(floats) != sizeof(Parameters):
            raise ValueError(f"a network has {sizeof(Parameters)} bytes, not {len(floats)}")
        self.memory = Memory(sizeof(Parameters))  # page-aligned, so no load spans two cache lines
        memcpy(self.memory.start, <const char*>floats, sizeof(Parameters))
        self.parameters = <const Parameters*>self.memory.start
