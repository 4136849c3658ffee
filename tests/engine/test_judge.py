"""One judge: a move gets the same verdict from the arena, a review and a game's rules."""

import random
from collections import Counter
from itertools import combinations

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from support import small_positions

import sapper
from sapper import Action, Board, Game, Position, Replay, arena
from sapper.solver import judge_move

VERDICT_BY_METHOD = {"guess": "forced-guess"}


def verdict_by_brute_force(position, cells):
    layouts = brute.layouts(position)
    risk = sum(not mines.isdisjoint(cells) for mines in layouts) / len(layouts)
    safe = brute.certain(position)[0]
    if risk in (0, 1):
        return ("mine" if risk else "safe"), risk
    if not safe:
        return "forced-guess", risk
    unavoidable = all(cell in safe or brute.never_settled(position, cell) for cell in cells)
    return ("unavoidable-guess" if unavoidable else "needless-guess"), risk


@given(small_positions(most_covered=6))
@settings(max_examples=40)
def test_the_verdict_on_one_cell_or_several(position):
    covered = brute.covered_cells(position)
    for cells in (cells for count in (1, 2, 3) for cells in combinations(covered, count)):
        found = judge_move(position, cells)
        verdict, risk = verdict_by_brute_force(position, cells)
        assert (found.verdict, found.risk) == (verdict, pytest.approx(risk))
        assert found.safe == brute.certain(position)[0]


def hasty(position):
    """Takes any even chance at once, and now and then any cell at all."""
    found = sapper.analyze(position)
    luck = random.Random(str(position))
    even = np.argwhere(abs(found.mine_probability - 0.5) < 1e-9).tolist()
    if even and luck.random() < 0.6:
        return tuple(luck.choice(even))
    return luck.choice((luck.random() < 0.9 and found.safe) or brute.covered_cells(position))


def test_a_loss_gets_one_verdict_everywhere():
    boards = list(sapper.generate_many("7x2/3", 150, start=(0, 3), seed=2, jobs=1))
    lost_by, verdicts, needless = Counter(), Counter(), []
    for board in boards:
        solved = arena.solve(board, hasty)
        replay = Replay(board, [Action("open", move.cell) for move in solved.moves])
        review = sapper.review(replay, player="safest")
        methods = [VERDICT_BY_METHOD.get(move.method, move.method) for move in solved.moves]
        assert [move.verdict for move in review] == methods
        verdicts.update(methods)
        needless += [move for move in review if move.safe_cell]
        if solved.won:
            continue
        lost_by[review.lost_by] += 1
        before = replay.position_after(len(replay.actions) - 1)
        for rule in "fair", "strict":
            game = Game.from_position(before, 1, guessing=rule, board=board)
            is_forgiven = game.open(replay.exploded) != "lost"
            assert is_forgiven == (review.lost_by in ("forced-guess", "unavoidable-guess"))
            assert sapper.review(game.replay, player="safest")[0].verdict == review.lost_by
    assert set(lost_by) == {"forced-guess", "unavoidable-guess", "needless-guess", "mine"}

    report = sapper.bench(boards, hasty, jobs=1)
    assert report.avoidable_losses == sum(move.exploded for move in needless)
    assert report.needless_guesses == len(needless) > verdicts["needless-guess"]
    assert report.proven_mines == verdicts["mine"]


def test_a_chord_across_two_fifty_fifties_is_unavoidable_in_a_review_too():
    position = Position.parse("6x2/2\n1F2F1?\n1?2?1?")
    board = Board.parse("...*..\n.*....")
    for rule, status in ("luck", "lost"), ("strict", "playing"):
        game = Game.from_position(position, 1, guessing=rule, board=board)
        assert game.chord((0, 2)) == status
        (move,) = sapper.review(game.replay)
        assert (move.verdict, len(move.fifty_fifty)) == ("unavoidable-guess", 4)
        assert move.mine_probability == pytest.approx(0.75 if rule == "luck" else 0)
