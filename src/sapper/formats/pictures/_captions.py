"""Reads the numbers that are printed around a board, among which may be its counter."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper.formats.pictures._blobs import Blob, blobs_in, inks_of, names_of
from sapper.formats.pictures._grid import Grid, Pixels

# How far from the board a counter may be, in cells: above, below and beside it.
_ABOVE, _BELOW, _BESIDE = 7, 4, 7
_SMALLEST_PRINT = 7
_MOST_SIGNS = 160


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
    sized = [blob for blobs in inks for blob in blobs if _SMALLEST_PRINT < blob.height < 3 * pitch]
    icons = np.array(sized, int).reshape(-1, 4)
    words = [word for blobs in inks[1:] for word in _words(blobs, 2 * pitch)]
    words = [word for word in words if len(word) > 1 or _beside(icons, word)]
    signs = [blob for word in words for blob in word]
    if not 0 < len(signs) <= _MOST_SIGNS:
        return
    names = dict(zip(signs, names_of(pixels, signs), strict=True))
    for word in words:
        inner = word[1:-1]
        text = "".join("/" if b in inner and _is_slash(pixels, b) else names[b] for b in word)
        number, slash, whole = text.strip("*").partition("/")
        if number.isdigit() and whole.isdigit():
            yield Caption(int(number), int(whole), False)
        elif number.isdigit() and not slash:
            digits = [blob for blob in word if names[blob].isdigit()]
            # The colon of a time may be too faint to see, but not the room that it takes.
            steps = np.diff([blob.left + blob.right for blob in digits]) / 2
            if len(steps) > 1 and np.ptp(steps) > 0.2 * digits[0].height:
                continue
            beside = _beside(icons, digits)
            yield Caption(int(number), None, bool(beside) and "*" in names_of(pixels, beside))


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


def _is_slash(pixels: Pixels, blob: Blob) -> bool:
    grey = pixels[blob.top : blob.bottom, blob.left : blob.right].mean(axis=2)
    ink = np.abs(grey - grey[0, 0]).ravel() ** 2
    if blob.width < 3 or np.count_nonzero(ink) < 3:
        return False
    (down, both), (_, across) = np.cov(np.indices(grey.shape).reshape(2, -1), aweights=ink, ddof=0)
    return bool(both < -0.82 * np.sqrt(down * across))


def _beside(boxes: NDArray[np.intp], word: list[Blob]) -> list[Blob]:
    """Those of the boxes that could be the word's icon."""
    top, left, bottom, right = boxes.T
    first, middle = word[0], (word[0].top + word[0].bottom) / 2
    gap, size = np.maximum(first.left - right, left - word[-1].right), bottom - top
    fits = (top < middle) & (middle < bottom) & (gap > 0) & (gap < 2.5 * first.height)
    fits &= (size > 0.9 * first.height) & (size < 3.5 * first.height)
    fits &= (right - left > 0.5 * size) & (right - left < 1.4 * size)
    return [Blob(*box) for box in boxes[fits].tolist()]
