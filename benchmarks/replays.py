"""Reading, reviewing and measuring, beside ms-toollib.

The replays are the expert games in `../shared/samples/replays`, or in the folder that the variable
`SAPPER_REPLAYS` names. Each time is a file's best of five, and the peer reads each file in a
process of its own, since it aborts on some. The boards are the 60 expert layouts of
`../shared/reference/zini.jsonl`, or else those of seeds 1,000 to 1,059.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import ms_toollib

import sapper
from benchmarks._measure import isolated, timed
from benchmarks._report import Line, duration, figures

SHARED = Path(__file__).resolve().parents[2] / "shared"
REPLAYS = Path(os.environ.get("SAPPER_REPLAYS", SHARED / "samples" / "replays")).resolve()
LAYOUTS = SHARED / "reference" / "zini.jsonl"
EXPERT = sapper.Spec.parse("expert")
BINARY = (".avf", ".rmv", ".evf", ".mvf")
RUNS = 5


def best(call: Callable[..., object], *arguments: Any) -> float:
    return min(timed(call, *arguments)[1] for _ in range(RUNS))


def peer_statistics(path: Path) -> tuple[float, ...]:
    video = getattr(ms_toollib, f"{path.suffix[1:].title()}Video")(str(path))
    video.parse()
    video.analyse()
    video.current_time = 1e8
    return video.bbbv, video.bbbv_solved, video.ce, video.cl, video.path, video.stnb


def read_by_both(path: Path, scratch: str) -> tuple[float, float]:
    os.chdir(scratch)  # The peer leaves a log where it aborts.
    return best(sapper.load_replay, path), best(peer_statistics, path)


def replay_lines() -> list[Line]:
    paths = [path for path in sorted(REPLAYS.glob("*")) if path.suffix.lower() in BINARY]
    replays = {path: sapper.load_replay(path) for path in paths}
    replays = {path: replay for path, replay in replays.items() if replay.board.spec == EXPERT}
    if not replays:
        return [Line("Reading and reviewing", f"no expert replays in {REPLAYS}")]
    with TemporaryDirectory() as scratch:
        pairs = [pair for path in replays if (pair := isolated(read_by_both, path, scratch))]
    ours, theirs = map(mean, zip(*pairs, strict=True))
    worst = max(one / other for one, other in pairs)
    reviews = [best(sapper.review, replay) for replay in replays.values()]
    return [
        Line("Expert replays read", str(len(replays)), str(len(pairs))),
        Line(
            "Reading one that both read, with its statistics: mean",
            f"{duration(ours)} ({ours / theirs:.1f} times the peer; at worst {worst:.1f})",
            duration(theirs),
        ),
        Line("`review`: mean, and slowest", f"{duration(mean(reviews))}, {duration(max(reviews))}"),
    ]


def expert_boards() -> list[sapper.Board]:
    if not LAYOUTS.exists():
        return [sapper.generate(EXPERT, seed=seed) for seed in range(1_000, 1_060)]
    records = map(json.loads, LAYOUTS.read_text().splitlines())
    boards = [sapper.Board.parse("\n".join(record["rows"])) for record in records]
    return [board for board in boards if board.spec == EXPERT]


def peer_measures(numbers: list[list[int]]) -> sapper.Measures:
    board = ms_toollib.Board(numbers)
    greedy, human = ms_toollib.cal_zini(numbers), ms_toollib.cal_hzini(numbers)
    return sapper.Measures(board.bbbv, board.op, board.isl, greedy, human)


def board_lines() -> list[Line]:
    boards = expert_boards()
    numbers = [board.numbers.tolist() for board in boards]
    measures = list(map(sapper.measure, boards))
    if measures != list(map(peer_measures, numbers)):
        raise AssertionError("the peer measures a board differently")
    searches = [timed(sapper.fewest_clicks, board) for board in boards]
    return [
        Line(
            "`measure`: mean",
            duration(mean(best(sapper.measure, board) for board in boards)),
            duration(mean(best(peer_measures, each) for each in numbers)),
        ),
        Line(
            f"`fewest_clicks`: mean clicks on {len(boards)} boards",
            f"{mean(len(actions) for actions, _ in searches):.2f}",
            f"{mean(each.zini for each in measures):.2f} (greedy ZiNi)",
        ),
        Line("`fewest_clicks`: mean time", duration(mean(seconds for _, seconds in searches))),
    ]


def main() -> None:
    figures([*replay_lines(), *board_lines()], "ms-toollib")
