"""Writes all of `0.2.0/` but `page.json`. Run it with a Python that has Sapper 0.2.0 (commit
3df7dc7) and with `tests` on its path, and never to make a failing test pass.

`facts.json` holds what that release itself found in each file and pickle.
"""

import contextlib
import dataclasses
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pictures_support as pictures
from released_support import (
    BOARD,
    CERTAIN,
    COIN_TOSS,
    UNCERTAIN,
    facts_of,
    games,
    played,
    stepped_on,
)

import sapper
from sapper import Action, Board, Game, Position, arena, formats, gym
from sapper._bridge import search_settings, write_weights
from sapper._core import UNITS_A_BLOCK, part_shapes
from sapper.arena.uci import MyAI
from sapper.cli import main
from sapper.datasets import write_dataset
from sapper.replay import Track


def replays():
    def replay(moves, board=BOARD, **options):
        return sapper.Replay(board, map(Action.parse, moves.split()), **options)

    track = Track([[0, 40, 8], [1500, 8, 24], [4000, 88, 8], [4200, 88, 24], [9000, 72, 24]])
    elsewhere = {"flags_stop_zeros": True, "stray_clicks": (1, 2, 0), "track": track}
    elsewhere |= {"player": "Zoë", "program": "Another program"}
    won = "o0,2@0 o1,0@1.5 o0,5@4 o1,5@4.2 o1,4@9"
    return {
        "replay-won": replay(won, Board.parse("*...*.\n......"), **elsewhere),
        "replay-lost": replay("o0,2@0 f0,0@1 o0,2@1.25 c0,1@2 o3,3@6 o2,2@7.5"),
        "replay-untimed": replay("f3,5 o0,2 o1,0"),
        "replay-from-a-position": played(Game.from_position(CERTAIN, 2), "o1,2@0").replay,
    }


def raised(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except sapper.SapperError as error:
        return error
    raise AssertionError(f"{function.__name__} raised nothing")


def first_covered(position):
    return tuple(np.argwhere(position.covered)[0].tolist())


def results():
    reviews = [sapper.review(replay, effort=1) for replay in replays().values()]
    solution = sapper.solve(BOARD)
    hard = Position.parse("?????\n?2?2?\n?????\n?2?3?\n?????", mines=7)
    whole = pictures.picture_of(pictures.SMALL)
    run = {"games": 6, "seed": 1, "jobs": 1}
    bench = arena.bench_many(["6x5/5"], ["simple", "safest"], why=True, **run)
    return {
        "values": [BOARD.spec, BOARD, CERTAIN, Action("chord", (2, 1), 4.5), *sapper.Status],
        "analysis": [sapper.analyze(CERTAIN), sapper.analyze(Position(CERTAIN.clues))],
        "deduction": sapper.deduce(CERTAIN),
        "advice": [sapper.best_move(position) for position in (CERTAIN, UNCERTAIN, COIN_TOSS)],
        "ranked-moves": sapper.rank_moves(COIN_TOSS),
        "win-chance": sapper.win_chance(UNCERTAIN),
        "solution": solution,
        "turns": list(sapper.narrate(solution))[:3],
        "hint": sapper.hint(CERTAIN),
        "steps": sapper.explain(CERTAIN, (1, 2)),
        "grade": [sapper.grade(BOARD), sapper.grade(Board.parse("....\n.*..\n...."), (0, 3))],
        "measures": sapper.measure(BOARD),
        "reviews": reviews,
        "reviewed-moves": sapper.review(BOARD, [(0, 2), (3, 3), (2, 2)]),
        "summary": sapper.summarize(reviews),
        "report": sapper.bench("7x6/8", "safest", rating=(1, 4), bbbv=(3, 30), **run),
        "comparison": sapper.compare("6x5/5", "simple", "safest", **run),
        "results": bench,
        "bot-solution": arena.solve(BOARD, first_covered),
        "reading-of-text": formats.read("What now?\n\n01???\n02???\n01???"),
        "reading-of-a-replay": formats.read(sapper.dumps(replays()["replay-won"], "rawvf")),
        "reading-of-a-picture": pictures.read(whole),
        "reading-of-a-crop": pictures.read(whole.crop((0, 0, 40 + 24 * 6 + 9, whole.height))),
        "errors": [
            sapper.SapperError("any"),
            raised(sapper.Spec.parse, "0x0/1"),
            raised(sapper.loads, "no board"),
            raised(sapper.loads, "?1  \n11  \n    "),
            raised(played, Game.from_board(BOARD), "o0,0 o0,2"),
            raised(sapper.analyze, Position.parse("1??1", mines=1)),
            raised(sapper.explain, COIN_TOSS, (0, 3)),
            raised(sapper.analyze, hard, budget=1),
            arena.OutdatedCheckpoint("its games go differently", bench),
            formats.DoubtWarning("a doubt"),
            formats.LossWarning("a loss"),
        ],
    }


def environments():
    found = {"env": gym.MinesweeperEnv("5x4/4"), "env-vector": gym.MinesweeperVectorEnv(2, "5x4/4")}
    for env in found.values():
        env.reset(seed=1)
        env.step(np.argmax(env.action_masks(), axis=-1))
    return found


def store_pickles():
    facts = {}
    Path("pickles").mkdir(exist_ok=True)
    agent = MyAI(5, 5, 1, 0, 0)
    for name, value in (
        games() | replays() | results() | environments() | {"agent": agent}
    ).items():
        Path(f"pickles/{name}.pickle").write_bytes(pickle.dumps(value))
        if name.startswith("env"):
            facts[name] = stepped_on(value)
        elif name != "agent":
            facts[name] = facts_of(value)
    return {"pickles": facts}


def store_replays():
    facts = {}
    for name, replay in replays().items():
        for suffix in ("json", "rawvf") if name in ("replay-won", "replay-lost") else ("json",):
            Path(f"{name}.{suffix}").write_bytes(sapper.dumps(replay, suffix).encode())
            facts[f"{name}.{suffix}"] = facts_of(sapper.load_replay(f"{name}.{suffix}"))
    return {"replays": facts}


def store_boards():
    deal = ["generate", "7x6/8", "--seed", "5", "-n", "3", "--start", "random"]
    assert main([*deal, "--method", "rejection", "--details", "-o", "details.jsonl"]) == 0
    assert main([*deal, "-o", "pack.txt"]) == 0
    Path("position.json").write_bytes(sapper.dumps(CERTAIN, "json").encode())
    Path("position.txt").write_bytes(sapper.dumps(CERTAIN).encode())
    names = "details.jsonl", "pack.txt", "position.json", "position.txt"
    values = BOARD, CERTAIN, Position(CERTAIN.clues)
    return {
        "files": {name: facts_of(list(sapper.load_all(name))) for name in names},
        "codes": {formats.encode_link(value): str(value) for value in values},
    }


def store_learning():
    write_dataset("dataset.npz", "6x5/5", 12, seed=1, player="safest", jobs=1)
    draw = random.Random(1)
    network = {
        part: [draw.randint(-3, 3) for _ in range(np.prod(shape))]
        for part, shape in part_shapes(UNITS_A_BLOCK).items()
    }
    write_weights(Path("small.weights.json"), {"hidden": UNITS_A_BLOCK, **network})
    settings = dataclasses.asdict(search_settings("best")) | {"rivals": 5, "endgame_layouts": 10}
    player = {"like": "best", **settings, "weights": "small.weights.json"}
    Path("player.json").write_text(json.dumps(player) + "\n")


if __name__ == "__main__":
    if sapper.__version__ != "0.2.0":
        raise SystemExit(f"this is Sapper {sapper.__version__}, and the fixtures are of 0.2.0")
    with contextlib.chdir(Path(__file__).with_name("0.2.0")):
        facts = store_pickles() | store_replays() | store_boards()
        store_learning()
        lines = (f"{json.dumps(kind)}: {json.dumps(held)}" for kind, held in facts.items())
        Path("facts.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
