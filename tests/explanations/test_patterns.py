"""The names of steps, hints near a cell, and drills."""

import json

import brute
import numpy as np
import proofs
import pytest
from cli_support import run

import sapper
from sapper import PATTERNS, Position
from sapper.coach.proofs import _story, _wording

ONE_CLUE = ("all-mines", "all-safe")


def named(position, cell):
    return [step.pattern for step in sapper.explain(position, cell)]


def has_its_shape(position, step, known):
    """The definitions, written without the library's help."""
    clues = [proofs.remaining(position, clue, known) for clue in step.pattern_clues]
    needs, shared = [need for _, need in clues], set.intersection(*(cells for cells, _ in clues))
    in_line = [len(set(places)) == 1 for places in zip(*step.pattern_clues, strict=True)]
    numbers = [position.clues[clue] for clue in step.pattern_clues]
    if step.pattern not in ("all-safe", "mine count") and step.reduced != (needs != numbers):
        return False
    is_bent = len(shared) == 3 and all(len(set(x)) > 1 for x in zip(*shared, strict=True))
    sizes = sorted(len(cells) for cells, _ in clues)
    return {
        "all-mines": needs == sizes,
        "all-safe": needs == [0],
        "1-1": len(needs) == 2 and len(set(needs)) == 1 and not is_bent,
        "1-2": len(needs) == len(set(needs)) == 2 and not is_bent,
        "1-2-1": needs == [1, 2, 1] and any(in_line),
        "1-2-2-1": needs == [1, 2, 2, 1] and any(in_line),
        "hole": len(needs) == len(shared) == 2 and len(set(needs)) == 1 and any(in_line),
        "triangle": len(needs) == 2 and is_bent,
        "1-3-1 corner": sorted(needs) == [1, 1, 3] and not any(in_line) and sizes[-1] >= 5,
        "2-2-2 corner": needs == [2, 2, 2] and sizes == [3, 3, 5] and not any(in_line),
        "1>2<1": sorted(needs) == [1, 1, 2] and not shared,
        "chain": len(needs) > 2,
        "mine count": step.uses_total,
    }[step.pattern]


def test_each_example_shows_its_pattern_however_it_is_turned():
    for name, pattern in PATTERNS.items():
        assert name in named(pattern.example, pattern.cell), name
        if not pattern.example.cut_off:
            mirrored = Position(pattern.example.clues.T, pattern.example.mines)
            assert name in named(mirrored, pattern.cell[::-1]), name


def test_a_reduced_pattern_says_so():
    position = Position.parse("7x3 cut-off left,right\n???????\n1123211\n001F100")
    step = sapper.explain(position, (0, 4), trust_flags=True)[-1]
    assert step.caption.startswith("A 1-2-1, once the known mines are taken off.")
    assert step.pattern_clues == ((1, 2), (1, 3), (1, 4))


@pytest.mark.parametrize(
    ("rows", "cell", "name"),
    [
        ("????? S232S SS?SS S111S", (0, 0), "1-2-1"),
        ("?????? S1232S SSSS?S SSS111", (0, 0), "1-2-2-1"),
        ("????? ??1?? SS2SS SS?SS S111S", (0, 2), "hole"),
        ("1SS?? S?3?? S33?? ????? ?????", (3, 3), "2-2-2 corner"),
    ],
)
def test_a_mine_that_one_clue_proves_is_taken_off_with_no_flag_on_it(rows, cell, name):
    position = Position.parse("\n".join(rows.split()))
    steps = sapper.explain(position, cell)
    proofs.check(position, steps)
    assert steps[-1].caption.startswith(f"A {name}, once the known mines are taken off.")
    assert has_its_shape(
        position, steps[-1], dict.fromkeys(brute.by_small_groups(position, 1)[1], 1)
    )


def test_the_steps_of_real_games_have_the_shapes_that_they_are_named_after():
    seen = set()
    for seed in range(25):
        board = sapper.generate("30x16/125", "no-guess", seed=seed)
        game = sapper.Game.from_board(board)
        for move in sapper.solve(board, "safest").moves:
            if move.method in ("subset", "count"):
                mines = sapper.deduce(game.position, "single").mines
                position = Position(game.position.clues, 125, mines)
                known = dict.fromkeys(mines, 1)
                for step in sapper.hint(position, skip_flagged=True).steps:
                    assert has_its_shape(position, step, known), step
                    known |= proofs.claims_of(step)
                    seen.add(step.pattern)
            game.open(move.cell)
    assert seen >= {"1-1", "1-2", "1-2-1", "1-2-2-1", "hole", "triangle"}


def test_a_step_with_no_story_within_the_budget_is_still_told(monkeypatch):
    monkeypatch.setattr(_story, "_BUDGET", 0)
    monkeypatch.setattr(_wording, "find_story", _story.find_story.__wrapped__)  # With no memory.
    position = PATTERNS["chain"].example
    steps = sapper.explain(position, PATTERNS["chain"].cell)
    proofs.check(position, steps)
    assert [frame.kind for frame in steps[-1].frames] == ["search"]


def test_one_supposition_may_stand_inside_another():
    rows = ["?4?3?1?2?", "?3?5?4?4?", "?3?2?3?5?", "?2?2?2?4?"]
    position = Position.parse("\n?????????\n".join(["9x9/21", *rows, ""]))
    known = {}
    for step in sapper.explain(position, (0, 4)):
        proofs.check_frames(position, step, known)
        known |= proofs.claims_of(step)
    assert max(frame.depth for frame in step.frames) == 2


def test_a_hint_is_close_to_the_cell_that_is_given():
    game = sapper.Game("expert", "no-guess", seed=3)
    game.open((8, 15))
    position = game.position
    safe = sapper.deduce(position).safe
    for near in list(np.ndindex(position.clues.shape))[::13]:
        found = sapper.hint(position, near=near)
        distances = {cell: max(abs(cell[0] - near[0]), abs(cell[1] - near[1])) for cell in safe}
        assert distances[found.cell] <= max(2, min(distances.values()))
        assert proofs.check(position, found.steps)[found.cell] == 0
    with pytest.raises(sapper.InvalidSpec, match="off the board"):
        sapper.hint(position, near=(16, 0))


def test_of_close_cells_a_hint_takes_the_easiest():
    position = Position.parse("?????0\n111???")
    assert sapper.hint(position, near=(0, 2)).cell == (0, 4)
    assert sapper.hint(position, near=(0, 0)).cell == (0, 2)
    out = run("analyze", "-", "--near", "0,0", "--json", stdin=str(position)).out
    assert json.loads(out)["cell"] == [0, 2]


def with_a_line_past_each_cut(position):
    """The same clues as a whole board, and how far its cells have moved."""
    top, bottom, left, right = (
        int(s in position.cut_off) for s in ("top", "bottom", "left", "right")
    )
    clues = np.pad(position.clues, [(top, bottom), (left, right)], constant_values=-1)
    return Position(clues, position.mines), lambda cell: (cell[0] + top, cell[1] + left)


@pytest.mark.parametrize("name", PATTERNS)
def test_a_drill_is_true_as_it_is_shown_and_has_no_easier_way_on(name):
    drills = [sapper.drill(name, seed) for seed in range(6)]
    assert len({made.position for made in drills}) == 6 and sapper.drill(name, 0) == drills[0]
    for made in drills:
        whole, moved = with_a_line_past_each_cut(made.position)
        clues = [clue for clue in np.ndindex(whole.clues.shape) if whole.clues[clue] >= 0]
        answer = {moved(c): 0 for c in made.safe} | {moved(c): 1 for c in made.mines}
        frontier = [clue for clue in clues if proofs.remaining(whole, clue, {})[0]]
        assert proofs.follows(whole, frontier, name == "mine count", {}, answer)
        assert made.cell in made.safe and set(made.position.flags) <= set(made.mines)
        hard = [step.pattern for step in made.steps if step.is_hard]
        assert hard == ([] if name in ONE_CLUE else [name])
        by_one_clue = brute.by_small_groups(whole, 1)[0]
        assert any(moved(cell) in by_one_clue for cell in made.safe) == (name in ONE_CLUE)


def test_drills_come_turned_and_reduced():
    drills = [sapper.drill("1-2-1", seed) for seed in range(30)]
    ways = set()
    for made in drills:
        (step,) = (step for step in made.steps if step.is_hard)
        first, middle, _ = step.pattern_clues
        wall = next(group.cells[0] for group in step.groups)
        axis = int(first[1] == middle[1])
        ways.add((axis, wall[axis] > middle[axis]))
    assert len(ways) == 4 and {made.reduced for made in drills} == {False, True}


@pytest.mark.parametrize("name", ["1-2-1", "hole", "triangle", "2-2-2 corner"])
def test_a_reduced_drill_has_its_shape_once_the_flags_are_taken_off(name):
    drills = [sapper.drill(name, seed) for seed in range(12)]
    assert {made.reduced for made in drills} == {False, True}
    for made in (made for made in drills if made.reduced):
        known = dict.fromkeys(made.position.flags, 1)
        (step,) = (step for step in made.steps if step.is_hard)
        assert has_its_shape(made.position, step, known)


def test_the_command():
    made = sapper.drill("hole", 4)
    assert sapper.loads(run("drill", "hole", "--seed", 4).out) == made.position
    assert made.steps[-1].text in run("drill", "hole", "--seed", 4, "--answer").out
    lines = run("drill", "hole", "--seed", 3, "-n", 2, "--json").out.splitlines()
    assert json.loads(lines[1])["cell"] == list(made.cell)
    assert (
        run("drill", "mine", "count", "--seed", 1).out
        == f"{sapper.drill('mine count', 1).position}\n"
    )
    assert all(pattern.lesson in run("drill").out for pattern in PATTERNS.values())
    with pytest.raises(sapper.InvalidSpec, match="choose from all-mines"):
        sapper.drill("1-2-3")
