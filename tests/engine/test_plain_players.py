"""The players `simple`, `matrix`, `tank` and `safest`, against their definitions."""

import brute
import numpy as np
import pytest

import sapper

LOGIC = {"simple": "single", "matrix": "gauss", "tank": "tank", "safest": "tank"}


def guesses(player, spec="14x9/26", games=25):
    """Replays games, and yields each guess with the position in which it was made."""
    for seed in range(games):
        board = sapper.generate(spec, seed=seed)
        game = sapper.Game.from_board(board)
        solution = sapper.solve(board, player)
        made = 0
        for move in solution.moves:
            assert game.position.covered[move.cell]
            if move.method in ("guess", "estimate"):
                made += 1
                yield game.position, move
            else:
                assert not board.mines[move.cell]
            game.open(move.cell)
        assert game.status is (sapper.Status.WON if solution.won else sapper.Status.LOST)
        assert (solution.guesses, solution.position) == (made, game.position)


def undecided_neighbours(cell, undecided, position):
    return undecided.intersection(brute.neighbours(cell, position.width, position.height))


@pytest.mark.parametrize("player", LOGIC)
def test_a_player_guesses_only_when_its_logic_is_stuck_and_as_best_move_does(player):
    for position, move in guesses(player):
        assert not sapper.deduce(position, LOGIC[player]).safe
        advice = sapper.best_move(position, player)
        assert (advice.cell, advice.method) == (move.cell, move.method)
        assert advice.mine_probability == pytest.approx(move.mine_probability)


@pytest.mark.parametrize("player", ["simple", "matrix"])
def test_the_local_guess_opens_the_lowest_rated_cell(player):
    for position, move in guesses(player):
        mines = set(sapper.deduce(position, LOGIC[player]).mines)
        undecided = set(brute.covered_cells(position)) - mines
        rating = dict.fromkeys(undecided, (position.mines - len(mines)) / len(undecided))
        for cells, number in brute.constraints(position):
            for cell in cells - mines:
                rating[cell] = max(rating[cell], (number - len(cells & mines)) / len(cells - mines))
        assert rating[move.cell] == min(rating.values()) == move.mine_probability


def test_the_local_guess_breaks_ties_evenly():
    # The same 50/50, at the start of ever longer boards.
    texts = ("\n".join(["?1" + "0" * more] * 2) for more in range(400))
    rows = [sapper.best_move(sapper.Position.parse(text, 1), "simple").cell[0] for text in texts]
    assert 160 < sum(rows) < 240


@pytest.mark.parametrize("player", ["tank", "safest"])
def test_a_counting_player_opens_the_safest_cell(player):
    for position, move in guesses(player):
        chances = sapper.analyze(position).mine_probability
        assert chances[move.cell] == pytest.approx(np.nanmin(chances))
        assert chances[move.cell] == pytest.approx(move.mine_probability)


def test_of_equally_safe_cells_safest_takes_the_one_with_fewest_neighbours():
    for position, move in guesses("safest"):
        analysis = sapper.analyze(position)
        undecided = set(brute.covered_cells(position)) - set(analysis.mines)
        risk = analysis.mine_probability
        equals = [cell for cell in undecided if abs(risk[cell] - risk[move.cell]) < 1e-14]
        around = {cell: len(undecided_neighbours(cell, undecided, position)) for cell in equals}
        assert around[move.cell] == min(around.values())


@pytest.mark.parametrize(
    ("player", "methods"),
    [
        ("simple", {"single", "estimate"}),
        ("matrix", {"single", "subset", "gauss", "estimate"}),
        ("tank", {"single", "tank", "guess"}),
        ("safest", {"single", "subset", "count", "guess"}),
    ],
)
def test_a_player_uses_all_its_methods_and_no_others(player, methods):
    boards = [sapper.generate("expert", "opening", seed=seed) for seed in range(40)]
    used = set().union(*(sapper.solve(board, player).decided for board in boards))
    assert used == {"start", "spread", *methods}


@pytest.mark.parametrize("player", LOGIC)
def test_a_large_board_is_played_by_the_same_rules(player):
    for position, move in guesses(player, "70x40/520", games=1):
        assert sapper.best_move(position, player).cell == move.cell
