"""A flag stops a click, so advice avoids a flagged cell or says that the flag must come off."""

import brute
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import small_positions

import sapper
from sapper import Position


@given(small_positions(9), st.sampled_from(sapper.PLAYERS), st.data())
def test_a_flagged_cell_is_advised_only_for_want_of_a_safe_one_without(position, player, data):
    safe, mines = brute.certain(position)
    assume(len(mines) < position.covered.sum())
    plain = sapper.best_move(position, player)
    flags = {plain.cell} | data.draw(st.sets(st.sampled_from(brute.covered_cells(position))))
    advice = sapper.best_move(Position(position.clues, position.mines, flags), player)
    assert advice.flagged == (advice.cell in flags) == ("Take the flag off" in advice.reason)
    assert advice.win_probability == plain.win_probability
    if plain.mine_probability == 0 and plain.method != "estimate":
        assert advice.cell in (set(safe) - flags or safe)


def test_the_other_side_of_a_fifty_fifty_is_as_good():
    position = Position.parse("?1\n?1", mines=1)
    first = sapper.best_move(position).cell
    advice = sapper.best_move(Position(position.clues, 1, [first]))
    assert (advice.cell, advice.flagged) == ((1 - first[0], 0), False)


def test_a_first_click_goes_beside_a_flag():
    position = Position(np.full((4, 5), -1), 3, [(0, 0)])
    assert sapper.best_move(position, generator="classic").cell == (0, 1)


@pytest.mark.parametrize("seed", range(5))
def test_following_the_advice_ends_a_game_that_is_full_of_wrong_flags(seed):
    game = sapper.Game("7x5/5", "opening", seed)
    game.open((2, 3))
    for cell in np.argwhere(game.position.covered)[::2].tolist():
        if game.status == "playing":
            game.flag(cell)
    for _ in range(game.spec.cells):
        if game.status == "playing":
            advice = sapper.best_move(game.position)
            if advice.flagged:
                game.flag(advice.cell)
            game.open(advice.cell)
    assert game.status != "playing"
