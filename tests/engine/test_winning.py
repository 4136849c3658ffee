from itertools import islice

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from support import lattice, numbers, position_of, reference, small_positions, stuck_positions

import sapper
from sapper import Position, rank_moves, win_chance
from sapper._bridge import play_out

EARLY = Position.parse("1" + "?" * 8 + "\n" + "?????????\n" * 8, 14)


@settings(max_examples=100)
@given(small_positions(8))
def test_small_positions_get_the_values_of_perfect_play(position):
    layouts = brute.layouts(position)
    if len(layouts[0]) == position.covered.sum():
        assert win_chance(position).estimate == 1
        return
    wins = brute.wins_by_cell(position)
    assert win_chance(position).estimate == pytest.approx(max(wins.values()) / len(layouts))
    cells = brute.covered_cells(position)
    for move in rank_moves(position, cells):
        value = wins.get(move.cell, 0) / len(layouts)
        assert move.win_chance == win_chance(position, move.cell)
        assert move.win_chance.exact
        assert move.win_chance.interval == pytest.approx((value, value))
        assert move.worse == (wins.get(move.cell, 0) < max(wins.values()))


def test_enclosed_regions_are_searched_apart():
    # Twenty 50/50s between walls of mines make a million layouts.
    mines = np.tile(
        np.array([[1, 1, 1, 0, 0], [0, 1, 0, 0, 0], [0, 0, 0, 0, 0], [1, 1, 1, 0, 0]]), 20
    )
    covered = mines.astype(bool)
    covered[2, 1::5] = True
    clues = np.where(covered, -1, numbers(mines.astype(bool)))
    position = Position(clues, int(mines.sum()))
    assert win_chance(position) == win_chance(position, (2, 6))
    assert win_chance(position).interval == (0.5**20, 0.5**20)


def test_reference_endgames():
    for record in reference("endgames.jsonl")[::3]:
        for cell in None, tuple(record["best_move"]):
            chance = win_chance(position_of(record), cell)
            assert chance.interval == pytest.approx((record["win_probability"],) * 2)


def test_playouts_of_any_first_move_have_its_exact_value_as_their_mean():
    position = Position.parse("1???\n?2??\n????", 3)  # So small that `strong` is perfect.
    wins, layouts = brute.wins_by_cell(position), len(brute.layouts(position))
    for cell in brute.covered_cells(position):
        scores = play_out(position, False, cell, 1, range(300))
        reach = 4 * scores.std() / len(scores) ** 0.5 + 1e-9
        assert scores.mean() == pytest.approx(wins.get(cell, 0) / layouts, abs=reach)


def test_the_interval_holds_the_rate_of_real_games():
    real = sapper.bench("9x9/14", "strong", games=6000, seed=3, jobs=1)
    covered = Position(np.full((9, 9), -1), 14)
    chances = [win_chance(covered, generator="classic", effort=0.1, seed=s) for s in range(40)]
    assert sum(low < real.win_rate < high for low, high in (c.interval for c in chances)) >= 35
    assert np.mean([c.estimate for c in chances]) == pytest.approx(real.win_rate, abs=0.015)
    assert len(set(chances)) == 40


def test_the_rule_of_the_first_click():
    covered = Position(np.full((1, 3), -1), 1)
    assert win_chance(covered, (0, 0)).estimate == pytest.approx(2 / 3)
    assert win_chance(covered, (0, 0), generator="classic").estimate == pytest.approx(1)
    assert win_chance(covered, (0, 1), generator="classic").estimate == pytest.approx(1 / 2)
    assert win_chance(covered, (0, 0), generator="opening").estimate == 1


def test_a_first_click_that_wins_at_once_is_certain_to():
    for side in range(2, 9):
        full = Position(np.full((side, side), -1), side * side - 1)
        assert str(win_chance(full, generator="classic")) == "100.0%"


def test_an_interval_that_is_cut_off_is_given_by_its_ends():
    assert str(sapper.WinChance(0.5, (0.48, 0.52), False)) == "50.0% ± 2.0"
    assert str(sapper.WinChance(0.999, (0.872, 1), False)) == "99.9% (87.2% to 100.0%)"
    assert str(sapper.WinChance(1e-30, (0, 0.002), False)) == "under 0.1% (0.0% to 0.2%)"


def test_a_seed_repeats_whatever_came_before_and_more_effort_narrows_the_interval():
    position = next(iter(stuck_positions("expert", 1)))
    first = win_chance(position, effort=0.1)
    more = win_chance(position, effort=0.9)
    assert win_chance(position, effort=0.1) == first
    assert not first.exact
    assert np.ptp(more.interval) < np.ptp(first.interval) / 2


def test_trusted_flags_count_in_playouts():
    flagged = Position(EARLY.clues, EARLY.mines, [(1, 1)])
    assert win_chance(flagged, effort=0.3) == win_chance(EARLY, effort=0.3)
    trusting = win_chance(flagged, effort=0.3, trust_flags=True)
    assert trusting.interval[0] > win_chance(EARLY, effort=0.3).interval[1]
    assert win_chance(flagged, (1, 1), trust_flags=True).estimate == 0


def test_a_ranking_is_the_same_on_any_number_of_threads_and_drops_a_bad_move():
    cells = [(1, 1), (8, 8), (0, 8)]
    ranking = rank_moves(EARLY, cells, effort=0.5)
    assert rank_moves(EARLY, cells, effort=0.5, jobs=3) == ranking
    assert list(islice(sapper.think(EARLY, cells), 4))[-1] == ranking
    first, mirror, bad = ranking
    assert first.win_chance.estimate == pytest.approx(
        win_chance(EARLY, first.cell, effort=0.5).estimate
    )
    assert (first.cost, mirror.worse, bad.worse, bad.cell) == (0, False, True, (1, 1))
    assert bad.win_chance.playouts < first.win_chance.playouts
    assert bad.cost_interval[0] > 0


def test_the_moves_ranked_by_default_are_those_that_best_weighs():
    advice = sapper.best_move(EARLY)
    ranked = {move.cell for move in rank_moves(EARLY, effort=0.01)}
    assert ranked >= {advice.cell, *(rival.cell for rival in advice.runners_up)}


def test_a_review_gives_a_cost_only_beyond_the_noise():
    def second_move(mine_cells, size, cell):
        mines = np.zeros((size, size), bool)
        mines[tuple(np.transpose(mine_cells))] = True
        board = sapper.Board(mines)
        assert sapper.review(board, [(0, 0), cell])[1].win_chance is None
        return sapper.review(board, [(0, 0), cell], effort=0.25)[1]

    exact = second_move([(0, 1), (2, 2), (3, 0), (3, 3)], 4, (1, 1))
    position = Position.parse("1???\n????\n????\n????", 4)
    assert exact.cost == pytest.approx(379 / 660 - win_chance(position, (1, 1)).estimate)
    assert exact.text.endswith("cut the chance of winning from 57.4% to 49.8%.")
    scattered = [(0, 1), *((row, column) for row in (3, 5) for column in range(1, 7)), (7, 4)]
    bad, fine = (second_move(scattered, 9, cell) for cell in [(1, 1), (8, 8)])
    assert bad.cost == pytest.approx(bad.best_win_chance.estimate - bad.win_chance.estimate)
    assert bad.cost > 0.03
    assert fine.cost is None
    assert "cut the chance" not in fine.text
    assert fine.win_chance.estimate > bad.win_chance.estimate
    assert second_move(scattered, 9, (8, 0)).text.endswith(("too close to call.", "it too."))
    mirror = second_move([(0, 1), (2, 2), (3, 0), (3, 3)], 4, (2, 0))
    assert mirror.text.endswith("The two are equally good.")


def test_a_chord_has_a_cost_if_all_its_risk_lies_in_one_cell():
    def chord(board, opened, flag, clue):
        board = sapper.Board.parse(board)
        actions = [sapper.Action("open", cell) for cell in opened]
        actions += [sapper.Action("flag", flag), sapper.Action("chord", clue)]
        replay = sapper.Replay(board, actions)
        return sapper.review(replay, effort=1)[-1], replay.position_after(len(actions) - 1)

    # The 1 in the corner has its mine in the second row, so (0, 2) and (1, 2) are safe.
    move, position = chord("4x3/2\n....\n*...\n...*", [(0, 0), (0, 1)], (1, 0), (0, 1))
    assert move.opened == ((0, 2), (1, 1), (1, 2))
    wins, layouts = brute.wins_by_cell(position), len(brute.layouts(position))
    assert move.cost == pytest.approx((max(wins.values()) - wins[1, 1]) / layouts)
    spread, _ = chord("4x3/2\n....\n*...\n...*", [(0, 0)], (1, 0), (0, 0))
    assert (len(spread.opened), spread.win_chance) == (2, None)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: win_chance(Position(EARLY.clues)), sapper.InvalidSpec, "needs the total"),
        (lambda: win_chance(EARLY, (0, 0)), sapper.IllegalMove, "open already"),
        (lambda: win_chance(EARLY, (9, 0)), sapper.InvalidSpec, "off the board"),
        (lambda: win_chance(EARLY, effort=float("nan")), sapper.InvalidSpec, "effort"),
        (lambda: win_chance(Position.parse("4?", 1)), sapper.ImpossiblePosition, "4"),
        (lambda: win_chance(lattice(40, 40)), sapper.BudgetExceeded, "too wide"),
        (lambda: sapper.review(None, effort=-1), sapper.InvalidSpec, "at least 0"),
        (lambda: sapper.Game(EARLY), sapper.InvalidSpec, "Game.from_position"),
        (lambda: sapper.Game(sapper.generate("beginner")), sapper.InvalidSpec, "Game.from_board"),
        (lambda: rank_moves(EARLY, []), sapper.InvalidSpec, "1 to 500"),
        (lambda: rank_moves(Position.parse("1?", 1)), sapper.IllegalMove, "no move is left"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()
