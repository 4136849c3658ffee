"""Judges the reading of a screenshot against its answer."""

from typing import NamedTuple

import numpy as np

import sapper
from sapper._base import SIDES
from sapper.formats import Reading
from training.pictures.games import symbols_of

OUTCOMES = (
    "Exact",
    "Wrong only where marked",
    "A part, and says so",
    "Refused",
    "Wrong size",
    "Wrong and not marked",
)
TOTALS = ("Read right", "Assumed right", "None", "Assumed wrong", "Read wrong")


class Score(NamedTuple):
    """One of `OUTCOMES`, and one of `TOTALS` if a grid was read and the answer has a total."""

    grid: str
    total: str | None


def score(data: bytes, answer: sapper.Position) -> Score:
    try:
        reading = sapper.formats.read(data)
    except sapper.FormatError:
        return Score("Refused", None)
    return Score(_of_grid(reading, answer), _of_total(reading, answer))


def _of_grid(reading: Reading, answer: sapper.Position) -> str:
    position = reading.likely
    assert position is not None
    if symbols_of(position) == symbols_of(answer):
        return "Exact"
    if _is_a_true_part(reading, answer):
        return "A part, and says so"
    if position.clues.shape != answer.clues.shape:
        return "Wrong size"
    wrong = {tuple(cell) for cell in np.argwhere(position.clues != answer.clues).tolist()}
    wrong |= set(position.flags) ^ set(answer.flags)
    return "Wrong only where marked" if wrong <= set(reading.doubtful) else "Wrong and not marked"


def _of_total(reading: Reading, answer: sapper.Position) -> str | None:
    assert reading.likely is not None and reading.picture is not None
    if answer.mines is None:
        return None
    if reading.likely.mines is None:
        return "None"
    how = "Assumed" if reading.picture.total_is_assumed else "Read"
    return f"{how} {'right' if reading.likely.mines == answer.mines else 'wrong'}"


def _is_a_true_part(reading: Reading, answer: sapper.Position) -> bool:
    """Whether each edge that is not called into question is real, and each unmarked cell right."""
    assert reading.likely is not None and reading.picture is not None
    read, whole = (np.array([*map(list, symbols_of(each))]) for each in (reading.likely, answer))
    for cell in reading.doubtful:
        read[cell] = ""
    free = [side in reading.picture.cut_off for side in SIDES]
    below, beside = np.subtract(whole.shape, read.shape).tolist()
    return any(free) and any(
        ((read == "") | (read == whole[y:, x:][: read.shape[0], : read.shape[1]])).all()
        for y in range(below + 1)
        for x in range(beside + 1)
        if all(np.logical_or(free, (y == 0, x == beside, y == below, x == 0)))
    )
