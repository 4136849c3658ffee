"""Compiles the core: every module of `sapper._core` that has a `.pxd` beside it.

With SAPPER_CHECKED=1 every array access is bounds-checked. That build has a folder of its own.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("SAPPER_CHECKED") == "1"
BUILD = "build/checked" if CHECKED else "build/fast"
SHARED = "sapper._core._runtime"
# No fused multiply-add: it rounds differently, and results must repeat across processors.
FLAGS = ["/O2"] if sys.platform == "win32" else ["-O2", "-g0", "-ffp-contract=off"]


def extension(name: str, sources: list[str]) -> Extension:
    return Extension(name, sources, extra_compile_args=FLAGS)


if __name__ == "__main__":
    modules = [
        extension(
            ".".join(header.with_suffix("").parts[1:]), [header.with_suffix(".py").as_posix()]
        )
        for header in sorted(Path("src/sapper/_core").rglob("*.pxd"))
        if header.with_suffix(".py").exists()
    ]
    setup(
        ext_modules=cythonize(
            [*modules, extension(SHARED, [])],
            build_dir=f"{BUILD}/c",
            cache=f"{BUILD}/cache",
            include_path=["src"],
            shared_utility_qualified_name=SHARED,
            nthreads=os.cpu_count() if sys.platform == "linux" else 0,
            compiler_directives={
                "language_level": 3,
                "boundscheck": CHECKED,
                "initializedcheck": CHECKED,
                "wraparound": False,
                "cdivision": True,
                "auto_pickle": False,
            },
        ),
        options={
            "build": {"build_base": BUILD},
            "build_ext": {"parallel": os.cpu_count()},
        },
    )
