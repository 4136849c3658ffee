"""Compiles the core to WebAssembly, from the C files that the native build has left."""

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
_LINK = ["--experimental-pic", "-shared", "--unresolved-symbols=import-dynamic", "--strip-all"]


def compiled_modules() -> dict[str, Path]:
    """Each module's file, by its path in the package."""
    headers = cached("headers", digest(downloads.PYODIDE, sys.version), _write_headers)
    generated = ROOT / "build/fast/c"
    sources = {"sapper/_core/_runtime": generated / "sapper/_core/_runtime.c"}
    for header in sorted((ROOT / "src/sapper/_core").rglob("*.pxd")):
        if header.with_suffix(".py").exists():
            name = header.relative_to(ROOT / "src").with_suffix("").as_posix()
            sources[name] = generated / f"src/{name}.c"

    def module(name: str) -> Path:
        key = digest(sources[name], headers.name, _ZIG.version, *_COMPILE, *_LINK)
        return cached(f"core/{name}", key, lambda to: _compile(sources[name], headers, to)) / "wasm"

    say("Compiling the core to WebAssembly")
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        files = threads.map(module, sources)
        return {f"{name}.abi3.so": file for name, file in zip(sources, files, strict=True)}


def _write_headers(folder: Path) -> None:
    shutil.copytree(sysconfig.get_path("include"), folder, dirs_exist_ok=True)
    downloads.run_in_pyodide(HERE / "tools/write_pyconfig.py", folder)


def _compile(source: Path, headers: Path, folder: Path) -> None:
    zig, unlinked = _ZIG_FOLDER / "zig", folder / "module.o"
    run(zig, "cc", *_COMPILE, "-I", headers, "-c", source, "-o", unlinked)
    run(zig, "wasm-ld", *_LINK, f"--export=PyInit_{source.stem}", unlinked, "-o", folder / "wasm")
    unlinked.unlink()
