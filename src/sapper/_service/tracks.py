"""A replay's track as a short text, for the browser to store.

The text is the size of a cell, a colon, and the steps from each sample to the next: 64-bit numbers,
low byte first, compressed by zlib, in base 64.
"""

import base64
import zlib

import numpy as np

from sapper.errors import FormatError
from sapper.replay import Track

_MOST_SAMPLES = 1_000_000
_STEP = np.dtype(("<i8", 3))


def track_text(track: Track) -> str:
    steps = np.diff(track.samples, axis=0, prepend=0).astype(_STEP.base)
    return f"{track.cell_size}:{base64.b64encode(zlib.compress(steps.tobytes())).decode()}"


def parse_track(text: str) -> Track:
    size, _, code = text.partition(":")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(code), _MOST_SAMPLES * _STEP.itemsize)
        if unpacker.eof:
            return Track(np.frombuffer(data, _STEP).cumsum(axis=0), int(size))
    except (ValueError, zlib.error):
        pass
    raise FormatError(f"this replay's track is damaged, or has over {_MOST_SAMPLES:,} samples")
