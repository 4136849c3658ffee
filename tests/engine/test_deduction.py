import brute
import pytest
from hypothesis import given, settings
from support import small_positions, stuck_positions

import sapper
from sapper import Position, deduce

EXAMPLE = Position.parse("001F?\n0012?\n1101?\n?101?", mines=3)


def cells(found):
    return found.safe, found.mines


@given(small_positions())
def test_single_proves_what_one_clue_at_a_time_proves(position):
    assert cells(deduce(position, "single")) == brute.by_small_groups(position, 1)


@given(small_positions(10))
def test_subset_proves_what_two_clues_at_a_time_prove(position):
    assert cells(deduce(position, "subset")) == brute.by_small_groups(position, 2)


@settings(max_examples=200)
@given(small_positions(11))
def test_gauss_lies_between_subset_and_all_that_the_clues_prove(position):
    everything = brute.certain(position, use_total=False)
    subset, gauss = cells(deduce(position, "subset")), cells(deduce(position, "gauss"))
    for by_subset, by_gauss, certain in zip(subset, gauss, everything, strict=True):
        assert set(by_subset) <= set(by_gauss) <= set(certain)


@settings(max_examples=200)
@given(small_positions())
def test_tank_finds_every_certain_cell(position):
    assert cells(deduce(position, "tank")) == brute.certain(position)


@given(small_positions(10))
def test_tank_without_a_total(position):
    found = deduce(Position(position.clues), "tank")
    assert cells(found) == brute.certain(position, use_total=False)


def test_only_tank_uses_the_total():
    assert deduce(EXAMPLE, "gauss").safe == ((1, 4),)
    assert deduce(EXAMPLE, "tank").safe == ((0, 4), (1, 4), (3, 4))


def test_gauss_combines_three_clues_where_pairs_prove_nothing():
    stronger = 0
    for seed in range(60):
        board = sapper.generate("expert", "opening", seed=seed)
        game = sapper.Game.from_board(board)
        for move in sapper.solve(board, "matrix").moves:
            if move.method == "gauss":
                stronger += move.cell not in deduce(game.position, "subset").safe
                assert not board.mines[move.cell]
            game.open(move.cell)
    assert stronger > 10


def test_tank_agrees_with_counting_in_real_play():
    for position in stuck_positions("expert", 60):
        assert cells(deduce(position, "tank")) == cells(sapper.analyze(position))


def test_flags_are_evidence_only_when_trusted():
    position = Position.parse("1F\n??")
    assert cells(deduce(position, "single")) == ((), ())
    assert cells(deduce(position, "single", trust_flags=True)) == (((1, 0), (1, 1)), ((0, 1),))


def test_an_unknown_method_lists_the_known_ones():
    with pytest.raises(sapper.InvalidSpec, match="single, subset, gauss, tank"):
        deduce(EXAMPLE, "magic")
