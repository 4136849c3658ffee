"""Patterns, frames, drills and what to practise.

The steps are those of a hint wherever single clues gave no safe cell, in 500 no-guess expert games
with the mines that single clues prove flagged, and in 500 with no flags. Times are CPU time. The
replays are the expert games in `../shared/samples/replays`, read and reviewed in turn.
"""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import sapper
from benchmarks._report import Line, duration, figures

GAMES = 500
DRILLS = 200
REVIEWS = 1_000
FIRST_SEED = 10_000
REPLAYS = Path(__file__).resolve().parents[2] / "shared" / "samples" / "replays"


def hard_steps(with_flags: bool) -> Iterator[sapper.Step]:
    for seed in range(FIRST_SEED, FIRST_SEED + GAMES):
        board = sapper.generate("expert", "no-guess", seed=seed)
        game = sapper.Game.from_board(board)
        assert board.start
        game.open(board.start)
        while game.status == "playing":
            found = sapper.deduce(game.position, "single")
            safe = found.safe
            if not safe:
                position = sapper.Position(game.position.clues, 99, found.mines * with_flags)
                steps = sapper.hint(position, skip_flagged=True).steps
                yield from (step for step in steps if step.is_hard)
                safe = steps[-1].safe
            for cell in safe:
                if game.status == "playing":
                    game.open(cell)


def step_lines(with_flags: bool) -> Iterator[Line]:
    steps = list(hard_steps(with_flags))
    several = Counter(step.pattern for step in steps if len(step.clues) > 1)
    frames = [frame for step in steps for frame in step.frames]
    flags = "with flags" if with_flags else "no flags"
    named = 1 - several["chain"] / several.total()
    yield Line(
        f"Steps of two or more clues with a name, {flags}", f"{named:.1%} of {several.total():,}"
    )
    yield Line(
        f"Their frames, {flags}",
        f"at most {max(len(step.frames) for step in steps)} in a step, "
        f"{max(len(frame.caption.split()) for frame in frames)} words in a frame, "
        f"{sum(frame.kind == 'search' for frame in frames)} with no story",
    )


def drill_lines() -> Iterator[Line]:
    for name in sapper.PATTERNS:
        began = time.process_time()
        drills = [sapper.drill(name, FIRST_SEED + index) for index in range(DRILLS)]
        each = duration((time.process_time() - began) / DRILLS)
        distinct = len({drill.position for drill in drills})
        reduced = sum(drill.reduced for drill in drills)
        yield Line(
            f"A drill of `{name}`",
            f"{each}; of {DRILLS}, {distinct} differ and {reduced} are reduced",
        )


def review_line() -> Line:
    work = f"{REVIEWS:,} expert replays, read, reviewed and summed up"
    if not (paths := sorted(REPLAYS.glob("expert*"))):
        return Line(work, f"no expert replays in {REPLAYS}")
    began = time.process_time()
    replays = map(sapper.load_replay, islice(cycle(paths), REVIEWS))
    sapper.summarize(sapper.review(replay) for replay in replays)
    return Line(work, duration(time.process_time() - began))


def main() -> None:
    figures([*step_lines(True), *step_lines(False), *drill_lines(), review_line()])
