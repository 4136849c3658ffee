"""A replay's mode: it is read, kept and named, and its guesses are judged by it."""

import csv
import io
import json

import pytest
import replay_files as files
from cli_support import run

import sapper
from sapper import Action, Board, Game, Position, Replay
from sapper._service import file_routes, game_routes
from sapper._service.stored import Recording, StoredGame

BOARD = Board.parse("*...*.\n......")
# A 50/50 while cells are safe, and at the end a forced guess.
ACTIONS = [Action.parse(move) for move in ["o0,2@0", "o1,0@1", "o0,5@2", "o1,5@3", "o1,4@4"]]


@pytest.mark.parametrize(
    ("data", "mode"),
    [
        (files.avf(), "standard"),
        (files.evf(4, mode=10), "forgiving"),
        (files.evf(2, mode=5), "no-guess"),
        (files.rmv(2, mode=1), "upk"),
        (files.mvf("5", mode=2), "density"),
        (files.mvf("7", mode=3), "upk"),
        (files.rawvf(header="Mode: Classic"), "standard"),
        (files.rawvf(header="Mode: UPK"), "upk"),
        (files.rawvf(header="Mode: Lucky"), "lucky"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_mode_is_read_kept_and_named(data, mode):
    replay = sapper.load_replay(data)
    assert replay.mode == mode
    for format in "json", "rawvf":
        assert sapper.load_replay(sapper.dumps(replay, format)).mode == mode
    stored = file_routes.read(data)["game"]
    game = StoredGame(**stored | {"recording": Recording(**stored["recording"])})
    for text in sapper.review(replay).text, game_routes.review(game)["text"]:
        assert (mode in text) == (mode != "standard")


@pytest.mark.parametrize(
    ("mode", "risks", "words"),
    [
        ("standard", [0.5, 0.5], "1 forced guess, 1 unavoidable guess."),
        ("upk", [0.5, 0.5], "1 forced guess, 1 unavoidable guess."),
        ("quasi-no-guess", [0.5, 0], "1 guess that could not lose, 1 unavoidable guess."),
        ("forgiving", [0, 0], "2 guesses that could not lose."),
        ("fair", [0, 0], "2 guesses that could not lose."),
    ],
)
def test_a_guess_has_the_risk_that_its_mode_left_it(mode, risks, words):
    review = sapper.review(Replay(BOARD, ACTIONS, mode=mode), effort=1)
    assert [move.verdict for move in review.guesses] == ["unavoidable-guess", "forced-guess"]
    assert [move.mine_probability for move in review.guesses] == risks
    assert review.text.endswith(words)
    for move in review.guesses:
        assert move.forgiven == ("risk" not in move.text) == (move.mine_probability == 0)
        assert not (move.forgiven and (move.best or move.win_chance))


def test_a_guess_that_lost_is_not_called_forgiven():
    last = sapper.review(Replay(BOARD, [ACTIONS[0], Action("open", (0, 0))], mode="forgiving"))[-1]
    assert (last.exploded, last.forgiven, last.mine_probability) == (True, False, 0.5)


def test_our_own_games_have_their_rule_as_their_mode():
    game = Game.from_position(Position.parse("?2?1???\n?211???", 3), 1, guessing="strict")
    game.open((0, 5))
    (move,) = sapper.review(game.replay)
    assert (game.replay.mode, move.verdict, move.mine_probability) == (
        "strict",
        "needless-guess",
        1,
    )
    code = sapper.formats.encode_link(Board(BOARD.mines, (0, 2)))
    stored = StoredGame(2, "6x2/2", board=code, moves="o0,2 o1,0", guessing="fair", seed=1)
    assert game_routes.review(stored)["moves"][1]["forgiven"]


def test_the_command_names_the_mode(tmp_path):
    for name, mode in ("a", "forgiving"), ("b", "standard"), ("c", "=\x1b[2J"):
        text = sapper.dumps(Replay(BOARD, ACTIONS, mode=mode), "json")
        (tmp_path / f"{name}.json").write_text(text)
    one = run("review", tmp_path / "a.json").out
    assert "forgiving: mines moved" in one and "risk" not in one
    assert json.loads(run("review", tmp_path / "a.json", "--json").out)["mode"] == "forgiving"
    table = run("review", tmp_path).out
    assert "forgiving" in table and "2 guesses that could not lose" in table
    assert "\x1b" not in table + run("review", tmp_path / "c.json").out
    rows = csv.DictReader(io.StringIO(run("review", tmp_path, "--csv", "-").out))
    assert [row["mode"] for row in rows] == ["forgiving", "standard", "'=\\x1b[2J"]
