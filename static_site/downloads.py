"""What the build downloads, each pinned by its checksum. pyproject.toml pins the compiler."""

import hashlib
import sys
import tarfile
import zipfile
from pathlib import Path

from static_site.steps import HERE, BuildError, cached, run, say

PYODIDE = "314.0.8"
_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
NUMPY = "2.6.0rc1"
_NUMPY_SHA256 = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
_LAZY_LOADER = "0.6"
_LAZY_LOADER_SHA256 = "77253be3391b06124a0e16105bd663b6c54470af1a9ca8e1cf026f38d58ed056"
PYTHON = "3.14"
# Has pip choose wheels for that Pyodide.
FOR_PYODIDE = [
    *("--only-binary=:all:", "--python-version", PYTHON),
    *("--platform", "pyemscripten_2026_0_wasm32"),
]
# Pyodide's scripts hold code from these, without its licences. Nothing else of them is used.
WITHIN_PYODIDE = [
    (
        "error-stack-parser",
        "2.1.4",
        "e346f48f4fc606d4e52bf75806e439225508d914d147eb741df3076769ac2385",
    ),
    ("lz4", "0.6.5", "fdb90b41c5a56d27f74b2c42a9861b0893f225ddb637f79e1b67a4e4b5f5f93f"),
    ("stackframe", "1.3.4", "fb928460cb97df0ba99a1dfbeec6cb1dc9b12f9a9838a003fda25019ad9be929"),
]


def pyodide() -> Path:
    return npm_package("pyodide", PYODIDE, _PYODIDE_SHA256)


def npm_package(name: str, version: str, sha256: str) -> Path:
    """The package's files, all in one folder. Of two with one name, the one nearer the top."""

    def download(folder: Path) -> None:
        say(f"Downloading {name} {version}")
        run("npm", "pack", f"{name}@{version}", "--pack-destination", folder)
        with tarfile.open(_checked(folder, sha256)) as package:
            for member in sorted(package, key=lambda member: -member.name.count("/")):
                if file := package.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(file.read())

    return cached(name, sha256[:16], download)


def run_in_pyodide(script: Path, folder: Path) -> None:
    run("node", HERE / "tools/python.mjs", pyodide(), folder, script)


def numpy() -> zipfile.ZipFile:
    return _wheel("numpy", NUMPY, _NUMPY_SHA256)


def lazy_loader() -> zipfile.ZipFile:
    return _wheel("lazy-loader", _LAZY_LOADER, _LAZY_LOADER_SHA256)


def _wheel(name: str, version: str, sha256: str) -> zipfile.ZipFile:
    def download(folder: Path) -> None:
        say(f"Downloading {name} {version}")
        options = [*FOR_PYODIDE, "--no-deps", "-d", str(folder)]
        run(sys.executable, "-m", "pip", "download", f"{name}=={version}", *options)
        _checked(folder, sha256)

    return zipfile.ZipFile(next(cached(name, sha256[:16], download).iterdir()))


def _checked(folder: Path, sha256: str) -> Path:
    [download] = folder.iterdir()
    if hashlib.sha256(download.read_bytes()).hexdigest() != sha256:
        raise BuildError(f"{download.name} does not have the checksum that is pinned for it.")
    return download
