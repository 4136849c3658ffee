"""What to practise: the accounts by pattern, wasted clicks, dates and records."""

import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from cli_support import run

import sapper
from sapper import Action, Board, Position, Replay
from sapper.replay import Track

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples" / "replays"
# The first click opens the two lower rows, which have a 1-2-1.
WALL = Board.parse(".*.*.\n.....\n.....")


def replay_of(board, actions, **details):
    return Replay(board, map(Action.parse, actions.split()), **details)


def reviewed(board, actions, **details):
    return sapper.review(replay_of(board, actions, **details))


def test_a_pattern_is_counted_where_it_is_found_and_where_it_is_missed():
    found = reviewed(WALL, "o2,2@0 o0,2@3 o0,0@4 o0,4@5")
    missed = reviewed(WALL, "o2,2@0 o0,1@3")
    assert (missed[-1].pattern, found[1].pattern) == ("1-2-1", "1-1")
    account = sapper.summarize([found, missed]).patterns["1-2-1"]
    assert (account.missed, account.lost, account.hesitation) == (1, 1, None)
    assert account.at_hand == 1 and sapper.summarize([found]).patterns["1-1"].missed == 0


def test_the_guesses_of_the_first_second_are_counted_apart():
    summary = sapper.summarize([reviewed(WALL, "o2,2@0 o0,1@0.4")] * 5)
    assert (summary.first_second_guesses, summary.lost_in_first_second) == (5, 5)
    assert not summary.costs and not any(each.missed for each in summary.patterns.values())


def test_nothing_is_claimed_from_too_few_cases():
    lost = reviewed(WALL, "o2,2@0 o0,1@3")
    assert sapper.summarize([lost] * 2).costs == ()
    (cost,) = sapper.summarize([lost] * 3).costs
    assert (cost.name, cost.games, cost.seconds) == ("1-2-1", 3, 9)


def test_hesitation_is_measured_against_the_pace_of_the_same_game():
    def played(seed, pace):
        board, time, actions = sapper.generate("expert", "no-guess", seed=seed), 0, []
        for move in sapper.solve(board, "safest").moves:
            time += pace * (4 if move.method == "subset" else 1)
            actions.append(Action("open", move.cell, time))
        return sapper.review(Replay(board, actions))

    summary = sapper.summarize(played(seed, 1 + seed % 2) for seed in range(4))
    assert summary.patterns["1-1"].hesitation == 4 and summary.patterns["all-safe"].hesitation == 1
    assert "1-1" in [cost.name for cost in summary.costs] and len(summary.costs) <= 3


def test_wasted_clicks_are_told_apart():
    actions = "o2,2 o2,2 o2,1 c1,1 f2,2 f0,0 f0,0 f0,1 f0,3 c1,0 o0,2 o0,4"
    wasted = sapper.summarize([reviewed(WALL, actions, stray_clicks=(3, 0, 0))]).wasted
    assert {kind: each.clicks for kind, each in wasted.items()} == {
        "idle-open": 2,
        "idle-chord": 1,
        "idle-flag": 1,
        "flag-taken-off": 2,
        "unused-flag": 1,
        "stray": 3,
    }


def test_a_win_at_the_first_click_sets_no_best_time():
    at_once = reviewed(Board.parse("*...."), "o0,4@0")
    slow = reviewed(WALL, "o2,2@0 o0,2@3 o0,0@4 o0,4@5")
    assert at_once.won and sapper.summarize([at_once]).best_time is None
    assert sapper.summarize([at_once, slow]).best_time == 5


def test_the_modes_of_one_size_are_summed_up_apart(tmp_path):
    for day, mode in enumerate(["standard", "upk", "upk"], 1):
        actions = f"o2,2@0 o0,2@1 o0,0@1 o0,4@{5 - day}"
        replay = replay_of(WALL, actions, mode=mode, date=datetime(2024, 5, day))
        (tmp_path / f"{day}.json").write_text(sapper.dumps(replay, "json"))
    rows = [" ".join(line.split()) for line in run("review", tmp_path).out.splitlines()]
    assert any(row.startswith("5x3/2 1 1 1 4.000") for row in rows)
    assert any(row.startswith("5x3/2 upk 2 2 2 2.000") for row in rows)
    assert [row.split()[1] for row in rows if " 2024-05-" in row] == ["upk", "upk"]


def test_a_wrong_flag_that_nothing_disproved_is_called_a_guess():
    disproven = reviewed(WALL, "o2,2@0 f0,0@2 c1,0@3")[-1]
    assert (disproven.wrong_flags, disproven.guessed_flags) == (((0, 0),), ())
    guessed = reviewed(Board.parse("*.\n..\n.."), "o2,0@0 f0,1@2 c1,0@3")[-1]
    assert guessed.wrong_flags == guessed.guessed_flags == ((0, 1),)
    assert "not proven" in guessed.text and "not proven" not in disproven.text


def test_a_proven_mine_costs_the_whole_chance_of_winning():
    board = sapper.generate("intermediate", "opening", seed=2)
    game = sapper.Game.from_board(board)
    game.open(board.start)
    mine = sapper.deduce(game.position).mines[0]
    move = sapper.review(board, [board.start, mine], effort=0.2)[-1]
    assert not move.best_win_chance.exact and move.cost == move.best_win_chance.estimate


def test_a_review_names_the_safe_cell_nearest_to_the_click():
    board = sapper.generate("expert", "no-guess", seed=3)
    game = sapper.Game.from_board(board)
    game.open(board.start)
    safe = sapper.deduce(game.position).safe
    for click in [(0, 0), (0, 29), (15, 0), (15, 29), (0, 15)]:
        move = sapper.review(board, [board.start, click])[-1]
        away = {cell: max(abs(cell[0] - click[0]), abs(cell[1] - click[1])) for cell in safe}
        assert away[move.safe_cell] == min(away.values()) and move.safe_cell in move.steps[-1].safe


def test_a_pause_is_shown_a_safe_cell_where_the_pointer_rested():
    board = sapper.generate("expert", "no-guess", seed=3)
    game = sapper.Game.from_board(board)
    game.open(board.start)
    safe = sapper.deduce(game.position).safe
    clicked = safe[0]
    far = max(safe, key=lambda cell: abs(cell[0] - clicked[0]) + abs(cell[1] - clicked[1]))
    assert max(abs(np.subtract(far, clicked))) > 2
    actions = [Action("open", board.start, 0), Action("open", clicked, 5)]

    def shown(rested):
        stops = (0, board.start), (100, rested), (4000, clicked)
        track = Track([(time, 16 * cell[1] + 8, 16 * cell[0] + 8) for time, cell in stops])
        return sapper.review(Replay(board, actions, track=track)).pauses[0].safe_cell

    assert shown(far) == far
    assert shown((15, 0)) == shown((-3, 0)) == clicked


def test_a_summary_is_made_again_from_records_in_json():
    dates = [datetime(2024, month, day) for month in (1, 2) for day in range(1, 11)]
    reviews = [reviewed(WALL, "o2,2@0 o2,2@1 o0,1@3", date=date) for date in dates]
    stored = json.loads(json.dumps([asdict(review.record) for review in reviews]))
    summary = sapper.summarize(stored)
    assert summary == sapper.summarize(reviews)
    assert [(each.name, each.games) for each in summary.trend] == [("2024-01", 10), ("2024-02", 10)]
    assert sapper.summarize(reviews[:2]).trend[1].name == "2024-01-02"
    for change in {"time": "3"}, {"result": "x"}, {"date": "May"}, {"habits": None}:
        with pytest.raises(sapper.InvalidSpec, match=f"record.{next(iter(change))} cannot be"):
            sapper.summarize([stored[0] | change])


@pytest.mark.parametrize("format", ["json", "rawvf"])
def test_a_date_is_kept(format, tmp_path):
    date = datetime(2024, 5, 31, 18, 30, 5)
    path = tmp_path / f"game.{format}"
    path.write_text(sapper.dumps(replay_of(WALL, "o2,2@0 o0,1@3", date=date), format))
    assert sapper.load_replay(path).date == date
    assert json.loads(run("review", path, "--json").out)["date"] == "2024-05-31T18:30:05"


@pytest.mark.skipif(not SAMPLES.exists(), reason="the shared samples are not here")
def test_the_dates_of_real_files():
    dates = {
        "expert_01.rmv": "2024-11-14",
        "expert_02.avf": "2022-10-18",
        "expert_11.mvf": "2007-02-17",
        "expert_16.evf": "2024-08-30",
        "beginner_06.evf": "2025-02-18",
    }
    assert {name: str(sapper.load_replay(SAMPLES / name).date)[:10] for name in dates} == dates


def test_a_fair_game_gives_a_forced_guess_no_risk():
    game = sapper.Game("4x4/5", seed=1, guessing="fair")
    while game.status == "playing" or not game.history:
        game.open(sapper.best_move(game.position).cell)
    forced = [move for move in sapper.review(game.replay) if move.verdict == "forced-guess"]
    assert forced and all(move.mine_probability == 0 and "risk" not in move.text for move in forced)


def test_a_bots_avoidable_losses_are_counted_by_pattern():
    def by_single_clues(position):
        return (
            *sapper.deduce(position, "single").safe,
            *map(tuple, np.argwhere(position.covered)),
        )[0]

    report = sapper.bench("9x9/12", by_single_clues, games=60, seed=1, jobs=1)
    assert sum(report.missed_patterns.values()) == report.avoidable_losses
    assert report.missed_patterns["1-1"] and "all-safe" not in report.missed_patterns


@pytest.mark.parametrize("player", ["safest", "best"])
def test_a_ranking_has_the_advised_move_and_recommends_one(player):
    for seed in range(8):
        position = sapper.solve(sapper.generate("7x6/11", seed=seed), "safest").position
        if sapper.deduce(position).safe or position.covered.sum() == 11:
            continue
        flagged = Position(position.clues, 11, [sapper.best_move(position, player).cell])
        for seen in position, flagged:
            ranking = sapper.rank_moves(seen, effort=0.05, player=player)
            advised = next(m for m in ranking if m.cell == sapper.best_move(seen, player).cell)
            (chosen,) = (move for move in ranking if move.recommended)
            assert chosen == (ranking[0] if advised.worse else advised)
