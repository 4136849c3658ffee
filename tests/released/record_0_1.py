"""Writes the files and pickles in `0.1.0/`. Run it with a Python that has Sapper 0.1.0 (commit
2d79b27), and never to make a failing test pass."""

import pickle
from pathlib import Path

import sapper


def played(game, *moves):
    for kind, *cell in moves:
        getattr(game, kind)(cell)
    return game


def store(folder):
    board = sapper.Board.parse("....*\n.....\n*..*.")
    board = sapper.Board(board.mines, (0, 1))
    opening = ("open", 0, 1), ("flag", 2, 0), ("flag", 2, 4)
    game = played(sapper.Game.from_board(board), *opening)
    pack = list(sapper.generate_many("7x4/5", 3, "opening", (1, 2), seed=5, jobs=1))
    for format, suffix in (("text", "txt"), ("json", "json")):
        for name, values in (("board", [board]), ("position", [game.position]), ("pack", pack)):
            with (folder / f"{name}.{suffix}").open("wb") as file:
                sapper.formats.dump_all(values, file, format)
    # The chord's spread passes over the wrong flag, so it opens a mine and every safe cell.
    last_chord = ("open", 1, 1), ("flag", 2, 1), ("chord", 1, 1)
    pickled = {
        "spec": board.spec,
        "board": board,
        "position": game.position,
        "game-new": played(sapper.Game("7x4/5", "opening", seed=5), ("flag", 3, 6)),
        "game-playing": game,
        "game-lost": played(sapper.Game.from_board(board), *opening, ("open", 0, 4)),
        "game-lost-by-chord": played(
            sapper.Game.from_board(sapper.Board.parse("*...\n....\n....")), *last_chord
        ),
    }
    for name, value in pickled.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))


if __name__ == "__main__":
    if sapper.__version__ != "0.1.0":
        raise SystemExit(f"this is Sapper {sapper.__version__}, and the fixtures are of 0.1.0")
    store(Path(__file__).with_name("0.1.0"))
