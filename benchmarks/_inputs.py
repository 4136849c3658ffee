"""What the benchmark of everything works on. Each input is made when it is first needed."""

import base64
import json
import zlib
from dataclasses import asdict, dataclass, field
from functools import cached_property
from math import isqrt
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import numpy as np
from PIL import Image, ImageOps

import sapper
from benchmarks._positions import stuck
from sapper import formats, tasks
from training.pictures import scenes, skins
from training.pictures.games import symbols_of

SEED = 770_001  # Nothing was tuned on it.


def replay_of(solution: sapper.Solution) -> sapper.Replay:
    """At four moves a second."""
    moves = enumerate(solution.moves)
    return sapper.Replay(solution.board, [sapper.Action("open", m.cell, at / 4) for at, m in moves])


def halfway(replay: sapper.Replay) -> sapper.Position:
    return replay.position_after(len(replay.actions) // 2)


def screenshot_of(position: sapper.Position) -> Image.Image:
    """With cells of 16 pixels, in a skin that is drawn here."""
    board = scenes.draw_board(skins.Skin(Random(1), (16, 16), ()), symbols_of(position))
    return ImageOps.expand(board.convert("RGB"), 40, "white")


@dataclass
class Inputs:
    """At a `scale` of 1, a board has 400 cells and a pack 10 boards. Both grow with the scale."""

    scale: int
    folder: Path
    bodies: dict[str, bytes] = field(default_factory=dict)

    def new_folder(self) -> str:
        return mkdtemp(dir=self.folder)

    @property
    def count(self) -> int:
        return 10 * self.scale

    @cached_property
    def spec(self) -> sapper.Spec:
        side = 20 * isqrt(self.scale)
        return sapper.Spec(side, side, 70 * self.scale)

    @cached_property
    def hexes(self) -> sapper.Topology:
        return sapper.Topology("hex", self.spec.width, self.spec.height, holes=[(1, 1)])

    @cached_property
    def board(self) -> sapper.Board:
        return sapper.generate(self.spec, "no-guess", seed=SEED)

    @cached_property
    def pack(self) -> list[sapper.Board]:
        return list(sapper.generate_many("expert", self.count, "no-guess", seed=SEED))

    @cached_property
    def solution(self) -> sapper.Solution:
        return sapper.solve(self.board)

    @cached_property
    def replay(self) -> sapper.Replay:
        return replay_of(self.solution)

    @cached_property
    def position(self) -> sapper.Position:
        return halfway(self.replay)

    @cached_property
    def part(self) -> sapper.Position:
        return sapper.Position(self.position.clues, cut_off=("top", "left"))

    @cached_property
    def clash(self) -> sapper.Position:
        """The same, with no total, and with its last number made too high."""
        clues = self.position.clues.copy()
        clues[tuple(np.argwhere(clues == 1)[-1])] = 3
        return sapper.Position(clues)

    @cached_property
    def safe(self) -> tuple[int, int]:
        return sapper.deduce(self.position).safe[-1]

    @cached_property
    def steps(self) -> tuple[sapper.Step, ...]:
        return sapper.explain(self.position, self.safe)

    @cached_property
    def guess(self) -> sapper.Position:
        """A forced guess at expert, for work that grows with its effort."""
        return next(each for each in stuck("expert", SEED) if 150 < each.covered.sum() < 350)

    @cached_property
    def puzzles(self) -> list[sapper.Puzzle]:
        return list(sapper.puzzle_many("10x10/30", self.scale, seed=SEED))

    @cached_property
    def puzzle(self) -> sapper.Position:
        return sapper.puzzle(self.spec, seed=SEED).position

    @cached_property
    def reviews(self) -> list[sapper.Review]:
        return [sapper.review(replay_of(sapper.solve(board))) for board in self.pack[::10]]

    @cached_property
    def records(self) -> str:
        records = json.dumps([asdict(review.record) for review in self.reviews])
        return base64.b64encode(zlib.compress(records.encode())).decode()

    @cached_property
    def game(self) -> dict[str, object]:
        """As the page stores one."""
        moves = " ".join(map(str, self.replay.actions))
        link = formats.encode_link(self.board)
        return {"version": 2, "spec": str(self.spec), "board": link, "moves": moves}

    @cached_property
    def pixels(self) -> np.ndarray:
        return np.asarray(screenshot_of(self.position))

    @cached_property
    def files(self) -> dict[str, Path]:
        """By the names that stand in braces in a command."""
        made = list(tasks.make_many("certain", "8x8/12", self.count, seed=SEED))
        texts = {
            "board": str(self.board),
            "position": str(self.position),
            "posted": "\n".join(map(" ".join, str(self.position).splitlines()[1:])),
            "pack": "\n\n".join(map(str, self.pack)),
            "json": "\n".join(sapper.dumps(board, "json") for board in self.pack),
            "replay": sapper.dumps(self.replay, "json"),
            "tasks": "\n".join(json.dumps(task.record()) for task in made),
            "replies": "\n".join(json.dumps({"id": t.id, "reply": t.answer}) for t in made),
            "mask": "\n".join(["." + "#" * (self.spec.width - 1)] * self.spec.height),
        }
        files = {name: self.folder / f"{name}.txt" for name in (*texts, "grid", "out")}
        for name, text in texts.items():
            files[name].write_text(text)
        formats.save_topology(self.hexes, files["grid"])
        return files
