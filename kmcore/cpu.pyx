"""Run-time CPU feature detection."""


cdef extern from "bits.h":
    bint has_tuned_instructions "km_has_tuned_instructions" ()


def runs_tuned_kernels():
    """Whether this CPU runs the modules that setup.py compiles with TUNED_FLAGS."""
    return has_tuned_instructions()
