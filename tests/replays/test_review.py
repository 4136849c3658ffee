"""The review of a replay: chords, 50/50s, pauses and summaries."""

import random

import brute
import numpy as np
import pytest

import sapper
from sapper import Action, Replay

# From (0, 2): a pair of cells on each side holds a mine, and the total makes the last column safe.
TWO_PAIRS = "*...*.\n......"
CORNERS = "*....\n.....\n....*"


def replay_of(rows, moves, **options):
    return Replay(sapper.Board.parse(rows), map(Action.parse, moves.split()), **options)


def careless_game(seed):
    """Flags of which some are wrong, and chords wherever they go off."""
    chance, board = random.Random(seed), sapper.generate("5x3/3", seed=seed)
    played = [Action("open", board.start)]
    cells = [(row, column) for row in range(3) for column in range(5)]
    while (replay := Replay(board, played, flags_stop_zeros=seed % 2 == 0)).result == "unfinished":
        cell = chance.choice(cells)
        if not replay.position_after(len(played)).covered[cell]:
            played.append(Action("chord", cell))
        else:
            played.append(
                Action("flag" if chance.random() < 0.4 + 0.4 * board.mines[cell] else "open", cell)
            )
    return replay


def test_every_move_is_judged_as_by_brute_force_on_the_position_before_it():
    seen = set()
    for seed in range(70):
        replay = careless_game(seed)
        review = sapper.review(replay, player="safest")
        mines = set(map(tuple, np.argwhere(replay.board.mines).tolist()))
        assert review.needs_guess != brute.needs_no_guess(mines, replay.board.start, 5, 3)
        assert [move.exploded for move in review][-1] == (replay.result == "lost")
        for move in review[1:]:
            position = replay.position_after(move.index)
            layouts = list(map(set, brute.layouts(position)))
            risk = sum(not layout.isdisjoint(move.opened) for layout in layouts) / len(layouts)
            verdict = {0: "safe", 1: "mine"}.get(risk, "forced-guess")
            if verdict == "forced-guess" and brute.certain(position)[0]:
                unavoidable = risk == 0.5 and brute.never_settled(position, move.cell)
                verdict = "unavoidable-guess" if unavoidable else "needless-guess"
            assert (move.verdict, move.mine_probability) == (verdict, pytest.approx(risk))
            assert move.action == replay.actions[move.index] and move.cell in move.opened
            assert move.exploded == replay.board.mines[move.cell]
            seen.add((move.action.kind, verdict))
    for verdict in "safe", "mine", "forced-guess", "needless-guess":
        assert {("open", verdict), ("chord", verdict)} <= seen


def test_a_chord_is_one_move_and_its_cells_do_not_judge_each_other():
    _, chord = sapper.review(
        replay_of("....\n.*..\n...*", "o0,0@0 f1,1@1 c0,0@2.5"), player="safest"
    )
    assert (chord.verdict, chord.opened, chord.time) == ("forced-guess", ((0, 1), (1, 0)), 2.5)
    assert chord.mine_probability == pytest.approx(2 / 3)
    assert chord.text.startswith("The chord on (0, 0) was a forced guess, at a risk of 66.7%.")


def test_a_fifty_fifty_is_unavoidable_while_other_cells_are_safe():
    _, guess = sapper.review(replay_of(TWO_PAIRS, "o0,2 o1,0"))
    assert (guess.verdict, guess.fifty_fifty) == ("unavoidable-guess", ((0, 0), (1, 0)))
    assert guess.text == (
        "(1, 0) was an unavoidable guess, at a risk of 50.0%. "
        "It was a 50/50 that no clue could ever settle."
    )


def test_the_mine_is_named():
    assert sapper.review(replay_of(CORNERS, "o1,0 o1,1 o0,0"))[-1].text == (
        "(0, 0) was a needless guess, at a risk of 25.0%. (0, 2) was safe. (0, 0) was a mine."
    )
    fatal = sapper.review(replay_of(CORNERS, "o1,0 f0,1 c1,0"))[-1]
    assert fatal.cell == (0, 0) and fatal.wrong_flags == ((0, 1),)
    assert fatal.text.endswith("hit the mine at (0, 0), because the flag on (0, 1) was wrong.")


def test_advice_to_take_a_greater_risk_comes_with_its_reason():
    for seed in range(30):
        board = sapper.generate("8x6/11", seed=seed)
        for move in sapper.review(board, sapper.solve(board, "safest").moves, "strong"):
            if move.best and move.best.mine_probability > move.mine_probability + 1e-9:
                assert move.best.reason.removeprefix("Open ") in move.text
                return
            assert ":" not in move.text
    pytest.fail("no advice was riskier")


def test_the_longest_pauses_each_have_the_easiest_move():
    # Neither the wait before the first open nor an idle click counts.
    moves = "f0,0@0 o0,2@20 c0,2@22 o0,5@24 o1,5@24.5 o1,4@26 o1,0@27"
    review = sapper.review(replay_of(TWO_PAIRS, moves))
    assert [
        (pause.index, pause.time, pause.seconds, pause.safe_cell) for pause in review.pauses
    ] == [
        (3, 20, 4, (0, 5)),
        (5, 24.5, 1.5, None),
        (6, 26, 1, None),
    ]
    assert (0, 5) in review.pauses[0].steps[-1].safe
    assert review.text == (
        "Won in 7.000 s. From (0, 2), the board could not be won without a guess. 2 forced guesses."
    )
    assert [move.time for move in review.guesses] == [26, 27]
    assert review.fewest_clicks == len(sapper.fewest_clicks(sapper.Board.parse(TWO_PAIRS)))


def test_games_with_little_in_them():
    empty, fatal = (sapper.review(replay_of(TWO_PAIRS, moves)) for moves in ("f0,1", "o0,0"))
    assert (len(empty), empty.start, empty.text) == (0, None, "Unfinished. No guess made.")
    assert (fatal.needs_guess, fatal.lost_by, fatal.pauses) == (None, "start", ())


def test_a_game_that_began_in_a_position():
    game = sapper.Game.from_position(sapper.Position.parse("5x1/2\n?1???"), seed=1)
    game.open((0, 0))
    review = sapper.review(game.replay)
    assert (review[0].verdict, review[0].mine_probability) == ("forced-guess", 0.5)
    assert (review.start, review.needs_guess, review.fewest_clicks) == (None, None, None)


def test_a_summary_of_many_games():
    games = [
        (CORNERS, "o1,0 o1,1 o0,0"),
        ("..*.", "o0,0@0 o0,3@4"),
        ("..*.", "o0,0@0 f0,2@1 o0,3@2"),
    ]
    summary = sapper.summarize(sapper.review(replay_of(*game)) for game in games)
    assert (summary.games, summary.won, summary.lost, summary.no_guess_boards) == (3, 2, 1, 2)
    assert (summary.verdicts["safe"], summary.lost_by["needless-guess"]) == (2, 1)
    assert (summary.best_time, summary.bbbv_per_second) == (2, 0.75)
    assert summary.efficiency == pytest.approx((1 + 2 / 3) / 2)
    assert sapper.summarize([]).best_time is None


def test_bad_input():
    replay = replay_of(TWO_PAIRS, "o0,2")
    with pytest.raises(sapper.InvalidSpec, match="its own moves"):
        sapper.review(replay, "safest")
    with pytest.raises(sapper.InvalidSpec, match="list of cells"):
        sapper.review(replay.board)
    with pytest.raises(sapper.InvalidSpec, match=r"Replay\(board, actions\)"):
        sapper.review(replay.board, replay.actions)
    with pytest.raises(sapper.InvalidSpec, match="reviews of replays"):
        sapper.summarize([replay])


def test_a_watcher_is_told_the_share_of_the_whole_review():
    board = sapper.generate("expert", seed=3)
    safe = [tuple(cell) for cell in np.argwhere(board.numbers > 0)[::90]]
    shares = []
    with sapper.watched(shares.append):
        sapper.review(Replay(board, [Action("open", cell) for cell in safe]), effort=0.2)
    assert shares == sorted(shares) and 0 < shares[-1] <= 1 and len(set(shares)) > 2


def test_a_review_for_its_text_spares_only_playouts_of_which_no_text_tells():
    spared = told = 0
    for seed in range(70):
        replay = careless_game(seed)
        full = sapper.review(replay, effort=0.1)
        brief = sapper.coach.review_replay(replay, "best", 0.1, text_only=True)
        assert [move.text for move in brief] == [move.text for move in full]
        spared += sum(a.win_chance != b.win_chance for a, b in zip(full, brief, strict=True))
        told += sum("cut the chance" in move.text for move in brief)
    assert spared and told
