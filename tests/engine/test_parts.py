"""Positions that leave something unknown: sides cut off, unseen cells, and missing numbers."""

import copy
import math
import pickle
import re
from fractions import Fraction
from itertools import product

import brute
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import numbers

import sapper
from sapper import Position

SIDES = ("top", "right", "bottom", "left")
FRAGMENT = "01??\n02??\n02??"


@st.composite
def parts(draw):
    """A window on a larger layout, or a whole one, with some cells hidden or left unread."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    height, width = draw(st.integers(1, 4)), draw(st.integers(2, 5))
    cut_off = draw(st.sets(st.sampled_from(SIDES), max_size=3))
    # A side that is cut off may turn out to be an edge after all.
    top, right, bottom, left = (random.integers(3) * (side in cut_off) for side in SIDES)
    mines = random.random((top + height + bottom, left + width + right)) < 0.25
    window = slice(top, top + height), slice(left, left + width)
    opened = ~mines & (random.random(mines.shape) < 0.6)
    clues = np.where(opened, numbers(mines), -1)[window]
    clues[(clues >= 0) & (random.random(clues.shape) < 0.15)] = -2
    unseen = random.random(clues.shape) < draw(st.sampled_from([0, 0.2]))
    clues[unseen] = -1
    total = int(mines.sum()) if draw(st.booleans()) else None
    position = Position(clues, total, cut_off=cut_off, unseen=np.argwhere(unseen).tolist())
    assume(len(unknown_cells(position)) <= 13)
    return position, mines[window]


def around(position, cell):
    """The neighbours that may hold a mine, those beyond a cut side too."""
    top, right, bottom, left = (side in position.cut_off for side in SIDES)
    rows, columns = range(-top, position.height + bottom), range(-left, position.width + right)
    near = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
    return {(r, c) for r, c in near if r in rows and c in columns} - open_cells(position)


def open_cells(position):
    return set(map(tuple, np.argwhere(position.clues != -1).tolist()))


def clues_of(position):
    return list(map(tuple, np.argwhere(position.clues >= 0).tolist()))


def unknown_cells(position):
    inside = set(map(tuple, np.argwhere(position.clues == -1).tolist()))
    return sorted(inside.union(*(around(position, clue) for clue in clues_of(position))))


def layouts(position, clues=None, use_total=True):
    cells = unknown_cells(position)
    clues = clues_of(position) if clues is None else clues
    rules = [(around(position, clue), position.clues[clue]) for clue in clues]
    if use_total and position.mines is not None and not position.cut_off:
        rules.append((set(cells), position.mines))
    bits = np.arange(2 ** len(cells))[:, None] >> np.arange(len(cells)) & 1
    for near, need in rules:
        bits = bits[bits[:, [cell in near for cell in cells]].sum(axis=1) == need]
    return [{cell for cell, bit in zip(cells, row, strict=True) if bit} for row in bits.tolist()]


def clickable(position):
    return [
        cell
        for cell in map(tuple, np.argwhere(position.clues == -1).tolist())
        if cell not in position.unseen
    ]


def risks(position, density):
    fitting = layouts(position)
    weights = [(density / (1 - density)) ** len(mines) for mines in fitting]
    return {
        cell: sum(w for w, mines in zip(weights, fitting, strict=True) if cell in mines)
        / sum(weights)
        for cell in clickable(position)
    }


@given(parts(), st.sampled_from([Fraction(1, 5), Fraction(1, 1000), Fraction(9, 10)]))
@settings(max_examples=300)
def test_the_certain_cells_and_the_risks_are_those_of_the_brute_force(part, density):
    position, mines = part
    expected = risks(position, density)
    found = sapper.analyze(position, density=float(density))
    assert found.safe == tuple(cell for cell in expected if expected[cell] == 0)
    assert found.mines == tuple(cell for cell in expected if expected[cell] == 1)
    assert not any(mines[cell] for cell in found.safe)
    assert sapper.deduce(position) == sapper.Deduction(found.safe, found.mines)
    assert np.argwhere(~np.isnan(found.mine_probability)).tolist() == list(map(list, expected))
    for cell, risk in expected.items():
        assert math.isclose(found.mine_probability[cell], risk, rel_tol=1e-9)
    has_total = position.mines is not None and not position.cut_off
    assert (sapper.analyze(position).mine_probability is not None) == has_total


@given(parts())
@settings(max_examples=200)
def test_advice_is_the_safest_cell_that_can_be_clicked(part):
    position, _ = part
    assume(not position.is_exact)
    expected = risks(position, Fraction(1, 5))
    if all(risk == 1 for risk in expected.values()):
        with pytest.raises(sapper.IllegalMove):
            sapper.best_move(position)
        return
    advice = sapper.best_move(position)
    assert expected[advice.cell] == min(expected.values())
    assert math.isclose(advice.mine_probability, expected[advice.cell])
    assert ("none in the part shown" in advice.reason) == bool(
        position.is_part and expected[advice.cell]
    )


def check_proof(position, steps):
    known = {}
    for step in steps:
        named = [*step.safe, *step.mines, *(cell for group in step.groups for cell in group.cells)]
        assert set(named) <= set(clickable(position))
        assert set(step.clues) <= set(clues_of(position))
        assert not re.search(r"(?<!\d)-\d", step.text + step.caption)
        fitting = layouts(position, step.clues, step.uses_total)
        fitting = [mines for mines in fitting if all((c in mines) == known[c] for c in known)]
        claims = dict.fromkeys(step.safe + step.unshown_safe, False)
        claims |= dict.fromkeys(step.mines + step.unshown_mines, True)
        assert fitting and claims
        assert all((cell in mines) == claims[cell] for mines in fitting for cell in claims)
        for group in step.groups:
            if (cells := {*group.cells, *group.unshown}).isdisjoint(known):
                counts = [len(mines & cells) for mines in fitting]
                assert (min(counts), max(counts)) == (group.least, group.most)
        for frame in step.frames:
            assert len(frame.caption.split()) <= 40
            assert {cell for group in frame.groups for cell in group.cells} <= {
                *clickable(position)
            }
            if frame.kind == "follows" and not frame.depth:
                counts = {len(mines.intersection(frame.claim.cells)) for mines in fitting}
                assert frame.claim.least <= min(counts) and max(counts) <= frame.claim.most
        known |= claims
    return known


@given(parts())
@settings(max_examples=300)
def test_hints_and_proofs_hold_whatever_is_not_shown(part):
    position, _ = part
    assume(not position.is_exact)
    expected = risks(position, Fraction(1, 5))
    found = sapper.hint(position)
    if 0 in expected.values():
        assert expected[found.cell] == 0
        assert check_proof(position, found.steps)[found.cell] is False
    else:
        assert found.cell is None and "guess" not in found.text
        assert ("none in the part shown" in found.text) == position.is_part
    for cell, risk in expected.items():
        if risk in (0, 1):
            assert check_proof(position, sapper.explain(position, cell))[cell] == risk
        else:
            with pytest.raises(sapper.UncertainCell) as refusal:
                sapper.explain(position, cell)
            assert refusal.value.cell == cell


@given(parts())
def test_text_json_links_and_pickles_carry_everything(part):
    position, _ = part
    link = f"http://127.0.0.1:8642/#sapper={sapper.formats.encode_link(position)}"
    copies = [sapper.loads(sapper.dumps(position, format)) for format in ("text", "json")]
    copies += [sapper.loads(link), pickle.loads(pickle.dumps(position)), copy.copy(position)]
    copies += [Position.parse(str(position))]
    assume(not position.is_exact)
    assert copies == [position] * 6 and {hash(each) for each in copies} == {hash(position)}


PARTS = [
    Position.parse("3x2/1 cut-off left\n1??\n???"),
    Position.parse("3x2/1 partial\n1?N\n???"),
    Position.parse("3x2/1 partial\n1?S\n???"),
]


@pytest.mark.parametrize("position", PARTS)
@pytest.mark.parametrize("format", sorted({*sapper.formats.WRITABLE} - {"text", "json", "svg"}))
def test_a_format_that_cannot_hold_a_part_refuses_it(position, format):
    if format == "puzzlink" and not position.is_part:  # It has a clue with no number.
        position = Position(position.clues)
        assert sapper.loads(sapper.dumps(position, format)) == position
        return
    with pytest.raises(sapper.FormatError):
        sapper.dumps(position, format)


@pytest.mark.parametrize("position", PARTS)
@pytest.mark.parametrize(
    "call",
    [
        sapper.win_chance,
        sapper.rank_moves,
        sapper.Game.from_position,
        lambda position: next(sapper.think(position)),
        lambda position: sapper.probabilities([position]),
    ],
)
def test_what_needs_the_whole_board_says_so(position, call):
    with pytest.raises(sapper.InvalidSpec, match="needs the whole board"):
        call(position)


def test_a_sample_may_put_a_mine_in_an_unseen_cell_but_not_in_an_open_one():
    position = Position.parse("4x1/2 partial\nNS??")
    drawn = {tuple(sapper.sample(position, seed).mines[0]) for seed in range(40)}
    assert drawn == {(1, 0, 1, 0), (1, 0, 0, 1), (0, 0, 1, 1)}


def test_a_fragment_has_a_safe_cell_only_if_it_is_whole():
    whole = Position.parse(FRAGMENT)
    assert sapper.analyze(whole).safe == ((0, 2),) == brute.certain(whole)[0]
    assert sapper.analyze(Position(whole.clues, cut_off="all")).safe == ()
    assert sapper.formats.resting_on_edges(whole, [(0, 2)]) == ((0, 2),)


def test_the_first_click_is_not_known_to_be_safe_in_a_part():
    position = Position([[-1] * 4] * 4, 3, cut_off=["top"])
    assert sapper.analyze(position, generator="classic").safe == ()
    assert sapper.best_move(position, generator="classic").mine_probability == 0.2


def test_a_proof_names_a_cell_beyond_a_side_by_its_neighbour():
    steps = sapper.explain(Position.parse("2x2 partial cut-off left\n3?\nSS"), (0, 1))
    assert "the cell left of (0, 0)" in steps[-1].caption
    assert steps[-1].groups[0].unshown == ((0, -1), (1, -1))


@pytest.mark.parametrize(
    ("text", "sides"),
    [("3?\n??\n??", ()), ("4?\n??\n??", ("top",)), ("2x2/9\n1?\n??", ("top",)), ("?8?\n?0?", ())],
)
def test_what_is_impossible_as_a_whole_board_but_fits_as_a_part_says_so(text, sides):
    position = Position.parse(text, mines=2 if text[0] == "3" else None)
    with pytest.raises(sapper.ImpossiblePosition) as refusal:
        sapper.analyze(position)
    assert refusal.value.fits_cut_off == sides
    assert ("part of a larger board" in str(refusal.value)) == bool(sides)


def test_a_clash_in_a_part_is_named_by_the_cells_of_the_part():
    position = Position.parse("4x3 cut-off top,left\n????\n?03?\n?00?")
    with pytest.raises(sapper.ImpossiblePosition, match=r"the 3 at \(1, 2\)") as refusal:
        sapper.analyze(position)
    assert (1, 2) in refusal.value.clues


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Position([[1, -1]], cut_off=["up"]), "not a side"),
        (lambda: Position([[1, -1]], cut_off=3), "list of names"),
        (lambda: Position([[1, -1]], unseen=[(0, 0)]), "on an open cell"),
        (lambda: Position([[1, -1]], flags=[(0, 1)], unseen=[(0, 1)]), "flagged and unseen"),
        (lambda: sapper.analyze(PARTS[0], density=20), "such as 0.2"),
        (lambda: sapper.best_move(PARTS[0], density=math.nan), "such as 0.2"),
        (lambda: sapper.explain(PARTS[1], (0, 2)), "unseen"),
        (lambda: sapper.explain(PARTS[2], (0, 2)), "already open"),
        (lambda: sapper.sample(PARTS[0]), "cut off at the left"),
    ],
)
def test_bad_input_is_named(make, words):
    with pytest.raises(sapper.InvalidSpec, match=words):
        make()
