"""Agents for UC Irvine's shell, in our arena; and our player in that shell."""

import json
import subprocess
import sys

import pytest
from cli_support import run
from support import SHARED, numbers

import sapper
from sapper.arena.bots._shell import AI, Action
from sapper.arena.uci import MyAI

LEAVE, UNCOVER, FLAG, UNFLAG = AI.Action
BOARD = sapper.Board.parse("5x4/3 start 0,0\n...*.\n.....\n....*\n*....")
SAFE = [(x, 3 - row) for row in range(4) for x in range(5) if not BOARD.mines[row, x]][1:]


def scripted(*actions):
    """Plays an agent that makes these actions, and the last of them for ever."""
    heard = []

    class Agent(AI):
        def __init__(self, *arguments):
            heard.append(arguments)

        def getAction(self, number):
            heard.append(number)
            action = actions[min(len(heard) - 2, len(actions) - 1)]
            if isinstance(action, Exception):
                raise action
            return Action(*action)

    return sapper.bench([BOARD], Agent), heard


def test_y_counts_from_the_bottom_and_each_action_gets_its_number():
    report, heard = scripted(
        (UNCOVER, 3, 2), (FLAG, 2, 3), (UNCOVER, 2, 3), (UNCOVER, 3, 2), (UNFLAG, 0, 0), (LEAVE,)
    )
    assert heard == [(4, 5, 3, 0, 3), 0, 2, -1, 1, 2, -1]
    assert report.outcomes["resigned"] == 1


def test_there_is_no_flood_fill():
    every = [(UNCOVER, *cell) for cell in SAFE]
    assert scripted(*every, (UNCOVER, 0, 0))[0].wins == 1
    assert scripted(*every[1:], (LEAVE,))[0].outcomes["resigned"] == 1
    assert scripted(*every[1:], (UNCOVER, 0, 0))[0].outcomes["mine"] == 1


@pytest.mark.parametrize(("wasted", "outcome"), [(41 - 16, "win"), (42 - 16, "timeout")])
def test_the_limit_is_one_move_more_than_twice_the_cells(wasted, outcome):
    report, _ = scripted(*[(FLAG, 0, 0)] * wasted, *[(UNCOVER, *cell) for cell in SAFE])
    assert report.outcomes[outcome] == 1


EVERY = [(UNCOVER, *cell) for cell in SAFE]


def test_a_winner_is_asked_until_it_leaves():
    report, heard = scripted(*EVERY, (FLAG, 0, 0), (UNCOVER, 3, 2), (LEAVE,), KeyError())
    assert heard[-3:] == [1, -1, 2] and len(heard) == 1 + len(EVERY) + 3
    assert (report.wins, report.problems) == (1, {})
    assert report.fingerprint == scripted(*EVERY, (LEAVE,))[0].fingerprint


@pytest.mark.parametrize("error", [KeyError("empty"), IndexError("empty")])
def test_a_crash_after_the_last_safe_cell_is_a_crash(error):
    report, _ = scripted(*EVERY, error)
    assert (report.outcomes["crash"], report.score) == (1, 0)
    assert "after the last safe cell" in report.problems["crash"]
    assert type(error).__name__ in report.problems["crash"]


def test_what_the_shell_forgives_costs_no_move():
    slips = [(UNCOVER, 5, 0), IndexError(), ValueError(), (FLAG, 0, -1)] * 20
    report, heard = scripted(*slips, *[(UNCOVER, *cell) for cell in SAFE])
    assert report.wins == 1
    assert heard[1:82] == [0] * 81


@pytest.mark.parametrize(
    ("action", "outcome"),
    [
        ((UNCOVER, 9, 9), "illegal"),
        (("open", 1, 1), "illegal"),
        (IndexError(), "crash"),
        (KeyError(), "crash"),
    ],
)
def test_an_agent_that_never_recovers_loses_the_game(action, outcome):
    assert scripted(action)[0].outcomes[outcome] == 1


SWEEPER = """
from AI import AI
from Action import Action
from geometry import cells

class MyAI(AI):
    def __init__(self, rowDimension, colDimension, totalMines, startX, startY):
        self.left = sorted({*cells(colDimension, rowDimension)} - {(3, 3), (4, 1), (0, 0)})

    def getAction(self, number):
        action = Action(AI.Action(1), *self.left.pop()) if self.left else Action(self.Action(0))
        assert action.getX() >= 0 and action.getY() >= 0 and action.getMove().value < 2
        return action
"""
OWN_MODULES = {
    "AI.py": "import enum\nclass AI:\n"
    " Action = enum.Enum('A', 'LEAVE UNCOVER FLAG UNFLAG', start=0)",
    "Action.py": "class Action:\n def __init__(self, kind, x=1, y=1):\n"
    "  self.getMove, self.getX, self.getY = lambda: kind, lambda: x, lambda: y",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)


@pytest.mark.parametrize("modules", [{}, OWN_MODULES])
def test_an_agent_runs_unchanged_from_its_folder(tmp_path, modules):
    helper = (
        "def cells(width, height): return [(x, y) for x in range(width) for y in range(height)]"
    )
    write(tmp_path, {"MyAI.py": SWEEPER, "geometry.py": helper, **modules})
    assert sapper.bench([BOARD], tmp_path / "MyAI.py").wins == 1


def test_our_agent_wins_the_games_that_the_default_player_wins():
    found = sapper.compare(
        "8x6/9", sapper._bridge.players.DEFAULT_PLAYER, MyAI, "opening", "random", 40, 1
    )
    assert (found.only_baseline, found.only_challenger) == (0, 0)
    assert 0 < found.challenger.wins < 40


def test_our_agent_speaks_with_the_modules_of_the_shell(tmp_path):
    shell = f"""
from AI import AI
from MyAI import MyAI
numbers, agent, opened = {numbers(BOARD.mines)[::-1].tolist()}, MyAI(4, 5, 3, 0, 3), [(0, 3)]
while (action := agent.getAction(numbers[opened[-1][1]][opened[-1][0]])).getMove() == AI.Action(1):
    opened.append((action.getX(), action.getY()))
assert action.getMove() is AI.Action.LEAVE
print(sorted(opened[1:]))
"""
    line = "from sapper.arena.uci import MyAI"
    write(tmp_path, {"MyAI.py": line, "Main.py": shell, **OWN_MODULES})
    printed = subprocess.check_output([sys.executable, tmp_path / "Main.py"], text=True)
    assert printed.strip() == str(sorted(SAFE))


def test_the_course_has_four_sets_and_scores_them():
    arguments = ["bench", "course", "-p", "safest", "-n", 30, "--seed", 1]
    result = json.loads(run(*arguments, "--json").out)
    reports, (total,) = result["reports"], result["totals"]
    assert [each["spec"] for each in reports] == ["5x5/1", "8x8/10", "16x16/40", "30x16/99"]
    assert {(each["generator"], each["start"]) for each in reports} == {("opening", "random")}
    assert [each["score"] / each["wins"] for each in reports] == [1, 1, 2, 3]
    score, wins = (sum(each[name] for each in reports) for name in ("score", "wins"))
    assert total == {"player": "safest", "games": 120, "score": score, "wins": wins}
    rows = [line.split() for line in run(*arguments).out.splitlines()]
    assert ["Total", "120", str(score), str(wins), f"{wins / 120:.2%}"] in rows


def test_published_worlds():
    folder = SHARED / "samples" / "uci"
    if not folder.exists():
        pytest.skip("../shared/samples/uci is not beside this checkout")
    won = [
        file.name[0] for file in folder.iterdir() if sapper.solve(sapper.load(file), "safest").won
    ]
    report = sapper.bench(folder, "safest")
    assert (report.games, report.spec) == (len(list(folder.iterdir())), None)
    assert report.score == won.count("B") + 2 * won.count("I") + 3 * won.count("E")
