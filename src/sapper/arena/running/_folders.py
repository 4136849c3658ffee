"""Which files of a folder hold boards, and in what order."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sapper.spec import LEVELS

_CLUTTER = re.compile(r"(?i)\..*|(readme|licen[cs]e)(\.\w+)?|thumbs\.db|desktop\.ini|.*~|__macosx")
_LEVEL_ORDER = {name: str(rank) for rank, name in enumerate(["easy", *LEVELS])}


def sets_in(
    folder: Path, _above: frozenset[str] = frozenset()
) -> Iterator[tuple[Path, list[Path]]]:
    """The folder with its files. One that has no files gives the sets of its subfolders."""
    if (real := os.path.realpath(folder)) in _above:  # A link back up the tree.
        return
    entries = sorted((p for p in folder.iterdir() if not _CLUTTER.fullmatch(p.name)), key=_order)
    if files := [path for path in entries if path.is_file()]:
        yield folder, files
        return
    for path in entries:
        if path.is_dir():
            yield from sets_in(path, _above | {real})


def _order(path: Path) -> tuple[str, str]:
    """As people count, world_2 before world_10; and folders named for levels from the easiest."""
    rank = _LEVEL_ORDER.get(path.name.lower()) if path.is_dir() else None
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), rank or path.name), path.name
