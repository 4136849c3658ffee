import brute
import numpy as np
import proofs
import pytest
import support
from hypothesis import given

import sapper
from sapper import Position


@given(support.small_positions())
def test_a_hint_is_the_easiest_safe_cell_or_a_forced_guess(position):
    safe, mines = brute.certain(position)
    if len(mines) == position.covered.sum():
        with pytest.raises(sapper.IllegalMove):
            sapper.hint(position)
        return
    hint = sapper.hint(position)
    if not safe:
        assert (hint.cell, hint.steps) == (None, ())
        return
    proofs.check(position, hint.steps)
    proofs.check_every_step_is_needed(position, hint.steps)
    assert hint.cell in safe and hint.cell in hint.steps[-1].safe
    for size in (1, 2):
        if brute.by_small_groups(position, size)[0]:
            assert all(len(step.clues) <= size for step in hint.steps)
    if brute.certain(position, use_total=False)[0]:
        assert not any(step.uses_total for step in hint.steps)


@pytest.mark.parametrize("flagging", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_following_hints_wins_a_no_guess_board(seed, flagging):
    board = sapper.generate("14x9/30", "no-guess", seed=seed, difficulty="hard")
    game = sapper.Game.from_board(board)
    game.open(board.start)
    while game.status == "playing":
        position = game.position
        hint = sapper.hint(position, skip_flagged=flagging)
        assert proofs.check(position, hint.steps, dict.fromkeys(position.flags, 1))[hint.cell] == 0
        for mine in (mine for step in hint.steps for mine in step.mines if flagging):
            game.flag(mine)
        game.open(hint.cell)
    assert game.status == "won"


def test_wrong_flags_are_pointed_out_and_never_believed():
    hint = sapper.hint(Position.parse("1?1F?F"), skip_flagged=True)
    assert (hint.cell, hint.wrong_flags) == ((0, 3), ((0, 3),))
    assert hint.text == "There is a safe move. The flag on (0, 3) is wrong."
    hint = sapper.hint(Position.parse("F1?", mines=1), skip_flagged=True)
    assert (hint.cell, hint.wrong_flags) == (None, ())
    assert "must guess" in hint.text


def test_right_flags_are_proven_again_unless_skipped():
    position = Position.parse("1F1?")
    assert len(sapper.hint(position).steps) == 2
    assert len(sapper.hint(position, skip_flagged=True).steps) == 1


def test_a_proof_past_the_budget_still_leaves_the_cell(monkeypatch):
    monkeypatch.setattr("sapper.coach.proofs._shortest.MOST_CELLS", 50)
    mines = np.random.default_rng(0).random((30, 40)) < 0.15
    mines[:2, :2] = [[False, True], [True, True]]
    opened = np.ones(mines.shape, bool)
    opened[0, 0] = False
    position = support.view(mines, opened)
    hint = sapper.hint(position)
    assert (hint.cell, hint.steps) == ((0, 0), ())
    with pytest.raises(sapper.BudgetExceeded):
        sapper.explain(position, (0, 0))


def test_nothing_open_and_bad_input():
    assert "Nothing is open" in sapper.hint(Position.parse("???", mines=1)).text
    with pytest.raises(sapper.ImpossiblePosition):
        sapper.hint(Position.parse("0?1"))
    with pytest.raises(sapper.InvalidSpec):
        sapper.hint("1?")


def test_a_hint_points_at_the_deciding_clues_alone():
    hint = sapper.hint(sapper.Position.parse("1?2?1?"))
    assert [step.routine for step in hint.steps] == [True, False]
    assert hint.clues == hint.steps[-1].clues == ((0, 4),)


def test_too_many_flags_are_pointed_out_though_neither_is_provably_wrong():
    hint = sapper.hint(sapper.Position.parse("1F\nF?", mines=1))
    assert (hint.cell, hint.wrong_flags, hint.overflagged) == (None, (), ((0, 0),))
    assert hint.text.endswith("The number at (0, 0) has too many flags.")
