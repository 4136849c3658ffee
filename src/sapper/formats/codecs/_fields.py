"""The `key: value` lines that Metasweeper and RAWVF put above their grids."""

import re

from sapper._base import board_size, brief
from sapper.errors import FormatError
from sapper.formats._lines import Line


def number(lines: list[Line], key: str) -> int | None:
    for line in lines:
        name, colon, value = line.text.partition(":")
        if colon and name.strip().lower() == key:
            if not re.fullmatch("[0-9]{1,18}", value.strip()):
                raise FormatError(
                    f"{key} at line {line.number} must be a whole number, "
                    f"not {brief(value.strip())}"
                )
            return int(value)
    return None


def size(lines: list[Line], width_key: str, height_key: str) -> tuple[int, int]:
    width, height = number(lines, width_key), number(lines, height_key)
    if width is None or height is None:
        raise FormatError(f"the field {width_key if width is None else height_key!r} is missing")
    return board_size(width, height)
