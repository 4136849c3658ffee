"""Tasks and their scores, against the brute force."""

import pickle
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations

import brute
import pytest
import topology_support

import sapper
from sapper import Position, tasks
from sapper.tasks import Task

# (0, 2) is safe and (1, 2) is a mine by the numbers; the total makes the last column safe.
CERTAIN = Task("certain", Position.parse("4x3/1\n01??\n01??\n01??"))
MOVE = Task("move", CERTAIN.position)
SAFE = "(0, 2), (2, 2), (0, 3), (1, 3), (2, 3)"


def block(safe=(), mines=()):
    return f"<answer>safe: {list(safe)}; mines: {list(mines)}</answer>"


def cells_in(text):
    return [(int(r), int(c)) for r, c in re.findall(r"\((\d+), (\d+)\)", text)]


def small_tasks(kind, count=25):
    spec = "4x4/4" if kind == "puzzle" else "5x4/4"
    return list(tasks.make_many(kind, spec, count, seed=3))


@pytest.mark.parametrize("task", small_tasks("certain"), ids=lambda task: task.id)
def test_certain_scores_the_share_found(task):
    safe, mines = brute.certain(task.position)
    assert task.score(task.answer) == task.score(block(safe, mines)) == 1
    for cell in task.position.topology.cells:
        assert task.score(block([cell])) == (cell in safe) / len(safe + mines)
        assert task.score(block([], [cell])) == (cell in mines) / len(safe + mines)
        assert task.score(block([*safe, cell], mines)) == (cell in safe)


def test_a_move_is_proven_safe_or_else_scored_by_its_risk():
    made = small_tasks("move", 60)
    for task in made:
        risks = brute.probabilities(task.position)
        least = min(risks.values())
        assert (task.pattern == "guess") == (task.rating is None) == (least > 0)
        scores = []
        for cell in task.position.topology.cells:
            risk = risks.get(cell, Fraction(1))
            expected = 1 if risk == least else 0 if risk == 1 else least / risk
            scores.append(task.score(f"<answer>{cell}</answer>"))
            assert scores[-1] == pytest.approx(expected) and (scores[-1] == 1) == (expected == 1)
        assert sum(scores) / len(risks) <= 0.5 + 1e-6
        assert task.score(task.answer) == 1
    assert 5 < sum(task.pattern == "guess" for task in made) < 25


def test_a_puzzle_is_right_or_wrong():
    for task in small_tasks("puzzle", 10):
        (mines,) = brute.layouts(task.position)
        assert set(cells_in(task.answer)) == mines
        assert task.score(f"<answer>{sorted(mines)}</answer>") == 1
        assert task.rating == sapper.grade(task.position).rating
        for cell in brute.covered_cells(task.position):
            assert task.score(block([], mines ^ {cell})) == 0


def test_what_the_total_proves_is_right():
    assert CERTAIN.score(f"<answer>safe: {SAFE}; mines: (1, 2)</answer>") == 1
    assert MOVE.score("<answer>(1, 3)</answer>") == 1
    assert "total" in CERTAIN.prompt and CERTAIN.score(CERTAIN.proof) == 1


@pytest.mark.parametrize("kind", tasks.KINDS)
def test_cheap_replies_score_nothing(kind):
    made = list(tasks.make_many(kind, "8x8/12", 100, seed=5))
    for task in made:
        cells, covered = task.position.topology.cells, brute.covered_cells(task.position)
        each_alone = "".join(f"<answer>safe: {cell}</answer>" for cell in covered)
        cheap = [block(cells), block(covered), block([], covered), block(covered, covered)]
        cheap += [block(), "<answer></answer>", "", task.prompt, task.answer + task.prompt]
        cheap += [each_alone + block(), task.answer + "<answer>safe: (99, 99)</answer>"]
        assert [reply for reply in cheap if task.score(reply)] == []
    for corner in (0, 0), (0, 7), (7, 0), (7, 7):
        assert sum(task.score(block([corner])) for task in made) < len(made) / 3


@pytest.mark.parametrize(
    "answer",
    [
        "safe: (0, 2), (2, 2); mines: (1, 2)",
        "\r\n  SAFE: [0,2] [2,2]\r\n  MINES: [1,2]\r\n",
        "**Safe cells:**\n- `(0, 2)`\n- `(2, 2)`\n\n**Mine cells:**\n* (1, 2).",
        "Mines:\n1. (1, 2)\nSafe:\n1. (0, 2)\n2) (2, 2)\n3. (2, 2)",
        '```json\n{"safe": [[0, 2], [2, 2]], "mines": [[1,\n 2]]}\n```',
        '{"safe": [{"row": 0, "column": 2}, {"row": 2, "col": 2}], "mines": ["r1c2"]}',
        "(0, 2) and (2, 2) are safe, and row 1, column 2 is a mine",
        r"\boxed{\text{safe}: \((0,2)\), $(2,2)$; \text{mine}: (1,2)}",
        "safe\N{FULLWIDTH COLON}(0\N{FULLWIDTH COMMA}2) 2,2 mines = { ( 1 ,\xa02 ) }",
        '{"mines": [{"col": 2, "row": 1}], "safe": [{"col": 2, "row": 0}, "c2r2"]}',
        "Provably safe: (0, 2), (2, 2); definitely mines: (1, 2); unknown: (0, 3)",
        "safe: (0, 2), (2, 2), (0, 3); mines: N/A",
        "safe: (0, 2), (2, 2), (0, 3); no mines.",
        "safe:\n-0,2\n- 2,2\nmines: 1,2",
    ],
)
def test_replies_as_models_write_them(answer):
    reply = (
        f"İ use <answer> tags. <answer>safe: (1, 2)</answer> No:\n**<Answer>{answer}</ANSWER>**."
    )
    assert CERTAIN.judge(reply) == (0.5, "it has 3 of the 6 certain cells", True)


@pytest.mark.parametrize(
    ("task", "answer", "reason", "parsed"),
    [
        (CERTAIN, "(0, 2)", "does not say whether (0, 2) is safe", False),
        (CERTAIN, "not safe: (0, 2)", "'not'", False),
        (CERTAIN, "unsafe: (0, 2)", "'unsafe'", False),
        (CERTAIN, "safe: (0, 2, 1)", "'1'", False),
        (CERTAIN, "safe: (0, 2.5)", "'5'", False),
        (CERTAIN, "safe: (0, 2); mines: (0, 2)", "(0, 2) cannot be proven a mine", True),
        (CERTAIN, "safe: (0, 2), (0, 0)", "(0, 0) is not a covered cell", True),
        (CERTAIN, "safe: (0, 3)-(2, 3)", "a range", False),
        (CERTAIN, "safe: (0, 3), ..., (2, 3)", "a range", False),
        (CERTAIN, "mines: (1, 2); no mines: (0, 2)", "'no'", False),
        (MOVE, "I click (1, 2)", "(1, 2) cannot be proven safe", True),
        (MOVE, "(-1, 2)", "(-1, 2) is not a covered cell", True),
        (MOVE, "(0, 2) (2, 2)", "just one cell", True),
        (MOVE, "(0, 2) or (2, 2)", "'or'", False),
        (MOVE, "mine: (0, 2)", "just one cell", True),
        (MOVE, f"({'0' * 30}, 2)", "where a cell", False),
        (MOVE, "none", "names no cell", True),
    ],
)
def test_a_wrong_answer_gets_its_reason(task, answer, reason, parsed):
    judgement = task.judge(f"<answer>{answer}</answer>")
    assert (judgement.score, judgement.parsed) == (0, parsed) and reason in judgement.reason


def test_only_a_short_last_block_of_a_huge_reply_is_read():
    assert MOVE.score("<answer>" * 1_000_000 + "(0, 2)</answer>") == 1
    assert "has no <answer>" in MOVE.judge("</answer>" * 1_000_000).reason
    assert "longer than" in MOVE.judge(f"<answer>{'(0, 2) ' * 1_000_000}</answer>").reason


@pytest.mark.parametrize("rating", range(1, 11))
@pytest.mark.parametrize("kind", ["certain", "move"])
def test_a_rating_is_that_of_the_position(kind, rating):
    for task in tasks.make_many(kind, "9x8/14", 3, rating=rating, seed=rating):
        by_one, by_two = (sapper.deduce(task.position, name) for name in ("single", "subset"))
        assert task.rating == rating
        assert (bool(by_one.safe), bool(by_two.safe)) == (rating < 4, rating < 7)
        assert (task.pattern == "all-safe") == (rating < 4) and task.pattern in sapper.PATTERNS
        enough = by_one if rating < 4 else by_two
        if kind == "move" and rating < 7:
            assert min(len(enough.safe), 3) == 3 - (rating - 1) % 3
        elif rating < 7:
            assert task.score(block(enough.safe, enough.mines)) == 1
            cells = len(enough.safe + enough.mines) - len(by_one.mines) * (rating > 3)
            least, most = [(1, 8), (9, 14), (15, 72), (1, 2), (3, 5), (6, 72)][rating - 1]
            assert least <= cells <= most


def cells_by_groups(position, size):
    """What follows from the total and at most `size` clues at once, again and again."""
    covered = brute.covered_cells(position)
    rules = [rule for rule in brute.constraints(position) if rule[0]]
    layouts = list(map(set, combinations(covered, position.mines)))
    met = [{i for i, (cells, n) in enumerate(rules) if len(cells & each) == n} for each in layouts]
    groups = list(map(set, combinations(range(len(rules)), min(size, len(rules)))))
    safe, mines, count = set(), set(), -1
    while count < (count := len(safe | mines)):
        for group in groups:
            fitting = [
                each
                for each, rules_met in zip(layouts, met, strict=True)
                if group <= rules_met and mines <= each and not safe & each
            ]
            safe, mines = set(covered) - set.union(*fitting), set.intersection(*fitting)
    return safe, mines


@pytest.mark.parametrize(
    ("kind", "rating"), [("certain", 7), ("certain", 8), ("move", 7), ("move", 8), ("move", 9)]
)
def test_a_hard_rating_counts_the_clues_that_a_task_needs_at_once(kind, rating):
    def is_enough(task, size):
        safe, mines = cells_by_groups(task.position, size)
        return bool(safe) if kind == "move" else task.score(block(safe, mines)) == 1

    for task in tasks.make_many(kind, "5x5/5", 2, rating=rating, seed=1):
        assert is_enough(task, rating - 4) and not is_enough(task, rating - 5)


@pytest.mark.parametrize("kind", tasks.KINDS)
def test_a_proof_reaches_each_cell_of_the_answer_once(kind):
    for task in tasks.make_many(kind, "7x6/10", 20, seed=2, rating=(1, 8), rising=True):
        *steps, last = task.proof.splitlines()
        assert last == task.answer and set(cells_in(last)) <= set(cells_in("".join(steps)))
        if kind != "move":
            proven = [c for s in sapper.coach.explain_all(task.position) for c in s.safe + s.mines]
            found = sapper.analyze(task.position)
            assert Counter(proven) == Counter(found.safe + found.mines)


def neighbours_told(prompt, cell, topology):
    """Reads the rules as a model must."""
    row, column = cell
    if "neighbours of each cell" in prompt:
        return cells_in(re.search(rf"(?m)^\({row}, {column}\): (.*)", prompt)[1])
    steps = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    for deciding, parity, told in re.findall(r"(?:If (\S+) is (\w+), t|T)he.* are (\(r.*)", prompt):
        if not deciding or (row + column * (deciding == "r+c")) % 2 == (parity == "odd"):
            steps = [(int(r or 0), int(c or 0)) for r, c in re.findall(r"r(\S\d)?, c(\S\d)?", told)]
    near = [(row + r, column + c) for r, c in steps]
    if "wraps around" in prompt:
        near = [(r % topology.height, c % topology.width) for r, c in near]
    holes = cells_in("".join(re.findall("These are holes.*", prompt)))
    inside = [(r, c) for r, c in near if 0 <= r < topology.height and 0 <= c < topology.width]
    return [other for other in inside if other not in holes]


@pytest.mark.parametrize("name", topology_support.KINDS)
def test_a_prompt_tells_the_whole_position_on_any_topology(name):
    topology, near = topology_support.small(name, 1)
    spec = sapper.Spec(topology.width, topology.height, 3, topology)
    task = tasks.make("puzzle", spec, seed=1)
    shown = {cell: task.position.clues.item(cell) for cell in topology.cells}
    for cell in topology.cells:
        assert sorted(neighbours_told(task.prompt, cell, topology)) == sorted(near[cell])
    rows = [row.split() for row in re.findall(r"(?m)^row +\d+:(.*)", task.prompt)]
    assert {(r, c): int(rows[r][c].replace("?", "-1")) for r, c in shown} == shown
    as_list = tasks.make("puzzle", spec, seed=1, form="list").prompt
    numbers = re.findall(r"(?m)^\((\d+), (\d+)\): (\d+)$", as_list)
    covered = dict.fromkeys(cells_in(re.search("The covered cells.*", as_list)[0]), -1)
    assert {(int(r), int(c)): int(number) for r, c, number in numbers} | covered == shown
    assert Task.from_record(task.record()) == task


@pytest.mark.parametrize("words", ["hex", "triangle", "knight", "cross", "wrap", "holes 2,2"])
@pytest.mark.parametrize("kind", ["certain", "move"])
def test_games_on_other_topologies_make_tasks(kind, words):
    for task in tasks.make_many(kind, f"8x6/7 {words}", 5, seed=1):
        assert Task.from_record(task.record()).score(task.proof) == 1


def test_a_task_depends_only_on_its_seed_and_index():
    pack = list(tasks.make_many("move", "8x8/12", 30, seed=9, index=5, jobs=2))
    assert pack == [tasks.make("move", "8x8/12", None, 9, index) for index in range(5, 35)]
    assert len({task.position for task in pack}) == len({task.id for task in pack}) == 30
    assert pickle.loads(pickle.dumps(pack[0])).record() == pack[0].record()


def test_a_game_is_won_by_proven_moves():
    game, scores = tasks.TextGame("6x5/6", seed=1), [0]
    while not game.done:
        assert game.score == scores[-1] and game.prompt == game.task.prompt
        assert game.play(game.task.answer).score == 1
        scores.append(game.score)
    assert scores == sorted(set(scores)) and scores[-1] == 1
    with pytest.raises(sapper.IllegalMove, match="over"):
        game.play(game.task.answer)


def test_an_unproven_move_ends_a_game_whether_or_not_it_is_a_mine():
    for seed in range(20):
        game = tasks.TextGame("5x4/4", seed=seed)
        risks = brute.probabilities(game.task.position)
        cell = random.Random(seed).choice([cell for cell in risks if risks[cell]])
        assert game.play(f"<answer>{cell}</answer>").score == 0
        assert (game.done, game.score) == (True, 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("best", "8x8/12"), "unknown kind"),
        (("move", "8x8/0"), "with mines"),
        (("move", "8x8/60"), "too many mines"),
        (("puzzle", "1000x1000/9"), "at most 10,000 cells"),
        (("certain", "8x8/12", 11), "rating"),
        (("certain", "8x8/12", 1, 1, -1), "index"),
    ],
)
def test_bad_options_are_refused(arguments, cause):
    with pytest.raises(sapper.InvalidSpec, match=cause):
        tasks.make(*arguments)


def test_a_board_that_makes_no_task_is_an_error():
    with pytest.raises(sapper.BudgetExceeded, match="no certain task"):
        tasks.make("certain", "4x1/1", seed=1)
