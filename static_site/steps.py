"""What the steps of the build share: running a tool, and keeping what it made."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
CACHE = ROOT / "build/site"


class BuildError(Exception):
    """The message says what is wrong, in words for the person who is building."""


def say(task: str) -> None:
    print(f"{task}...", file=sys.stderr)


def run(program: str | Path, *arguments: str | Path) -> str:
    """Runs a tool quietly, and returns its standard output."""
    found = shutil.which(program)
    if found is None:
        raise BuildError(
            f"`{program}` was not found. The site needs Node.js 20 or later, with npm."
        )
    done = subprocess.run(
        [found, *arguments], capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BuildError(f"{Path(program).name} failed.\n{done.stdout}{done.stderr[-4000:]}")
    return done.stdout


def digest(*parts: bytes | str | Path) -> str:
    """A short name for these contents. A path stands for its file's bytes."""
    total = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else part
        total.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return total.hexdigest()[:16]


def cached(name: str, key: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. It is made once for each key, whole or not at all."""
    folder = CACHE / name / key
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.parent.mkdir(parents=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            make(draft)
            draft.rename(folder)
    return folder


def files_in(folder: Path) -> dict[str, Path]:
    """Every file, by its path within the folder."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}
