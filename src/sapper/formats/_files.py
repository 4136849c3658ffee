"""Where input comes from, and where output goes."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from sapper._base import whole_file as whole_file
from sapper.errors import FormatError

Source = str | os.PathLike[str] | IO[Any]

_LINK = (
    r"(?i)\s*<?(?:[a-z]+://"  # A whole address,
    r"|.*[?&#]\w+=|\w+=.*&"  # its query,
    r"|(?:.*\?)?mines/\d+/\d+/[.\da-z]*$"  # a puzz.link puzzle,
    r"|(?:.*#)?\d+(?:x\d+)?(?:n\d+)?a?(?:x\d+y\d+)?(?:[:#]|%3a|%23)"  # a Tatham ID,
    r"|(?:[0-9a-f]{2}\s*){4,}$)"  # or MBF as hex.
)


def is_link(source: str) -> bool:
    """Whether an argument is itself the data, such as a link or a game ID, and names no file."""
    # Path.exists would raise on a link too long to be a file's name.
    return not os.path.lexists(source) and re.match(_LINK, source) is not None


@contextmanager
def opened(source: Source) -> Iterator[IO[bytes]]:
    """The bytes of a path, a link, an open file, or standard input for "-"."""
    if source == "-":
        source = getattr(sys.stdin, "buffer", sys.stdin or io.BytesIO())
    if isinstance(source, str) and is_link(source):
        yield io.BytesIO(source.encode(errors="replace"))
    elif isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            yield file
    elif not hasattr(source, "read"):
        raise FormatError(f"expected a path, a link or an open file, not {type(source).__name__}")
    elif isinstance(source.read(0), str):
        try:
            text = source.read()
        except UnicodeDecodeError as error:
            raise FormatError(f'the file is not {error.encoding} text: open it with "rb"') from None
        yield io.BytesIO(text.encode(errors="replace"))
    else:
        yield source
