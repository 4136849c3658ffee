from collections import Counter

import brute
import numpy as np
import pytest
from hypothesis import assume, given, settings
from support import position_of, reference, small_positions, stuck_positions

import sapper
from sapper import Position, best_move
from sapper._bridge import describe_guess
from sapper._core import WeighedGuess

STRATEGISTS = ["strong", "best"]


@pytest.mark.parametrize("player", STRATEGISTS)
@settings(max_examples=250)
@given(position=small_positions(9))
def test_small_positions_are_played_perfectly(player, position):
    layouts = brute.layouts(position)
    assume(len(layouts[0]) < position.covered.sum())
    wins = brute.wins_by_cell(position)
    advice = best_move(position, player)
    assert wins[advice.cell] == max(wins.values())
    assert advice.win_probability == pytest.approx(max(wins.values()) / len(layouts))
    assert advice.mine_probability == pytest.approx(brute.probabilities(position)[advice.cell])
    for rival in advice.runners_up:
        assert rival.win_probability == pytest.approx(wins[rival.cell] / len(layouts))


@settings(max_examples=200)
@given(small_positions(10))
def test_dead_cells_are_the_uncertain_ones_with_one_number(position):
    layouts = brute.layouts(position)
    assume(len(layouts[0]) < position.covered.sum())
    dead = []
    for cell, chance in brute.probabilities(position).items():
        around = set(brute.neighbours(cell, position.width, position.height))
        numbers = {len(around & mines) for mines in layouts if cell not in mines}
        if 0 < chance < 1 and len(numbers) == 1:
            dead.append(cell)
    assert best_move(position).dead == tuple(dead)


def test_reference_endgames():
    for record in reference("endgames.jsonl"):
        position = position_of(record)
        advice = best_move(position)
        assert advice.win_probability == pytest.approx(record["win_probability"], abs=1e-9)
        assert value_of_opening(position, advice.cell) == pytest.approx(advice.win_probability)


def test_reference_small_boards():
    for record in reference("small_boards.jsonl"):
        covered = Position(np.full((record["height"], record["width"]), -1), record["mines"])
        safety = 1 - record["mines"] / covered.clues.size
        for row, column in np.ndindex(covered.clues.shape):
            if column <= row <= (record["height"] - 1) // 2:  # The rest are mirror images.
                wins = value_of_opening(covered, (row, column)) / safety * record["layouts"]
                assert wins == pytest.approx(record["wins_by_first_click"][row][column])


def value_of_opening(position, cell):
    return sapper.win_chance(position, cell).estimate


@pytest.mark.parametrize("player", STRATEGISTS)
@pytest.mark.parametrize("spec", ["expert", "12x7/18"])
def test_best_move_makes_the_guesses_of_a_whole_game(player, spec):
    guesses = 0
    for seed in range(25):
        board = sapper.generate(spec, seed=seed)
        game = sapper.Game.from_board(board)
        for move in sapper.solve(board, player).moves:
            if move.method == "guess":
                advice = best_move(game.position, player)
                assert (advice.cell, advice.method) == (move.cell, "guess")
                assert advice.mine_probability == pytest.approx(move.mine_probability)
                guesses += 1
            game.open(move.cell)
    assert guesses > 30


def test_fifty_fifties_in_real_play_cannot_be_told_apart_and_are_taken_at_once():
    found = 0
    for position in stuck_positions("expert", 150):
        advice = best_move(position)
        analysis = sapper.analyze(position)
        for group in advice.fifty_fifties:
            found += 1
            searched = "region" in advice.reason or "perfect play" in advice.reason
            assert advice.mine_probability == pytest.approx(0.5) or searched
            assert [analysis.mine_probability[cell] for cell in group] == pytest.approx(
                [0.5] * len(group)
            )
            seen = Counter(near for cell in group for near in brute.neighbours(cell, 30, 16))
            tellers = {cell for cell, count in seen.items() if count % 2} - set(group)
            assert tellers <= set(analysis.mines)
    assert found > 5


def test_advice_in_real_play_is_exact_and_says_why_a_riskier_cell_is_chosen():
    riskier = 0
    for position in stuck_positions("expert", 80):
        chances = sapper.analyze(position).mine_probability
        advice = best_move(position)
        for candidate in (advice, *advice.runners_up):
            assert candidate.mine_probability == pytest.approx(chances[candidate.cell])
        if advice.mine_probability > np.nanmin(chances) + 1e-6:
            riskier += 1
            assert any(words in advice.reason for words in ("above the lowest", "50/50", "region"))
    assert riskier > 10


@pytest.mark.parametrize("spec", ["30x16/170", "100x100/2000", "1x60/8", "40x2/12", "4x4/14"])
def test_awkward_boards_finish(spec):
    for seed in range(5):
        board = sapper.generate(spec, seed=seed)
        result = sapper.solve(board, "best")
        assert result.won != board.mines[result.moves[-1].cell]


def test_a_rare_safe_move_is_not_given_as_the_reason_for_a_higher_risk():
    def reason(progress, least_risk):
        return describe_guess(WeighedGuess(0, progress, ()), 0.12, least_risk)

    assert reason(0.04, 0.06).endswith("but looking ahead shows that it leaves a better position")
    assert reason(0.9, 0.06).endswith(
        "but if it is safe, its number gives a safe move 90% of the time"
    )
    assert reason(0.04, 0.12).endswith("gives a safe move 4% of the time")
