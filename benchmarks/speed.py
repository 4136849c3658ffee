"""Dealing and analysing expert boards.

Both programs are called from Python, in the same run. A position's first call is not timed, and it
counts only if the two agree on it. Sapper goes through the positions 100 times, since once is so
brief that a hiccup of the machine would decide it. The reference positions come from play, with
probabilities from David Hill's solver. They are not in this repository, and their rows need a copy
in `../shared/reference`.
"""

import json
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from statistics import mean, median

import numpy as np

import sapper
from benchmarks._measure import isolated, time_each, timed
from benchmarks._positions import stuck
from benchmarks._report import Line, duration, figures

REFERENCE = Path(__file__).resolve().parents[2] / "shared/reference/positions.jsonl"
CENTRE = 8, 15
PEER_COVERED = 10
ROUNDS = 100


def beside(theirs: float, ours: float) -> str:
    return f"{duration(theirs)}, {theirs / ours:.0f} times as long"


def peer_boards(count: int) -> list[tuple[np.ndarray, float]]:
    import ms_toollib

    dealt = [timed(ms_toollib.laymine_solvable, 16, 30, 99, *CENTRE) for _ in range(count)]
    return [(np.array(rows) == -1, seconds) for (rows, solvable), seconds in dealt if solvable]


def dealing(count: int, peer_count: int) -> Line:
    seeds = range(count)
    ours = mean(time_each(lambda seed: sapper.generate("expert", "no-guess", CENTRE, seed), seeds))
    work = f"`generate`, expert, no-guess, mean of {count:,}"
    dealt = isolated(peer_boards, peer_count)
    if not dealt:
        return Line(work, duration(ours), "aborted")
    boards = [sapper.Board(mines, CENTRE) for mines, _ in dealt]
    fair = sum(b.spec.mines == 99 and not sapper.solve(b, "safest").guesses for b in boards)
    theirs = mean(seconds for _, seconds in dealt)
    peer = f"{beside(theirs, ours)}; {fair} of its {len(boards)} boards need no guess"
    return Line(work, duration(ours), peer)


def peer_seconds(positions: list[sapper.Position]) -> list[float | None]:
    """The peer's time on each position, or None where its answer is not Sapper's."""
    import ms_toollib

    found: list[float | None] = []
    for position in positions:
        question = np.where(position.covered, PEER_COVERED, position.clues).tolist(), position.mines
        try:
            chances, _ = ms_toollib.cal_probability_onboard(*question)
        except RuntimeError:
            found.append(None)
            continue
        error = np.nanmax(np.abs(sapper.analyze(position).mine_probability - chances))
        seconds = timed(ms_toollib.cal_probability_onboard, *question)[1]
        found.append(seconds if error < 1e-6 else None)
    return found


def surviving_peer_seconds(positions: list[sapper.Position]) -> list[float | None]:
    """As `peer_seconds`, halving the list until any position that aborts the peer is alone."""
    found = isolated(peer_seconds, positions)
    if found is not None or len(positions) == 1:
        return found or [None]
    half = len(positions) // 2
    return surviving_peer_seconds(positions[:half]) + surviving_peer_seconds(positions[half:])


def analysing(positions: list[sapper.Position], source: str) -> Line:
    answered = {
        position: seconds
        for position, seconds in zip(positions, surviving_peer_seconds(positions), strict=True)
        if seconds is not None
    }
    time_each(sapper.analyze, answered)  # The peer's first call is not timed either.
    ours = median(time_each(sapper.analyze, list(answered) * ROUNDS))
    theirs = median(answered.values())
    peer = f"{beside(theirs, ours)}; it agrees on {len(answered)}"
    return Line(f"`analyze`, median of {len(positions)} {source}", duration(ours), peer)


def on_the_reference() -> list[Line]:
    work = "`analyze`, greatest error on the reference positions"
    if not REFERENCE.exists():
        return [Line(work, "not measured: ../shared is absent")]
    positions, error = [], 0.0
    for record in map(json.loads, REFERENCE.read_text().splitlines()):
        position = sapper.Position.parse("\n".join(record["rows"]), record["mines"])
        chances = sapper.analyze(position).mine_probability
        error = max(error, np.nanmax(np.abs(chances - record["mine_probability"])))
        positions.append(position)
    return [
        analysing([p for p in positions if p.width == 30], "expert reference positions"),
        Line(work, f"{error:.1e}"),
    ]


def main() -> None:
    positions = list(islice(dict.fromkeys(islice(stuck("expert"), 1000)), 300))
    lines = [
        dealing(10_000, 500),
        analysing(positions, "expert positions where `safest` guesses"),
        *on_the_reference(),
    ]
    figures(lines, f"ms-toollib {version('ms-toollib')}")
