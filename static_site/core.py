"""Compiles the core to WebAssembly, from the C files that the native build has left.

All its modules go into one file, since a browser inlines no call from one file to another.
"""

import os
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path

from static_site import downloads
from static_site.steps import HERE, ROOT, cached, digest, run, say

_ZIG = distribution("ziglang")
_ZIG_FOLDER = Path(str(_ZIG.locate_file("ziglang")))
MUSL_LICENCE = _ZIG_FOLDER / "lib/libc/musl/COPYRIGHT"
LLVM_LICENCE = _ZIG_FOLDER / "lib/libcxx/LICENSE.TXT"
_COMPILE = [
    # For any other processor, the modules use instructions that Node 20 refuses.
    *("-target", "wasm32-emscripten", "-mcpu=generic+simd128"),
    *("-O2", "-g0", "-fPIC", "-fvisibility=default", "-DNDEBUG", "-ffp-contract=off"),
    # With the Limited API, the headers of the Python at hand serve for Pyodide's.
    "-DPy_LIMITED_API=0x030B0000",
    # Zig has no headers for Emscripten. Both it and WASI use musl, so WASI's serve.
    "-D__wasi__",
    *("-isystem", str(_ZIG_FOLDER / "lib/libc/include/wasm-wasi-musl")),
    *("-isystem", str(_ZIG_FOLDER / "lib/libc/include/generic-musl")),
]
_UNROLLING = ["-mllvm", "-unroll-threshold=2000"]  # For the loops over the cells nearby.
# Its long loops become vector instructions only if they are not unrolled first.
_NOT_UNROLLED = "cell_layers"
_LINK = ["--experimental-pic", "-shared", "--unresolved-symbols=import-dynamic", "--strip-all"]


def sources() -> dict[str, Path]:
    """Each compiled module's C file, by the module's path with no suffix."""
    generated = ROOT / "build/fast/c"
    found = {"sapper/_core/_runtime": generated / "sapper/_core/_runtime.c"}
    for header in sorted((ROOT / "src/sapper/_core").rglob("*.pxd")):
        if header.with_suffix(".py").exists():
            name = header.relative_to(ROOT / "src").with_suffix("").as_posix()
            found[name] = generated / f"src/{name}.c"
    return found


def compiled() -> Path:
    """The one file. In Pyodide, `tools/sitecustomize.py` has Python look there for each module."""
    headers = cached("headers", digest(downloads.PYODIDE, sys.version), _write_headers)
    modules = sources()

    def unlinked(name: str) -> Path:
        key = digest(modules[name], headers.name, _ZIG.version, *_flags(modules[name]))
        folder = cached(f"objects/{name}", key, lambda to: _compile(modules[name], headers, to))
        return folder / "module.o"

    def link(folder: Path) -> None:
        exports = [f"--export=PyInit_{source.stem}" for source in modules.values()]
        run(_ZIG_FOLDER / "zig", "wasm-ld", *_LINK, *exports, *objects, "-o", folder / "wasm")

    say("Compiling the core to WebAssembly")
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        objects = list(threads.map(unlinked, modules))
    return cached("core", digest(*objects, *_LINK), link) / "wasm"


def _write_headers(folder: Path) -> None:
    shutil.copytree(sysconfig.get_path("include"), folder, dirs_exist_ok=True)
    downloads.run_in_pyodide(HERE / "tools/write_pyconfig.py", folder)


def _flags(source: Path) -> list[str]:
    return _COMPILE if source.stem == _NOT_UNROLLED else [*_COMPILE, *_UNROLLING]


def _compile(source: Path, headers: Path, folder: Path) -> None:
    target = folder / "module.o"
    run(_ZIG_FOLDER / "zig", "cc", *_flags(source), "-I", headers, "-c", source, "-o", target)
