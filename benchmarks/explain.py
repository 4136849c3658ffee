"""Explanations and hints.

The expert positions come from 1,000 games by `safest`: every proven move that takes more than two
clues, and one in fifty of the others. The large boards were clicked on every seventh row and
column.
"""

import statistics
from collections.abc import Iterator

import numpy as np

import sapper
from benchmarks._measure import time_each, timed
from benchmarks._report import Line, duration, figures

GAMES = 1_000

Question = tuple[sapper.Position, tuple[int, int]]


def expert_questions() -> Iterator[Question]:
    """Every move that takes more than two clues, and one in fifty of the other proven moves."""
    for seed in range(GAMES):
        board = sapper.generate("expert", "opening", seed=seed)
        game = sapper.Game.from_board(board)
        for index, move in enumerate(sapper.solve(board, "safest").moves):
            if move.method == "count" or (move.method in ("single", "subset") and index % 50 == 1):
                yield game.position, move.cell
            game.open(move.cell)


def partly_open(side: int) -> sapper.Position:
    """A board that was clicked on every seventh row and column, but never on a mine."""
    board = sapper.generate(sapper.Spec(side, side, side * side // 6), "opening", seed=1)
    game = sapper.Game.from_board(board)
    for row, column in np.argwhere(~board.mines[::7, ::7]) * 7:
        game.open((row, column))
    return game.position


def line(work: str, seconds: list[float]) -> Line:
    measured = f"median {duration(statistics.median(seconds))}, worst {duration(max(seconds))}"
    return Line(f"{work} ({len(seconds):,} calls)", measured)


def main() -> None:
    questions = list(expert_questions())
    runs = [timed(sapper.explain, position, cell) for position, cell in questions]
    assert all(
        steps[-1].safe == (cell,) for (steps, _), (_, cell) in zip(runs, questions, strict=True)
    )
    by_total = [seconds for steps, seconds in runs if any(step.uses_total for step in steps)]
    lines = [
        line("`explain`, expert", [seconds for _, seconds in runs]),
        line("Those whose proof uses the total of mines", by_total),
        line("`hint`, expert", time_each(sapper.hint, (p for p, _ in questions))),
    ]
    for side in (200, 1_000):
        position = partly_open(side)
        safe = sapper.analyze(position).safe
        seconds = [timed(sapper.explain, position, cell)[1] for cell in safe[:: len(safe) // 100]]
        lines.append(line(f"`explain`, {side:,}x{side:,}", seconds))
        _, once = timed(sapper.hint, position)
        lines.append(Line(f"`hint`, {side:,}x{side:,} (one call)", duration(once)))
    figures(lines)
