"""The names in a replay file, which older programs wrote in their machine's code page."""

from typing import Any


class UndecodedName(str):
    """A name that is not UTF-8. It reads with U+FFFD for such bytes, and keeps them as `saved`."""

    saved: bytes

    def __new__(cls, saved: bytes) -> "UndecodedName":
        name = super().__new__(cls, saved.decode(errors="replace"))
        name.saved = saved
        return name

    def __reduce__(self) -> tuple[Any, ...]:
        return UndecodedName, (self.saved,)


def name_in(saved: bytes) -> str | None:
    saved = saved.strip(b"\0 \r\n")
    try:
        return saved.decode() or None
    except UnicodeDecodeError:
        return UndecodedName(saved)
