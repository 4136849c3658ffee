import brute
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import position_of, reference, small_positions

import sapper
from sapper import Position, analyze


@settings(max_examples=400)
@given(small_positions())
def test_probabilities_match_the_brute_force(position):
    analysis = analyze(position)
    assert (analysis.safe, analysis.mines) == brute.certain(position)
    assert np.isnan(analysis.mine_probability[~position.covered]).all()
    for cell, exact in brute.probabilities(position).items():
        tolerance = 0 if exact in (0, 1) else 1e-12
        assert abs(analysis.mine_probability[cell] - exact) <= tolerance


@settings(max_examples=300)
@given(small_positions(9), st.integers(0, 2**32))
def test_a_position_is_refused_exactly_when_no_layout_fits(position, seed):
    random = np.random.default_rng(seed)
    noise = random.integers(-1, 2, position.clues.shape) * (
        random.random(position.clues.shape) < 0.1
    )
    clues = np.where(position.covered, -1, np.clip(position.clues + noise, 0, 8))
    changed = Position(clues, max(0, position.mines + random.integers(-1, 2)))
    if brute.layouts(changed):
        assert analyze(changed).safe == brute.certain(changed)[0]
        return
    with pytest.raises(sapper.ImpossiblePosition):
        sapper.deduce(changed, "tank")
    with pytest.raises(sapper.ImpossiblePosition) as caught:
        analyze(changed)
    named = caught.value.clues
    assert caught.value.uses_total == bool(brute.layouts(changed, use_total=False))
    total = caught.value.uses_total
    assert not brute.layouts(changed, total, named)
    assert all(brute.layouts(changed, total, set(named) - {spare}) for spare in named)


def test_reference_positions():
    for record in reference("positions.jsonl"):
        position = position_of(record)
        error = analyze(position).mine_probability - record["mine_probability"]
        assert np.abs(error[position.covered]).max() < 1e-9


def test_without_a_total_there_are_certain_cells_but_no_probabilities():
    analysis = analyze(Position.parse("001F?\n0012?\n1101?\n?101?"))
    assert analysis.safe == ((1, 4),)
    assert analysis.mine_probability is None


def test_wrong_flags_are_named_and_are_not_evidence():
    analysis = analyze(Position.parse("001?F\n0012F\n1101F\n?101?", mines=3))
    assert analysis.wrong_flags == ((0, 4), (1, 4))


def test_a_trusted_wrong_flag_makes_the_position_impossible():
    with pytest.raises(sapper.ImpossiblePosition, match="given the flags"):
        analyze(Position.parse("0F\n??", mines=1), trust_flags=True)


@pytest.mark.parametrize(
    ("text", "mines", "words"),
    [
        ("1?\n3?", 2, r"the 3 at \(1, 0\) cannot be met"),
        ("1?\n2?", 2, r"the 1 at \(0, 0\) and the 2 at \(1, 0\) clash"),
        ("2?\n??", 1, "total of 1 mine: the clues need at least 2"),
        ("1??", 3, "room for at most 2"),
        ("1??", 10**12, "room for at most 2"),
    ],
)
def test_the_error_names_the_cause(text, mines, words):
    with pytest.raises(sapper.ImpossiblePosition, match=words):
        analyze(Position.parse(text, mines))


def test_the_first_click_is_safe_only_if_a_generator_says_so():
    position = Position(np.full((3, 4), -1), mines=3)
    assert (analyze(position).mine_probability == 0.25).all()
    assert (analyze(position, generator="classic").mine_probability == 0).all()
