"""Loading a replay, in whichever format it is."""

import io
import os
import re
from pathlib import PurePath

from sapper.errors import FormatError
from sapper.formats._files import Source, opened
from sapper.formats._load import read
from sapper.formats._registry import FORMATS
from sapper.replay import Replay

MOST_BYTES = 32 << 20

# Lines of RAWVF, or JSON.
_TEXT = re.compile(r'\n.|^\s*\{\s*"')
_OF_REPLAYS = {name: entry for name, entry in FORMATS.items() if "replay" in entry.holds}
_BINARY = {entry.suffix: name for name, entry in _OF_REPLAYS.items() if entry.binary}


def load_replay(source: Source | bytes, format: str | None = None) -> Replay:
    """The game in a replay file: AVF, RMV, EVF, MVF, RAWVF or Sapper's JSON.

    `source` is a path, the file's bytes or text, an open file, or "-" for standard input. The
    format is told by the content unless `format` names it. A damaged or cut-off file raises
    `FormatError`.
    """
    if isinstance(source, str) and _TEXT.search(source) and not os.path.lexists(source):
        source = source.encode(errors="replace")
    if isinstance(source, bytes | bytearray | memoryview):
        source = io.BytesIO(source)
    with opened(source) as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise FormatError(f"the file is past the limit of {MOST_BYTES >> 20} MiB for a replay")
    try:
        reading = read(data, format)
    except FormatError:
        # Where the content shows no format, the suffix's reader can name the cause.
        suffix = PurePath(source).suffix.lower() if isinstance(source, str | os.PathLike) else ""
        is_known = any(FORMATS[name].recognises(data) for name in _BINARY.values())
        if format or is_known or not data or suffix not in _BINARY:
            raise
        reading = read(data, _BINARY[suffix])
    if reading.replay is None:
        held = type(reading.value).__name__.lower()
        raise FormatError(f"this is a {held} with no moves, where a replay is expected")
    return reading.replay
