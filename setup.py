"""Compiles the core: every module of `sapper._core` that has a `.pxd` beside it.

With SAPPER_CHECKED=1 every array access is bounds-checked. That build has a folder of its own.
SAPPER_FULL_API=1 is for measuring what the Limited API costs.
A machine with no C compiler gets Zig's, from PyPI.
"""

import os
import sys
import sysconfig
import tempfile
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, PlatformError
from setuptools.modified import newer_group

CHECKED = os.environ.get("SAPPER_CHECKED") == "1"
BUILD = "build/checked" if CHECKED else "build/fast"
LIBRARY = f"{BUILD}/lib.{sysconfig.get_platform()}"
SHARED = "sapper._core._runtime"
# With the Limited API, one build serves every Python from 3.11. A free-threaded Python has none.
LIMITED = not sysconfig.get_config_var("Py_GIL_DISABLED") and "SAPPER_FULL_API" not in os.environ
MACROS = [("Py_LIMITED_API", "0x030B0000")] if LIMITED else []
# No fused multiply-add: it rounds differently, and results must repeat across processors.
FLAGS = ["-O2", "-g0", "-ffp-contract=off"]
# For the hottest modules, what Clang does unasked and GCC does not. The first few scan the grid,
# and -O3 vectorises that. Vectors would slow the others, whose loops run only two or three times.
INLINED = ["-finline-limit=1000", "-fno-wrapv"]
TUNING = {
    **dict.fromkeys(["knowledge", "minefield", "coming_fifty_fifties"], (*INLINED, "-O3")),
    **dict.fromkeys(["pairs", "frontier", "sweep", "weights", "join", "counter"], INLINED),
    **dict.fromkeys(["encoder", "chart", "position_summary", "layout_search"], INLINED),
    **dict.fromkeys(["network", "score_terms"], (*INLINED, "-fno-math-errno")),
    "cell_layers": ["-fno-wrapv"],
}
# GCC compiles the `inline` methods of these modules twice, and the copy for the processor is chosen
# on import. Wider vectors do the same sums in the same order, so the results are the same.
WIDENED = ["layer", "cell_layers"]
TWO_COPIES = '__attribute__((target_clones("avx2", "default"), flatten))'
# Left to itself, Zig does not find the instruction that this module's hottest loop is written for.
ZIG_TUNING = {"cell_layers": ["-mllvm", "-force-vector-width=64"]}
ZIG_LINKING = {
    "darwin": ["-undefined", "dynamic_lookup"],
    "win32": [f"-L{sys.base_prefix}/libs", "-lpython3"],
}


def has_compiler() -> bool:
    """A `cc` on the PATH may be only a stub."""
    return can_build("#include <stdio.h>")


def can_widen() -> bool:
    """It takes GCC, an x86-64 processor and a loader that can choose."""
    is_gcc = "#if defined(__clang__) || !defined(__x86_64__)\n#error\n#endif"
    return sys.platform == "linux" and can_build(f"{is_gcc}\n{TWO_COPIES} void both(void) {{}}")


@cache
def can_build(text: str) -> bool:
    """Whether setuptools can build an empty module that begins with this text."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "empty.c")
        source.write_text(f"{text}\nvoid PyInit_empty(void) {{}}\n")
        command = build_ext(Distribution({"ext_modules": [Extension("empty", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        command.ensure_finalized()
        try:
            command.run()
        except (CCompilerError, PlatformError, OSError):
            return False
    return True


class BuildCore(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = os.cpu_count()
        if self.inplace:  # An editable install would start afresh, in a temporary folder.
            self.build_lib = LIBRARY

    def run(self) -> None:
        # A module left by a build for one Python would be imported in place of the new one.
        for folder in [self.build_lib, *(["src"] if self.inplace else [])]:
            for stale in Path(folder).glob("sapper/_core/**/*.cp*-*") if LIMITED else ():
                if stale.suffix in (".so", ".pyd"):
                    stale.unlink()
        super().run()

    def build_extension(self, module: Extension) -> None:
        name = module.name.rpartition(".")[2]
        if has_compiler():
            flags = [*FLAGS, "-fpeel-loops"]  # Has GCC unroll the loops over eight neighbours.
            flags += TUNING.get(name, [])
            if name in WIDENED and can_widen():
                flags += [
                    "-fvect-cost-model=dynamic",
                    f"-DCYTHON_INLINE={TWO_COPIES}",
                    "-Wno-unused-function",
                ]
            module.extra_compile_args = ["/O2"] if self.compiler.compiler_type == "msvc" else flags
            super().build_extension(module)
            return
        target = Path(self.get_ext_fullpath(module.name))
        if self.force or newer_group(module.sources, target):
            target.parent.mkdir(parents=True, exist_ok=True)
            zig = [str(files("ziglang") / "zig"), "cc", "-shared", "-fPIC", "-mcpu=baseline"]
            options = [*FLAGS, *ZIG_TUNING.get(name, []), "-DNDEBUG"]
            options += [f"-D{macro}={value}" for macro, value in MACROS]
            options += [f"-I{folder}" for folder in self.include_dirs]
            linking = ZIG_LINKING.get(sys.platform, [])
            self.spawn([*zig, *options, *module.sources, *linking, "-o", str(target)])


def core_modules() -> list[Extension]:
    sources = [
        Extension(".".join(path.with_suffix("").parts[1:]), [path.as_posix()])
        for path in sorted(Path("src/sapper/_core").rglob("*.py"))
        if path.with_suffix(".pxd").exists()
    ]
    for generated in Path(BUILD, "c").rglob("*.c"):  # Cython does not notice new directives.
        if generated.stat().st_mtime < Path(__file__).stat().st_mtime:
            generated.unlink()
    modules = cythonize(
        [*sources, Extension(SHARED, [])],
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
            "binding": False,  # Within the Limited API, plain methods are quicker to call.
        },
    )
    for module in modules:
        module.py_limited_api, module.define_macros = LIMITED, MACROS
    return modules


if __name__ == "__main__":
    extras = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"][
        "optional-dependencies"
    ]
    setup(
        ext_modules=core_modules(),
        setup_requires=[] if has_compiler() else extras["compiler"],
        cmdclass={"build_ext": BuildCore},
        options={
            "build": {"build_base": BUILD, "build_platlib": LIBRARY},
            "bdist_wheel": {"py_limited_api": "cp311"} if LIMITED else {},
        },
    )
