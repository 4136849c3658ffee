"""The files that Pyodide is given, as bytecode: compiling source is most of its usual start.

An archive is gzip of a line of JSON, which lists each file's path and size, and then the files.
It is compressed here since not every host compresses, and `engine/start.js` unpacks it.
"""

import gzip
import json
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from static_site import core, downloads
from static_site.steps import HERE, ROOT, cached, digest, files_in, say

_BYTECODE_SCRIPT = HERE / "tools/write_bytecode.py"

# What is left out. tests/web/site/test_engine.py fails if Sapper's source names any of it.
_STANDARD_LEFT_OUT = """
    _pyrepl _pydatetime.py _pyio.py argparse.py bdb.py cProfile.py configparser.py doctest.py email
    ftplib.py http imaplib.py mailbox.py optparse.py pdb.py pickletools.py plistlib.py poplib.py
    profile.py pstats.py pydoc.py smtplib.py socketserver.py sqlite3 trace.py unittest
    tarfile.py tomllib wsgiref xml xmlrpc
"""
_NUMPY_LEFT_OUT = """
    */tests *.pyi *.pxd *.h *.a *_tests.*.so *.dist-info numpy/_core/_simd.*.so numpy/_core/lib
    numpy/_pyinstaller numpy/conftest.py numpy/f2py numpy/linalg/lapack_lite.*.so
    numpy/polynomial numpy/random numpy/testing
"""
_SAPPER_LEFT_OUT = """
    */__pycache__ *.so *.pyd *.pxd */.* sapper/__main__.py sapper/cli sapper/gym sapper/web
"""


def interpreter() -> Path:
    """Pyodide's WebAssembly, in plain gzip."""

    def compress(folder: Path) -> None:
        _write_gzip(folder / "archive", (downloads.pyodide() / "pyodide.asm.wasm").read_bytes())

    return cached("interpreter", downloads.PYODIDE, compress) / "archive"


def standard_library() -> dict[str, bytes]:
    """The source of what is shipped of it."""
    with zipfile.ZipFile(downloads.pyodide() / "python_stdlib.zip") as standard:
        return _unzipped(standard, _STANDARD_LEFT_OUT)


def libraries() -> Path:
    """The standard library, NumPy and lazy-loader."""
    files = standard_library()
    with downloads.numpy() as wheel:
        files |= _unzipped(wheel, _NUMPY_LEFT_OUT)
    with downloads.lazy_loader() as wheel:
        files |= _unzipped(wheel, "*.dist-info")
    return _archive("libraries", files)


def sapper() -> Path:
    """Every module and data file below the front ends."""
    compiled = core.sources()
    paths = {f"sapper/{name}": path for name, path in files_in(ROOT / "src/sapper").items()}
    kept = {
        name: path
        for name, path in paths.items()
        if _is_kept(name, _SAPPER_LEFT_OUT) and name.removesuffix(".py") not in compiled
    }
    kept["sapper/_core/modules.so"] = core.compiled()
    kept["sitecustomize.py"] = HERE / "tools/sitecustomize.py"
    return _archive("sapper", {name: path.read_bytes() for name, path in kept.items()})


def _is_kept(name: str, left_out: str) -> bool:
    return not any(fnmatch(f"{name}/", f"{pattern}/*") for pattern in left_out.split())


def _unzipped(source: zipfile.ZipFile, left_out: str) -> dict[str, bytes]:
    names = [name for name in source.namelist() if not name.endswith("/")]
    return {name: source.read(name) for name in names if _is_kept(name, left_out)}


def _archive(title: str, files: dict[str, bytes]) -> Path:
    def pack(folder: Path) -> None:
        say(f"Packing {title}")
        tree = folder / "tree"
        for name, data in files.items():
            (tree / name).parent.mkdir(parents=True, exist_ok=True)
            (tree / name).write_bytes(data)
        downloads.run_in_pyodide(_BYTECODE_SCRIPT, tree)
        packed = {name: path.read_bytes() for name, path in files_in(tree).items()}
        index = json.dumps([[name, len(data)] for name, data in packed.items()])
        _write_gzip(folder / "archive", b"".join([index.encode(), b"\n", *packed.values()]))

    key = digest(downloads.PYODIDE, _BYTECODE_SCRIPT, *files, *files.values())
    return cached(title, key, pack) / "archive"


def _write_gzip(path: Path, data: bytes) -> None:
    path.write_bytes(gzip.compress(data, mtime=0))
