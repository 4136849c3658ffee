import pickle
import random

import brute
import numpy as np
import proofs
import pytest
import support
from hypothesis import given, settings

import sapper
from sapper import Position


def check(position, cell, **options):
    steps = sapper.explain(position, cell, **options)
    flags = position.flags if options.get("trust_flags") else ()
    proofs.check(position, steps, dict.fromkeys(flags, 1))
    assert steps[-1].safe + steps[-1].mines == (cell,)
    if not flags:
        proofs.check_every_step_is_needed(position, steps)
    return steps


def cells_by(position, method):
    found = sapper.deduce(position, method)
    return set(found.safe + found.mines)


def hard_cells(position):
    return sorted(cells_by(position, "tank") - cells_by(position, "subset"))


def scattered(seed, shape, density, opened):
    chance = np.random.default_rng(seed)
    return support.view(chance.random(shape) < density, chance.random(shape) < opened)


@settings(max_examples=100)
@given(support.small_positions(most_covered=10))
def test_every_cell_gets_the_simplest_proof_or_its_probability(position):
    singles, pairs = (sum(brute.by_small_groups(position, size), ()) for size in (1, 2))
    without_total = sum(brute.certain(position, use_total=False), ())
    for cell, chance in brute.probabilities(position).items():
        if 0 < chance < 1:
            with pytest.raises(sapper.UncertainCell) as caught:
                sapper.explain(position, cell)
            assert caught.value.mine_probability == pytest.approx(float(chance))
            continue
        steps = check(position, cell)
        assert bool(steps[-1].mines) == chance
        assert any(step.uses_total for step in steps) == (cell not in without_total)
        if cell in pairs:
            assert max(len(step.clues) for step in steps) == (1 if cell in singles else 2)


@given(support.small_positions(most_covered=8))
def test_the_checker_agrees_with_trying_every_layout(position):
    clues = [clue for clue in np.ndindex(position.clues.shape) if position.clues[clue] >= 0][::2]
    for uses_total in (False, True):
        layouts = brute.layouts(position, uses_total, clues)
        for cell in brute.covered_cells(position):
            safe = not any(cell in mines for mines in layouts)
            assert proofs.follows(position, clues, uses_total, {}, {cell: 0}) == safe


def test_tangled_positions():
    texts = []
    for seed in range(300):
        position = scattered(seed, (5, 7), 0.2 + seed % 4 / 10, 0.4)
        for cell in hard_cells(position)[:2]:
            texts += [step.text for step in check(position, cell)]
    for argument in ("That makes", "room for", "Suppose", "But the board"):
        assert any(argument in text for text in texts), argument
    assert not any("In every way" in text for text in texts)


def test_expert_positions_from_play():
    hard_steps = []
    for seed in range(40):
        solution = sapper.solve(sapper.generate("expert", "opening", seed=seed), "safest")
        game = sapper.Game.from_board(solution.board)
        for move in solution.moves:
            if move.method == "count" or (move.method == "subset" and seed < 3):
                steps = sapper.explain(game.position, move.cell)
                assert proofs.check(game.position, steps)[move.cell] == 0
                hard_steps += [step for step in steps if len(step.clues) > 2]
            game.open(move.cell)
    assert {step.uses_total for step in hard_steps} == {False, True}


def test_a_short_proof_is_preferred_to_a_long_chain():
    position = Position.parse("1?1?1?1?1?2?")
    assert [step.clues for step in check(position, (0, 9))] == [((0, 10),)]
    assert [step.clues for step in check(position, (0, 7))] == [((0, 10),), ((0, 8),)]


def test_flags_are_no_evidence_unless_trusted():
    position = Position.parse("F1?")
    with pytest.raises(sapper.UncertainCell):
        sapper.explain(position, (0, 2))
    assert check(position, (0, 2), trust_flags=True)[0].clues == ((0, 1),)
    assert "flagged" in sapper.explain(position, (0, 0), trust_flags=True)[0].text


def test_an_uncertain_cell_gives_its_probability():
    with pytest.raises(sapper.SapperError, match=r"\(0, 1\).*33\.3%") as caught:
        sapper.explain(Position.parse("1?\n??", mines=1), (0, 1))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.cell, error.mine_probability) == ((0, 1), pytest.approx(1 / 3))
    with pytest.raises(sapper.UncertainCell, match="needs the total") as caught:
        sapper.explain(Position.parse("1?\n??"), (0, 1))
    assert caught.value.mine_probability is None


@pytest.mark.parametrize(
    ("position", "cell", "error", "message"),
    [
        ("1?", (0, 1), sapper.InvalidSpec, "expected a Position"),
        (Position.parse("1?"), (0, 0), sapper.InvalidSpec, "already open"),
        (Position.parse("1?"), (1, 0), sapper.InvalidSpec, "off the board"),
        (Position.parse("1?"), "a1", sapper.InvalidSpec, "pair"),
        (Position.parse("1????2"), (0, 1), sapper.ImpossiblePosition, r"the 2 at \(0, 5\)"),
        (Position.parse("1?", mines=0), (0, 1), sapper.ImpossiblePosition, "total"),
    ],
)
def test_bad_input(position, cell, error, message):
    with pytest.raises(error, match=message):
        sapper.explain(position, cell)


def test_a_large_position_is_explained_near_the_cell():
    chance = np.random.default_rng(1)
    patches = np.kron(chance.random((45, 50)) < 0.3, np.ones((5, 5), bool))
    opened = patches & (chance.random(patches.shape) < 0.8)
    position = support.view(chance.random(patches.shape) < 0.18, opened)
    pairs = cells_by(position, "subset")
    for cells in (sorted(pairs), hard_cells(position)):
        for cell in [cells[0], cells[-1], *random.Random(1).sample(cells, 10)]:
            check(position, cell)


def test_a_chain_may_leave_the_window():
    position = Position.parse("?" + "1?" * 150 + "0")
    assert len(sapper.explain(position, (0, 0))) == 151
    proofs.check(position, sapper.explain(position, (0, 0)))


def test_a_clash_near_the_cell_is_named_on_a_large_position():
    clues = np.full((250, 300), -1)
    clues[200, 100:102] = 8, 1
    with pytest.raises(sapper.ImpossiblePosition, match=r"the 8 at \(200, 100\)"):
        sapper.explain(Position(clues), (199, 100))


def test_a_frontier_too_wide_to_count_spoils_only_its_hard_cells():
    clues = np.full((30, 40), -1)
    clues[1::2, 1::2] = 2
    clues[0, 0] = 0
    position = Position(clues)
    assert check(position, (0, 1))[0].clues == ((0, 0),)
    with pytest.raises(sapper.UncertainCell):
        sapper.explain(position, (14, 20))
    with pytest.raises(sapper.BudgetExceeded):
        sapper.explain(Position(clues, 250), (14, 20))
