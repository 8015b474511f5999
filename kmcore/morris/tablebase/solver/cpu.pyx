"""Which builds of kernel.pyx this CPU can run."""


cdef extern from "bits.h":
    """
    #ifdef __x86_64__
    #define km_has_avx512() __builtin_cpu_supports("avx512f")
    #define km_has_avx2() km_has_tuned_instructions()
    #else
    #define km_has_avx512() 0
    #define km_has_avx2() 0
    #endif
    """
    bint has_avx2 "km_has_avx2" ()
    bint has_avx512 "km_has_avx512" ()


def usable_kernels():
    """The names of their modules, the fastest first. They all give the same tables."""
    usable = {"kernel_avx512": has_avx2() and has_avx512(), "kernel_avx2": has_avx2()}
    return [name for name in usable if usable[name]] + ["kernel"]
