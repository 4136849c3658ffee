"""How output reaches a file whole."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error.

    A symbolic link is followed, and a file that exists keeps its permissions. A device or a pipe,
    such as /dev/stdout, cannot be replaced and is written to directly.
    """
    path = Path(path)
    old = path.stat() if path.exists() else None
    if old and (not stat.S_ISREG(old.st_mode) or _names_a_descriptor(path)):
        # Appending leaves alone what a shell's `>>` or an earlier command put there.
        with path.open("ab") as file:
            yield file
        return
    if old:
        path.open("ab").close()  # A read-only file is refused, though its folder would allow it.
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if old:
                draft.chmod(stat.S_IMODE(old.st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _names_a_descriptor(path: Path) -> bool:
    """Whether a path leads to an open descriptor, as /dev/stdout does when sent to a file."""
    while not re.fullmatch(r"/dev/fd|/proc/.+/fd", os.path.realpath(path.parent)):
        if not path.is_symlink():
            return False
        path = path.parent / path.readlink()
    return True
