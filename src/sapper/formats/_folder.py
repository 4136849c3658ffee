"""Writing a pack as a folder, with a file for each board."""

# A `Path` for each file would take longer than writing the file.
# ruff: noqa: PTH104, PTH123, PTH208

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from sapper._base import brief, one_of
from sapper.errors import InvalidSpec
from sapper.formats._registry import FORMATS, WRITABLE
from sapper.formats._save import Drawable, write_boards

_NAME = re.compile(r"board_[0-9]+\..+", re.IGNORECASE)
_FEWEST_DIGITS = 4


def dump_folder(
    boards: Iterable[Drawable], folder: str | os.PathLike[str], format: str = "text", first: int = 1
) -> int:
    """Writes `board_0001` and so on, with the format's suffix, and returns how many.

    The files appear only once all are written. A folder that has such files already is refused,
    since two packs in one folder would pass for one.
    """
    format, folder = one_of(format, WRITABLE, "format"), Path(folder)
    is_new = not os.path.lexists(folder)
    if is_new:
        folder.parent.mkdir(parents=True, exist_ok=True)
    else:
        _require_no_boards(folder)
    draft = (folder.parent if is_new else folder) / f".boards.{os.urandom(4).hex()}.part"
    try:
        draft.mkdir()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None
    try:
        count = _write_numbered(boards, draft, format, first)
        if os.path.lexists(folder):
            _move_all(draft, folder)
        else:
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return count


def _require_no_boards(folder: Path) -> None:
    if taken := [path.name for path in folder.iterdir() if _NAME.fullmatch(path.name)]:
        raise InvalidSpec(
            f"{brief(str(folder))} already has boards, such as {brief(min(taken))}: "
            "remove them, or name another folder"
        )


def _write_numbered(boards: Iterable[Drawable], draft: Path, format: str, first: int) -> int:
    def path(number: int, digits: int = _FEWEST_DIGITS) -> str:
        return f"{draft}/board_{number:0{digits}}{FORMATS[format].suffix}"

    warned: set[str] = set()
    count = 0
    for board in boards:
        with open(path(first + count), "xb") as file:
            write_boards([board], file, format, warned)
        count += 1
    # The names are made as long as the last one, so that they sort by their numbers.
    digits = len(str(first + count - 1))
    for number in range(first, first + count) if digits > _FEWEST_DIGITS else ():
        os.rename(path(number), path(number, digits))
    return count


def _move_all(draft: Path, folder: Path) -> None:
    _require_no_boards(folder)  # Another run may have finished meanwhile.
    names = os.listdir(draft)
    try:
        for name in names:
            os.rename(f"{draft}/{name}", f"{folder}/{name}")
    except BaseException:
        for name in names:
            (folder / name).unlink(missing_ok=True)
        raise
