"""Gathers the licences of what the site ships. files/licences/README.txt lists them."""

import html
import re
import shutil
from pathlib import Path

from static_site import archives, core, downloads
from static_site.steps import ROOT, files_in

_COMMENT = re.compile(rb"(?m)(?:^#.*\n)+")


def add_to(folder: Path) -> None:
    shutil.copy(ROOT / "LICENSE", folder / "sapper.txt")
    shutil.copy(core.MUSL_LICENCE, folder / "musl.txt")
    shutil.copy(core.LLVM_LICENCE, folder / "llvm.txt")
    (folder / "python-modules.txt").write_bytes(_notices_in_modules())
    for name, version, sha256 in downloads.WITHIN_PYODIDE:
        package = downloads.npm_package(name, version, sha256)
        shutil.copy(package / "LICENSE", folder / f"{name}.txt")
    with downloads.numpy() as wheel:
        for member in wheel.infolist():
            if (name := member.filename.partition("/licenses/")[2]) and not member.is_dir():
                member.filename = name
                wheel.extract(member, folder / "numpy")
    with downloads.lazy_loader() as wheel:
        [licence] = [name for name in wheel.namelist() if "/licenses/" in name]
        (folder / "lazy-loader.txt").write_bytes(wheel.read(licence))
    (folder / "index.html").write_bytes(_index(folder).encode())


def _index(folder: Path) -> str:
    """README.txt as a page that links to each text, since few hosts list a folder."""
    readme = html.escape((folder / "README.txt").read_text("utf-8"))
    readme = re.sub(r"(?m)^[\w-]+\.txt", lambda name: _link(name[0]), readme)
    of_numpy = "\n".join(_link(name) for name in files_in(folder) if name.startswith("numpy/"))
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Licences</title>\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<pre>{readme}\nNumPy's texts\n\n{of_numpy}</pre>\n"
    )


def _link(name: str) -> str:
    return f'<a href="{name}">{name}</a>'


def _notices_in_modules() -> bytes:
    """They are comments, which the bytecode that is shipped has lost."""
    return b"\n".join(
        name.encode() + b"\n" + comment
        for name, source in sorted(archives.standard_library().items())
        for comment in _COMMENT.findall(source)
        if b"copyright" in comment.lower()
    )
