"""Compiles the Cython modules. Everything else is declared in pyproject.toml."""

import os

from Cython.Build import cythonize
from setuptools import Extension, setup

# No -march flag: a build runs on any CPU of its architecture (see kmcore/bits.h).
ENGINE = Extension(
    "*",
    ["kmcore/**/*.pyx"],
    include_dirs=["kmcore"],
    depends=["kmcore/bits.h"],
    extra_compile_args=["-O3", "-g0"],
)

setup(
    ext_modules=cythonize(
        [ENGINE],
        build_dir="build/cython",
        compiler_directives={"language_level": 3, "cdivision": True},
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
