"""A replay of a game, and its statistics."""

import copy
import pickle

import pytest

import sapper
from sapper import Action, Replay

# One opening, and three lone cells on the right.
BOARD = sapper.Board.parse("""
...*.
.....
....*
*....
""")


def actions(text):
    return [Action.parse(word) for word in text.split()]


def test_the_statistics_of_a_game_worked_by_hand():
    played = "f3,4@1 f3,4@1.5 o0,0@2 o0,0@2.5 f0,3@3 f0,3@3.2 f0,3@3.4 c1,3@4 f2,4@5 c1,3@6"
    replay = Replay(BOARD, actions(played))
    assert (replay.result, replay.won, replay.board.start) == ("unfinished", False, (0, 0))
    assert replay.statistics == sapper.Statistics(
        **{"time": 4.0, "bbbv": 4, "bbbv_solved": 3, "openings": 1, "islands": 2},
        **{"left": 2, "right": 6, "double": 2, "clicks": 10, "effective": 4},
        **{"bbbv_per_second": 0.75, "estimated_time": 16 / 3, "rqp": 16 / 3},
        **{"efficiency": 0.3, "throughput": 0.75, "correctness": 0.4, "stnb": None, "path": None},
    )


def test_stnb_is_for_the_three_ranked_sizes():
    board = sapper.generate("8x8/10", seed=1)
    clicks = sapper.fewest_clicks(board)
    timed = [Action(click.kind, click.cell, 2 * (click != clicks[0])) for click in clicks]
    found = Replay(board, timed).statistics
    assert found.stnb == pytest.approx(36 * found.bbbv / 2**1.7)


def test_a_game_gives_its_replay_once_it_is_dealt():
    game = sapper.Game("9x7/8", "opening", seed=2)
    game.flag((0, 0))
    assert game.replay is None
    game.open((3, 3))
    early = game.replay
    for move in sapper.solve(game.board).moves:
        game.open(move.cell)
    game.open((3, 3))
    replay = game.replay
    assert (early.result, len(early.actions)) == ("unfinished", 2)
    assert (replay.board, replay.actions, replay.result) == (game.board, game.history, game.status)
    assert replay.statistics.clicks == len(game.history) - 1  # The last came after the end.
    assert (replay.statistics.time, replay.statistics.bbbv_per_second) == (None, None)
    assert replay.position_after(2) == early.position_after(2)
    assert replay.position_after(len(replay.actions)) == game.position
    for again in (pickle.loads(pickle.dumps(replay)), copy.deepcopy(replay)):
        assert (again, hash(again), again.statistics) == (replay, hash(replay), replay.statistics)


def test_a_click_on_a_mine_is_not_effective_but_a_fatal_chord_is():
    clicked = Replay(BOARD, actions("o0,0 o0,3"))
    chorded = Replay(BOARD, actions("o0,0 f0,4 f1,4 c1,3"))
    assert (clicked.result, clicked.exploded, clicked.statistics.effective) == ("lost", (0, 3), 1)
    assert (chorded.result, chorded.exploded, chorded.statistics.effective) == ("lost", (0, 3), 2)
    assert Replay(BOARD, actions("o0,3")).board.start is None


def test_flags_stop_zeros_only_where_the_replay_says_so():
    board, played = sapper.Board.parse("......*"), actions("f0,2 o0,0 f0,2 o0,2")
    ours, theirs = Replay(board, played[:2]), Replay(board, played, flags_stop_zeros=True)
    assert str(ours.position_after(2)) == "7x1/1\n000001?"
    assert str(theirs.position_after(2)) == "7x1/1\n00F????"
    assert ours.won and theirs.won and theirs.statistics.effective == 2
    assert Replay(board, played[:2], flags_stop_zeros=True).statistics.bbbv_solved == 0


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (("5x4/3", []), sapper.InvalidSpec, "must be a Board"),
        ((BOARD, 3), sapper.InvalidSpec, "list of Actions"),
        ((BOARD, [(0, 0)]), sapper.InvalidSpec, "expected an Action"),
        ((BOARD, actions("o4,0")), sapper.InvalidSpec, "off the board"),
        ((BOARD, actions("o0,0@2 o0,4@1")), sapper.InvalidSpec, "runs backwards"),
        ((BOARD, actions("o0,3 o0,0")), sapper.IllegalMove, "over before o0,0"),
    ],
)
def test_bad_input(arguments, error, words):
    with pytest.raises(error, match=words):
        Replay(*arguments)
