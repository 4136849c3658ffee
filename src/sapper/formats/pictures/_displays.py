"""Reads the red displays that the classic games show above the board."""

import numpy as np

from sapper._base import Mask
from sapper.formats.pictures._blobs import Blob, names_of
from sapper.formats.pictures._grid import Floats, Grid, Pixels

# The middle of each segment, down and across, in reading order.
_SEGMENTS = ((0.06, 0.5), (0.28, 0.12), (0.28, 0.88), (0.5, 0.5))
_SEGMENTS_BELOW = ((0.72, 0.12), (0.72, 0.88), (0.94, 0.5))
_HOLES = ((0.28, 0.5), (0.72, 0.5))
_SIGNS = {
    **{"1110111": "0", "0010010": "1", "1011101": "2", "1011011": "3", "0111010": "4"},
    **{"1101011": "5", "1101111": "6", "0101111": "6", "1010010": "7", "1110010": "7"},
    **{"1111111": "8", "1111011": "9", "1111010": "9", "0001000": "-"},
}


def runs(mask: Mask, gap: float = 0) -> list[slice]:
    """The stretches that are set, joined across gaps of up to `gap`."""
    places = np.flatnonzero(mask)
    parts = np.split(places, np.flatnonzero(np.diff(places) > gap + 1) + 1)
    return [slice(int(part[0]), int(part[-1]) + 1) for part in parts if len(part)]


def read_displays(pixels: Pixels, grid: Grid) -> list[int | None]:
    """From left to right, with None for one that cannot be read."""
    left, top, right, _ = grid.box
    pitch = grid.rows.pitch
    rows = slice(max(round(top - 5 * pitch), 0), max(round(top), 0))
    above = pixels[rows, max(round(left - pitch), 0) : round(right + pitch)].astype(np.float32)
    red = above[..., 0] - np.maximum(above[..., 1], above[..., 2])
    if red.max(initial=0) < 120:
        return []
    # Unlit segments are often drawn too, in dark red.
    red /= np.quantile(red[red > 0.6 * red.max()], 0.75)
    lit = red > 0.68
    # Red on a bright ground, such as the outline of a yellow face, is no display.
    lit &= above[..., 1] < 90
    for band in reversed(runs(lit.sum(axis=1) > 1, pitch / 5)):
        height = band.stop - band.start
        if height >= max(0.5 * pitch, 9):
            displays = runs(lit[band].sum(axis=0) > 1, 0.7 * height)
            numbers = (_number(above[band], red[band], lit[band], span) for span in displays)
            return [
                _printed(above, lit, band, span) if number is None else number
                for number, span in zip(numbers, displays, strict=True)
            ]
    return []


def _printed(colours: Floats, lit: Mask, band: slice, span: slice) -> int | None:
    """Three digits in an ordinary font, on the dark ground of a display."""
    signs = runs(lit[band, span].sum(axis=0) > 0)
    if len(signs) != 3 or np.median(colours[band, span, 1]) > 60:
        return None
    blobs = [Blob(band.start, span.start + s.start, band.stop, span.start + s.stop) for s in signs]
    text = "".join(names_of(colours.astype(np.uint8), blobs))
    return int(text) if text.isdigit() else None


def _number(colours: Floats, red: Floats, lit: Mask, span: slice) -> int | None:
    height = len(red)
    signs = runs(lit[:, span].mean(axis=0) > 0.04)
    signs = [sign for sign in signs if lit[:, span][:, sign].sum() > height**2 / 40]
    widths = [sign.stop - sign.start for sign in signs]
    if not 2 <= len(signs) <= 4 or max(widths) > 0.75 * height:
        return None
    width = max(*widths, 0.45 * height)
    if np.diff([sign.stop for sign in signs]).min() < 0.85 * width:
        return None

    def level(values: Floats, right: int, down: float, across: float) -> float:
        y, x = down * height, right - (1 - across) * width
        reach = max(height / 24, 0.6)
        rows, columns = (
            slice(max(round(at - reach), 0), max(round(at + reach), 1)) for at in (y, x)
        )
        return float(values[rows, columns].mean())

    text = ""
    for sign in signs:
        right = span.start + sign.stop
        levels = np.array([level(red, right, *at) for at in _SEGMENTS + _SEGMENTS_BELOW])
        if lit[:, span][:, sign].any(axis=1).mean() < 0.3 and levels[3] > 0.6:
            text += "-"
            continue
        unclear = (np.abs(levels - 0.58) < 0.04).any()
        if unclear or max(level(colours[..., 0], right, *at) for at in _HOLES) > 130:
            return None
        text += _SIGNS.get("".join("01"[int(each > 0.58)] for each in levels), "?")
    return int(text) if text.removeprefix("-").isdigit() else None
