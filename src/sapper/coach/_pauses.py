"""A game's longest pauses, each with the safe move that was at hand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise

import numpy as np

from sapper._base import Cell
from sapper.coach._moves import nearest_move
from sapper.coach.proofs import CLOSE, Hint, Step
from sapper.replay import Replay

_PAUSES = 3


@dataclass(frozen=True)
class Pause:
    """For `seconds` from `time` the board did not change, until the action at `index`.

    `safe_cell` is the nearest to where the pointer rested, if one lay within two cells of it, and
    else the nearest to that action. `steps` prove it. It is None if no cell was known to be safe.
    """

    index: int
    time: float
    seconds: float
    safe_cell: Cell | None
    steps: tuple[Step, ...]
    text: str


def longest_pauses(replay: Replay, changes: list[tuple[int, float | None]]) -> Iterator[Pause]:
    """`changes` has the index and the time of each action that changed the board."""
    gaps = [
        (round(end - start, 9), start, index)
        for (_, start), (index, end) in pairwise(changes)
        if start is not None and end is not None and end > start
    ]
    for seconds, start, index in nlargest(_PAUSES, gaps, key=lambda gap: gap[0]):
        found = _move_at_hand(replay, index, _pointed_at(replay, start, start + seconds))
        if found is None:
            yield Pause(index, start, seconds, None, (), "The position was too hard to count.")
        elif found.cell is None:
            yield Pause(index, start, seconds, None, (), "No cell was safe: a guess was forced.")
        else:
            text = f"The nearest safe cell was {found.cell}."
            yield Pause(index, start, seconds, found.cell, found.steps, text)


def _move_at_hand(replay: Replay, index: int, pointed: Cell | None) -> Hint | None:
    position = replay.position_after(index)
    if pointed:
        found = nearest_move(position, pointed)
        if found is None or found.cell is None or _is_close(found.cell, pointed):
            return found
    return nearest_move(position, replay.actions[index].cell)


def _is_close(cell: Cell, other: Cell) -> bool:
    """On the screen, where a track is drawn in squares."""
    return max(abs(cell[0] - other[0]), abs(cell[1] - other[1])) <= CLOSE


def _pointed_at(replay: Replay, start: float, end: float) -> Cell | None:
    """The cell on which the pointer spent the most of this time, if the replay has its track."""
    if replay.track is None:
        return None
    samples = replay.track.samples
    stays = np.diff((samples[:, 0] / 1000).clip(start, end), append=end)
    places = samples[stays > 0][:, [2, 1]] // replay.track.cell_size
    seconds = Counter[Cell]()
    for (row, column), stay in zip(places.tolist(), stays[stays > 0].tolist(), strict=True):
        if 0 <= row < replay.board.height and 0 <= column < replay.board.width:
            seconds[row, column] += stay
    return max(seconds, key=seconds.__getitem__, default=None)
