"""Turns a picture's file, or a caller's array, into RGB pixels."""

import io
import re
import warnings
import zlib
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapper.errors import FormatError
from sapper.formats._registry import HEIC_OR_AVIF
from sapper.formats.pictures._grid import Pixels

# An 8K screen has 33 million.
MOST_PIXELS = 50_000_000
_KINDS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
_TOO_LARGE = f"the picture is past the limit of {MOST_PIXELS:,} pixels: crop it to the board"


def decode(data: bytes) -> tuple[Pixels, bool]:
    """The pixels, upright, and whether they are only the first frame of an animation."""
    values, animated = _decoded(data)
    return as_pixels(values), animated


def opacity_of(data: bytes) -> NDArray[np.uint8]:
    """Of each pixel, from 0 to 255."""
    values, _ = _decoded(data)
    has_alpha = values.ndim == 3 and values.shape[2] == 4
    return values[..., 3] if has_alpha else np.full(values.shape[:2], 255, np.uint8)


def _decoded(data: bytes) -> tuple[NDArray[Any], bool]:
    if re.match(HEIC_OR_AVIF, data, re.DOTALL):
        raise FormatError("Sapper does not read HEIC or AVIF pictures: save this one as PNG")
    from PIL import Image, ImageOps  # Late: a browser decodes for itself, and has no Pillow.

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(_without_metadata(data)), formats=_KINDS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            animated = image.format != "MPO" and getattr(image, "is_animated", False)
            image.load()
            with suppress(Exception):  # Damaged EXIF data does the pixels no harm.
                ImageOps.exif_transpose(image, in_place=True)
            mode = "RGBA" if image.has_transparency_data else "RGB"
            if image.mode.startswith("I"):
                values = np.asarray(image).astype(np.uint16)
            else:
                values = np.asarray(image if image.mode == mode else image.convert(mode))
    except Image.DecompressionBombError:
        raise FormatError(_TOO_LARGE) from None
    except MemoryError:
        raise
    except Exception:  # Pillow's decoders raise errors of many classes.
        raise FormatError("the picture's file is damaged or incomplete: save it again") from None
    return values, animated


def _without_metadata(data: bytes) -> bytes:
    """Pillow refuses a whole PNG for a large colour profile or text, or for damaged EXIF data."""
    if not data.startswith(b"\x89PNG"):
        return data
    kept, start = [data[:8]], 8
    while start < len(data) and data[start + 4 : start + 8].isalpha():
        chunk = data[start : start + 12 + int.from_bytes(data[start : start + 4])]
        name, is_sound = chunk[4:8], zlib.crc32(chunk[4:-4]).to_bytes(4) == chunk[-4:]
        if name not in (b"iCCP", b"tEXt", b"zTXt", b"iTXt") and (is_sound or name != b"eXIf"):
            kept.append(chunk)
        start += len(chunk)
    return b"".join(kept)


def as_pixels(values: ArrayLike) -> Pixels:
    """From grey, RGB or RGBA: whole numbers up to 255 (65,535 in uint16), or floats up to 1."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise FormatError("the rows of pixels differ in length") from None
    if array.ndim == 2:
        array = array[..., None]
    if array.ndim != 3 or array.shape[2] not in (1, 3, 4) or array.dtype.kind not in "uif":
        raise FormatError(
            "expected pixels as numbers of shape [height, width], [height, width, 3] or "
            f"[height, width, 4], not {array.dtype} of shape {list(np.shape(values))}"
        )
    if array.shape[0] * array.shape[1] > MOST_PIXELS:
        raise FormatError(_TOO_LARGE)
    if array.dtype != np.uint8:
        least, most = array.min(initial=0), array.max(initial=0)
        full = 1 if array.dtype.kind == "f" and most <= 1 else 255
        full = 65_535 if array.dtype == np.uint16 and most > 255 else full
        if not 0 <= least <= most <= full:
            raise FormatError("pixels must lie between 0 and 255, or between 0.0 and 1.0")
        array = (array * np.float32(255 / full)).round().astype(np.uint8)
    if array.shape[2] == 4 and array[..., 3].min(initial=255) < 255:
        # What shows through is taken to be white, as in most viewers.
        array = (255 - (255 - array[..., :3]) * array[..., 3:].astype(np.uint16) // 255).astype(
            np.uint8
        )
    return array.repeat(3, axis=2) if array.shape[2] == 1 else array[..., :3]
