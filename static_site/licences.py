"""Gathers the licences of what the site ships. files/licences/README.txt lists them."""

import re
import shutil
import sys
import sysconfig
from pathlib import Path

from static_site import archives, core, downloads
from static_site.steps import ROOT

_COMMENT = re.compile(rb"(?m)(?:^#.*\n)+")


def add_to(folder: Path) -> None:
    shutil.copy(ROOT / "LICENSE", folder / "sapper.txt")
    shutil.copy(core.MUSL_LICENCE, folder / "musl.txt")
    shutil.copy(core.LLVM_LICENCE, folder / "llvm.txt")
    python = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    shutil.copy(Path(python, "LICENSE.txt"), folder / "python.txt")
    (folder / "python-modules.txt").write_bytes(_notices_in_modules())
    for name, version, sha256 in downloads.WITHIN_PYODIDE:
        package = downloads.npm_package(name, version, sha256)
        shutil.copy(package / "LICENSE", folder / f"{name}.txt")
    with downloads.numpy() as wheel:
        for member in wheel.infolist():
            if (name := member.filename.partition("/licenses/")[2]) and not member.is_dir():
                member.filename = name
                wheel.extract(member, folder / "numpy")


def _notices_in_modules() -> bytes:
    """They are comments, which the bytecode that is shipped has lost."""
    return b"\n".join(
        name.encode() + b"\n" + comment
        for name, source in sorted(archives.standard_library().items())
        for comment in _COMMENT.findall(source)
        if b"copyright" in comment.lower()
    )
