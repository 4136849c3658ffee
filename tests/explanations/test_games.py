"""Narrating a game, and reviewing one."""

import random

import brute
import numpy as np
import proofs
import pytest
from support import lattice

import sapper
from sapper._bridge import Playfield


@pytest.mark.parametrize("player", ["simple", "matrix", "safest"])
@pytest.mark.parametrize("seed", range(8))
def test_narration_proves_every_safe_move_and_nothing_twice(seed, player):
    board = sapper.generate("13x9/24", "opening", seed=seed)
    solution = sapper.solve(board, player)
    game = sapper.Game.from_board(board)
    known = {}
    for move, turn in zip(solution.moves, sapper.narrate(solution), strict=True):
        position = game.position
        covered = {cell: mine for cell, mine in known.items() if position.covered[cell]}
        known = proofs.check(position, turn.steps, covered)
        assert turn.cell == move.cell and str(turn).endswith(turn.text)
        if move.method in ("guess", "estimate"):
            assert f"Guess {move.cell}" in turn.text
            assert turn.text.endswith("a mine." if board.mines[move.cell] else "safe.")
        elif move.method != "start":
            assert known[move.cell] == 0
        game.open(move.cell)


def test_review_agrees_with_brute_force():
    seen = set()
    for seed in range(60):
        board = sapper.generate("5x3/3", seed=seed)
        game = sapper.Game.from_board(board)
        chance = random.Random(seed)
        moves, positions = [], []
        while game.status == "playing":
            cells = brute.covered_cells(game.position)
            lucky = [cell for cell in cells if not board.mines[cell]]
            moves.append(chance.choice(lucky if chance.random() < 0.7 else cells))
            positions.append(game.position)
            game.open(moves[-1])
        first, *rest = reviewed = sapper.review(board, moves, "safest")
        assert first.verdict == "start" and [move.cell for move in reviewed] == moves
        assert [move.exploded for move in reviewed] == [board.mines[cell] for cell in moves]
        for move, position in zip(rest, positions[1:], strict=True):
            chances = brute.probabilities(position)
            least = min(chances.values())
            guess = "forced-guess" if least else "needless-guess"
            if not least and brute.never_settled(position, move.cell):
                guess = "unavoidable-guess"
            assert move.verdict == {0: "safe", 1: "mine"}.get(chances[move.cell], guess)
            assert move.mine_probability == pytest.approx(float(chances[move.cell]))
            if least:
                assert chances[move.best.cell] == least and move.safe_cell is None
            elif move.verdict not in ("safe", "unavoidable-guess"):
                assert chances[move.safe_cell] == 0 and str(move.safe_cell) in move.text
            seen.add(move.verdict)
    assert seen >= {"safe", "mine", "forced-guess", "needless-guess"}


def test_review_takes_the_moves_of_a_solution():
    board = sapper.generate("expert", "opening", seed=3)
    solution = sapper.solve(board, "safest")
    verdicts = [move.verdict for move in sapper.review(board, solution.moves, "safest")]
    assert verdicts.count("forced-guess") == solution.guesses > 0
    assert verdicts.count("safe") == len(solution.moves) - solution.guesses - 1


def test_review_leaves_out_moves_that_do_nothing():
    board = sapper.Board.parse(".*..*")
    moves = sapper.review(board, [(0, 0), [0, 0], np.array([0, 1])], "safest")
    assert [(move.index, move.verdict) for move in moves] == [(0, "start"), (2, "mine")]
    assert sapper.review(board, []) == ()


def test_review_says_so_where_it_cannot_count(monkeypatch):
    for budget in "ANALYSIS_BUDGET", "PLAYER_BUDGET":
        monkeypatch.setattr(f"sapper.solver._judge.{budget}", 1000)
    position = lattice(11, 11)
    game = sapper.Game.from_position(position, seed=1)
    game.open(tuple(np.argwhere(abs(sapper.analyze(position).mine_probability - 0.5) < 0.4)[0]))
    (move,) = sapper.review(game.replay)
    assert (move.verdict, move.mine_probability) == ("unknown", None)


def test_bad_input():
    board = sapper.Board.parse(".*..*")
    with pytest.raises(sapper.IllegalMove):
        sapper.review(board, [(0, 0), (0, 1), (0, 2)], "safest")
    for arguments in (("5x1/2", []), (board, 3), (board, [(1, 0)]), (board, [], "nobody")):
        with pytest.raises(sapper.InvalidSpec):
            sapper.review(*arguments)
    with pytest.raises(sapper.InvalidSpec, match="result of solve"):
        sapper.narrate(board)


def wandering(board, seed, slips):
    """Opens proven cells in any order, and now and then one that is only lucky."""
    chance, game = random.Random(seed), sapper.Game.from_board(board)
    game.open(board.start)
    while game.status == "playing":
        cells = sapper.deduce(game.position).safe
        if not cells or chance.random() < slips:
            cells = [chance.choice(np.argwhere(game.position.covered & ~board.mines).tolist())]
        for cell in chance.sample(cells, 1 if slips else len(cells)):
            game.open(cell)
    return [action.cell for action in game.history]


@pytest.mark.parametrize("seed", range(5))
def test_review_agrees_with_a_fresh_analysis_of_each_position(seed):
    board = sapper.generate("24x11/55", "opening", seed=seed)
    game = sapper.Game.from_board(board)
    game.open(board.start)
    for move in sapper.review(board, wandering(board, seed, 0.1), "safest")[1:]:
        assert move.mine_probability == sapper.analyze(game.position).mine_probability[move.cell]
        game.open(move.cell)
    assert game.status == "won"


def test_review_looks_at_the_whole_position_only_for_a_guess(monkeypatch):
    board = sapper.generate("90x60/1100", "opening", seed=1)
    moves = wandering(board, 1, 0)
    looks, position = [], Playfield.position
    monkeypatch.setattr(Playfield, "position", lambda *given: looks.append(1) or position(*given))
    verdicts = [move.verdict for move in sapper.review(board, moves, "safest")]
    del looks[0]  # To begin following the game.
    assert len(looks) == verdicts.count("forced-guess") > 0
    assert verdicts.count("safe") == len(verdicts) - len(looks) - 1 > 1000
