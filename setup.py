"""Compiles the Cython modules. Everything else is declared in pyproject.toml."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Only the tuned kernels get these, and they are loaded only if the CPU has them all (see
# kmcore/bits.h). So a build runs on any CPU of its architecture.
IS_X86 = sysconfig.get_platform().endswith("x86_64")
TUNED_FLAGS = ["-mpopcnt", "-mbmi", "-mbmi2", "-mavx2"] if IS_X86 else []
KERNEL = "kmcore/morris/search/kernel.pyx"
# Auto-vectorised loads of bitboards that were just stored cause store-forwarding stalls.
KERNEL_FLAGS = ["-fno-tree-slp-vectorize"]
DOTS_KERNEL = "kmcore/dots/search/kernel.pyx"
SOLVER = "kmcore/morris/tablebase/solver/kernel.pyx"
SOLVER_FLAGS = {"": []}
if IS_X86:
    SOLVER_FLAGS |= {"_avx2": TUNED_FLAGS, "_avx512": [*TUNED_FLAGS, "-mavx512f"]}
HEADERS = sorted(map(str, Path("kmcore").rglob("*.h")))


def compiled(name, source, flags=(), exclude=()):
    extension = Extension(
        name,
        [source],
        include_dirs=["kmcore"],
        depends=HEADERS,
        # Without fused multiply-add, floats round alike on every CPU.
        extra_compile_args=["-O3", "-g0", "-ffp-contract=off", *flags],
    )
    return cythonize(
        [extension],
        exclude=list(exclude),
        build_dir=f"build/cython/{name.strip('*')}",
        compiler_directives={"language_level": 3, "cdivision": True},
    )


def kernel(suffix, *flags):
    return compiled(f"kmcore.morris.search.kernel{suffix}", KERNEL, [*KERNEL_FLAGS, *flags])


def dots_kernels():
    for width, width_flags in {"": [], "_narrow": ["-DKM_NARROW"]}.items():
        for cpu, cpu_flags in {"": [], "_tuned": TUNED_FLAGS}.items():
            name = f"kmcore.dots.search.kernel{width}{cpu}"
            yield from compiled(name, DOTS_KERNEL, [*KERNEL_FLAGS, *width_flags, *cpu_flags])


def solvers():
    for suffix, flags in SOLVER_FLAGS.items():
        yield from compiled(f"kmcore.morris.tablebase.solver.kernel{suffix}", SOLVER, flags)


setup(
    ext_modules=[
        *kernel(""),
        *kernel("_cube", *TUNED_FLAGS),
        *kernel("_classic", *TUNED_FLAGS, "-DKM_NARROW"),
        *dots_kernels(),
        *solvers(),
        *compiled("*", "kmcore/**/*.pyx", exclude=[KERNEL, DOTS_KERNEL, SOLVER]),
    ],
    options={"build_ext": {"parallel": os.cpu_count()}},
)
