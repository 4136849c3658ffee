"""Reads the numbers that are printed around a board, among which may be its counter."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sapper.formats.pictures._blobs import Blob, blobs_in, inks_of, tile_of
from sapper.formats.pictures._grid import Grid, Pixels
from sapper.formats.pictures._network import BLANK, FLAG, MINE, guess

# How far from the board a counter may be, in cells: above, below and beside it.
_ABOVE, _BELOW, _BESIDE = 7, 4, 7
_SMALLEST_PRINT = 7
_MOST_SIGNS = 160
_SURE = np.log(0.9)


class Caption(NamedTuple):
    """A number, perhaps written as a part `of` another, and whether a flag or a mine is by it."""

    number: int
    of: int | None
    by_icon: bool


def read_captions(pixels: Pixels, grid: Grid) -> list[Caption]:
    pitch = grid.rows.pitch
    left, top, right, bottom = grid.box
    x, y = max(round(left - _BESIDE * pitch), 0), max(round(top - _ABOVE * pitch), 0)
    step = max(round(pitch / 50), 1)
    near = pixels[
        y : round(bottom + _BELOW * pitch) : step, x : round(right + _BESIDE * pitch) : step
    ]
    left, right = (max(round((edge - x) / step), 0) for edge in (left, right))
    top, bottom = (max(round((edge - y) / step), 0) for edge in (top, bottom))
    strips = near[:top], near[bottom:], near[top:bottom, right:], near[top:bottom, :left]
    return [
        caption
        for strip in strips
        if min(strip.shape[:2]) > _SMALLEST_PRINT
        for caption in _captions(strip, pitch / step)
    ]


def _captions(pixels: Pixels, pitch: float) -> Iterator[Caption]:
    inks = [blobs_in(ink) for ink in inks_of(pixels, round(max(pitch / 2, 10)))]
    icons = [blob for blobs in inks for blob in blobs if _SMALLEST_PRINT < blob.height < 3 * pitch]
    words = [word for blobs in inks[1:] for word in _words(blobs, 2 * pitch)]
    signs = [blob for word in words for blob in word]
    if not 0 < len(signs) <= _MOST_SIGNS:
        return
    names = dict(zip(signs, _names(pixels, signs), strict=True))
    for word in words:
        text = "".join("/" if _is_slash(pixels, blob) else names[blob] for blob in word)
        number, slash, whole = text.strip("*").partition("/")
        if number.isdigit() and whole.isdigit():
            yield Caption(int(number), int(whole), False)
        elif number.isdigit() and not slash:
            digits = [blob for blob in word if names[blob].isdigit()]
            # The colon of a time may be too faint to see, but not the room that it takes.
            steps = np.diff([blob.left + blob.right for blob in digits]) / 2
            if len(steps) > 1 and np.ptp(steps) > 0.2 * digits[0].height:
                continue
            beside = [icon for icon in icons if _is_beside(icon, digits[0], digits[-1])]
            yield Caption(int(number), None, bool(beside) and "*" in _names(pixels, beside))


def _words(blobs: list[Blob], tallest: float) -> Iterator[list[Blob]]:
    """Short rows of signs of one height. Times, and words with small letters, are left out."""
    blobs = sorted((blob for blob in blobs if blob.height <= tallest), key=lambda blob: blob.left)
    boxes = np.array(blobs).reshape(-1, 4)
    taken = set()
    for first in blobs:
        height = first.height
        if first in taken or height < _SMALLEST_PRINT or first.width > height:
            continue
        level = (boxes[:, 0] > first.top - height / 3) & (boxes[:, 2] < first.bottom + height / 3)
        line = [blobs[index] for index in np.flatnonzero(level)]
        word, small = [first], False
        for blob in line:
            is_sign = 0.8 < blob.height / height < 1.4 and blob.width <= height
            gap = max(blob.left - word[-1].right, first.left - blob.right)
            if blob.left > first.left and is_sign and gap < 0.75 * height:
                word.append(blob)
            elif blob != first and 0 <= gap < 0.45 * height and blob.height <= 0.8 * height:
                small = True
        taken.update(word)
        if not small and len(word) <= 7:
            yield word


def _names(pixels: Pixels, blobs: list[Blob]) -> list[str]:
    """A digit, `*` for a flag or a mine, or `?`."""
    scores = guess(np.stack([tile_of(pixels, blob) for blob in blobs])).symbols
    known = {digit: str(digit) for digit in range(BLANK)} | {FLAG: "*", MINE: "*"}
    return [known.get(int(each.argmax()), "?") if each.max() > _SURE else "?" for each in scores]


def _is_slash(pixels: Pixels, blob: Blob) -> bool:
    grey = pixels[blob.top : blob.bottom, blob.left : blob.right].mean(axis=2)
    ink = np.abs(grey - grey[0, 0]).ravel() ** 2
    if blob.width < 3 or np.count_nonzero(ink) < 3:
        return False
    (down, both), (_, across) = np.cov(np.indices(grey.shape).reshape(2, -1), aweights=ink, ddof=0)
    return bool(both < -0.82 * np.sqrt(down * across))


def _is_beside(icon: Blob, first: Blob, last: Blob) -> bool:
    gap = max(first.left - icon.right, icon.left - last.right)
    level = icon.top < (first.top + first.bottom) / 2 < icon.bottom
    fits = 0.8 < icon.height / first.height < 3.5 and 0.5 < icon.width / icon.height < 1.4
    return level and fits and 0 < gap < 2.5 * first.height
