"""Telling the formats apart."""

import re
from collections.abc import Iterator
from typing import IO

from sapper.formats import _json, _plain
from sapper.formats._reading import Reading


def readings(file: IO[bytes], format: str | None, mines: int | None) -> Iterator[Reading]:
    text = file.read().decode("utf-8-sig", "replace").strip()
    if text.startswith("{"):
        yield from map(_json.read, text.splitlines())
    else:
        yield from map(_plain.read, re.split(r"\n\n(?=\d+x)", text))
