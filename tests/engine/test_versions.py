"""Each version ends in a fingerprint, so neither can change without the other.

When one fails after a change that you meant, give that part in `VERSIONS` the next number and the
new fingerprint. Checkpoints that hold the old version then stop, where they would mix two players.
"""

import zlib

import pytest
from engine.test_fingerprints import FINGERPRINTS

import sapper
from sapper.arena.bots import AI, Action
from sapper.arena.running._versions import COUNTS, VERSIONS

LEVELS = (None, "easy", "medium")
DEALS = {
    "the generator classic": [{"generator": "classic"}],
    "the generator opening": [{"generator": "opening"}],
    "the generator no-guess": [{"method": "rejection", "difficulty": each} for each in LEVELS],
    "the method repair": [
        {"spec": spec, "generator": "no-guess", "method": method, "difficulty": each}
        for spec, method in [("16x9/24", "auto"), ("16x9/40", "auto"), ("30x16/99", "repair")]
        for each in LEVELS
    ],
    "the dealing of hard boards": [
        {"difficulty": "hard", "method": method} for method in ("auto", "rejection", "repair")
    ],
    "the dealing by rating": [{"rating": 2}, {"rating": (4, 6)}, {"rating": (7, 10)}],
    "the dealing of boards rated 1": [{"spec": "5x5/4", "rating": 1}, {"rating": (1, 3)}],
    "the dealing by 3BV": [{"bbbv": (15, 20)}, {"bbbv": (55, 60), "generator": "no-guess"}],
}


class Agent(AI):
    """Opens the cells in turn from the bottom left, and crashes once only mines are left."""

    def __init__(self, rows, columns, mines, x, y):
        self.left = [(i, j) for i in range(columns) for j in range(rows) if (i, j) != (x, y)]
        self.mines = mines

    def getAction(self, number):
        assert len(self.left) > self.mines
        return Action(AI.Action.UNCOVER, *self.left.pop(0))


def checksum(value):
    return f"{zlib.crc32(str(value).encode()):08x}"


def of_boards(rule):
    boards = sapper.generate_many(**{"spec": "16x9/24"} | rule, count=8, start="random", seed=0)
    return [(board.start, board.mines.tobytes()) for board in boards]


def fingerprint(part):
    if part in DEALS:
        return checksum([of_boards(rule) for rule in DEALS[part]])
    if part in COUNTS:
        report = sapper.bench("12x7/14", "simple", games=300, seed=0, jobs=1, why=True)
        return checksum(round(getattr(report, part), 6))
    if part == "the rules for course agents":
        return sapper.bench("3x2/1", Agent, games=40, seed=0).fingerprint
    if part == "the first click on a board with no start":
        dealt = sapper.generate_many("9x6/14", 40, seed=0)
        return checksum([sapper.solve(sapper.Board(each.mines)).moves[0].cell for each in dealt])
    return FINGERPRINTS[part.removeprefix("the player ")][1]


@pytest.mark.parametrize("part", VERSIONS)
def test_a_version_ends_in_its_fingerprint(part):
    assert VERSIONS[part].partition("-")[2] == fingerprint(part)


def test_every_player_and_generator_has_a_version():
    assert {f"the player {name}" for name in sapper.PLAYERS} <= VERSIONS.keys()
    assert {f"the generator {name}" for name in sapper.GENERATORS} <= VERSIONS.keys()
