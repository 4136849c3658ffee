"""Bots that remember, hang or dawdle; trees of worlds; and one game of a bot, explained."""

import csv
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from cli_support import refusal, run

import sapper
from sapper.arena.bots import _process
from sapper.arena.running import _limits, _processes

# It opens cell after cell, but leaves every third game that its process plays.
AGENT = """
import random, time
from AI import AI
from Action import Action

class MyAI(AI):
    games = 0
    def __init__(self, rows, columns, mines, x, y):
        MyAI.games += 1
        self.left = [(i, j) for i in range(columns) for j in range(rows) if (i, j) != (x, y)]
        time.sleep(random.SystemRandom().random() / 300)
    def getAction(self, number):
        if MyAI.games % 3 == 0:
            return Action(AI.Action.LEAVE)
        return Action(AI.Action.UNCOVER, *self.left.pop(0))
"""
WORLD = sapper.Board.parse("5x4/3 start 0,0\n...*.\n.....\n....*\n*....")
FLOODED = "5x4/1 start 0,0\n.....\n.....\n.....\n*...."  # Where zeros spread, one click wins it.


@pytest.fixture
def agent(tmp_path):
    (tmp_path / "MyAI.py").write_text(AGENT)
    return tmp_path / "MyAI.py"


def resignations(agent, **options):
    rows = agent.with_name("games.csv")
    sapper.arena.bench_many([[WORLD] * 20] * 2, [agent], csv=rows, **options)
    outcomes = [row["outcome"] for row in csv.DictReader(rows.read_text().splitlines())]
    return [game for game, outcome in enumerate(outcomes) if outcome == "resigned"]


def test_an_agent_that_remembers_always_meets_the_same_games(agent, monkeypatch):
    monkeypatch.setattr(_process, "_IDLE_SECONDS", 0)  # Waiting must not cost it its memory.
    assert resignations(agent, jobs=1) == list(range(2, 40, 3))
    turns = [[game for game in range(40) if game % 20 // 4 % 2 == worker] for worker in (0, 1)]
    assert resignations(agent, jobs=2) == sorted(turns[0][2::3] + turns[1][2::3])
    with ThreadPoolExecutor(2) as pool:
        assert resignations(agent, executor=pool) == [*range(2, 20, 3), *range(22, 40, 3)]
    assert all(number is None for _, number in _processes._resting.values())


def test_the_workers_of_a_process_pool_do_not_share_a_bot(tmp_path):
    source = "import psutil\ndef choose(position): raise OSError(psutil.Process().parent().ppid())"
    (tmp_path / "bot.py").write_text(source)
    with ProcessPoolExecutor(1) as pool:
        report = sapper.bench([WORLD], f"{tmp_path}/bot.py:choose", executor=pool)
        assert f"OSError: {pool.submit(os.getpid).result()} " in report.problems["crash"]


def test_a_bot_meets_boards_of_mixed_sizes_in_their_order():
    widths, seen = [5, 7, 5, 5, 6, 7, 5, 7, 5], []
    boards = [sapper.Board.parse(f"{n}x1/1 start 0,0\n.*{'.' * (n - 2)}") for n in widths]
    sapper.bench(boards, lambda position: seen.append(position.width))
    assert seen == widths


def test_an_agent_that_wins_by_the_first_click_is_still_asked(agent):
    board = sapper.Board.parse("2x1/1 start 0,0\n.*")
    assert sapper.bench([board] * 2, agent, jobs=1).wins == 2
    agent.write_text(AGENT.replace("self.left.pop(0)", "1 / 0"))
    report = sapper.bench([board] * 2, agent, jobs=1)
    assert report.outcomes["crash"] == 2 and "after the last safe cell" in report.problems["crash"]


def test_a_tree_of_worlds_has_a_row_for_each_folder_and_a_total(tmp_path):
    tree = tmp_path / "Problems"
    sets = {"Beginner": "8x8/10", "Intermediate": "16x16/40", "Expert": "30x16/99"}
    for name, spec in sets.items():
        (tree / name).mkdir(parents=True)
        for number in (1, 2):
            world = sapper.dumps(sapper.generate(spec, "no-guess", seed=number), "uci")
            (tree / name / f"{name}_world_{number}.txt").write_text(world)
    (tree / "loop").symlink_to(tree)
    (tree / "Expert" / "lost").mkdir()
    (tree / "Expert" / "lost" / "position.txt").write_text("1?")
    arguments = ["bench", tree, "-p", "safest"]
    found = json.loads(run(*arguments, "--json").out)
    assert [each["boards"] for each in found["reports"]] == [str(tree / name) for name in sets]
    assert found["totals"] == [{"player": "safest", "games": 6, "score": 12, "wins": 6}]
    assert "Total 6 12 6 100.00%" in " ".join(run(*arguments).out.split())
    whole = sapper.bench(tree, "safest")
    assert (whole.games, whole.score) == (6, 12)
    (tree / "Expert" / "notes.txt").write_text("to do")
    assert "notes.txt" in refusal(*arguments)


def test_a_loss_is_named_after_its_world_and_in_the_terms_of_the_agent(
    agent, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "worlds").mkdir()
    (tmp_path / "worlds/Easy_world_7.txt").write_text(sapper.dumps(WORLD, "uci"))
    (tmp_path / "worlds/Easy_world_8.txt").write_text(FLOODED)
    sapper.bench("worlds", agent.name, seed=1, save_losses="lost")
    whole, flooded = sorted((tmp_path / "lost").glob("*.json"))
    name = "worlds_Easy_world_7_MyAI-py_seed-1_game-0_mine-at-3-0"
    assert whole.name == f"{name}_x0-y0_risk-18.8.json"  # 3 mines among 16 cells.
    assert whole.with_name(f"{name}.txt").exists()
    for file in (whole, flooded):
        last = sapper.review(sapper.load_replay(file))[-1]
        assert (last.cell, last.exploded) == ((3, 0), True)


def test_a_game_has_a_limit_of_its_own(monkeypatch):
    now, asked = [0], []

    def steady(position):
        now[0] += 40
        asked.append(position)
        return sapper.best_move(position, "safest")

    monkeypatch.setattr(_limits, "time", SimpleNamespace(monotonic=lambda: now[0]))
    board = sapper.generate("expert", "no-guess", seed=1)
    report = sapper.bench([board] * 2, steady, game_timeout=100)
    assert (report.outcomes["timeout"], len(asked)) == (2, 6)
    assert "100 s over the game" in report.problems["timeout"]
    assert sapper.bench([board], steady, game_timeout=10**6).wins == 1
    assert "than 30 s" in str(sapper.bench([board], steady, game_timeout=99, timeout=30).problems)


STUCK = """
import os, pathlib
def choose(position):
    pathlib.Path(__file__).with_name("pid").write_text(f"{os.getpid()} ")
    sum(range(10**15))  # C code, which never lets go of the GIL.
"""


def test_a_bot_stuck_in_c_code_runs_out_of_time_for_its_game(tmp_path):
    (tmp_path / "bot.py").write_text(STUCK)
    report = sapper.bench([WORLD], f"{tmp_path}/bot.py:choose", game_timeout=0.05)
    assert "0.05 s over the game" in report.problems["timeout"]


def test_a_bot_stuck_in_c_code_ends_with_a_run_that_is_killed(tmp_path):
    def soon(condition):
        deadline = time.monotonic() + 60
        while not condition() and time.monotonic() < deadline:
            time.sleep(0.01)
        return condition()

    def has_ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    (tmp_path / "bot.py").write_text(STUCK)
    script = "import sapper; sapper.bench('expert', 'bot.py:choose', jobs=1, timeout=999)"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as bench:
        soon(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
        bench.kill()
    worker = psutil.Process(int((tmp_path / "pid").read_text()))
    if not soon(has_ended):
        worker.kill()
        pytest.fail("the worker outlived the run")


def test_each_move_of_a_bot_gets_the_verdict_of_a_review():
    def first_covered(position):
        return np.argwhere(position.covered)[0]

    names = {"forced-guess": "guess"}
    boards, seen = [sapper.generate("7x5/6", seed=seed) for seed in range(25)], []
    for board in boards:
        solution = sapper.arena.solve(board, first_covered)
        review = sapper.review(board, [move.cell for move in solution.moves], "safest")
        verdicts = [names.get(each.verdict, each.verdict) for each in review]
        assert [move.method for move in solution.moves] == verdicts
        risks = [each.mine_probability or 0 for each in review]
        assert [move.mine_probability for move in solution.moves] == pytest.approx(risks)
        for turn, verdict in zip(sapper.narrate(solution), verdicts, strict=True):
            assert ("prove it a mine" in turn.text) == (verdict == "mine")
            assert ("50/50" in turn.text) == (verdict == "unavoidable-guess")
            assert ("but the player guesses" in turn.text) == (verdict == "needless-guess")
        seen += verdicts
    assert set(seen) == {"start", "safe", "guess", "unavoidable-guess", "needless-guess", "mine"}
    assert sapper.bench(boards, first_covered).proven_mines == seen.count("mine")


@pytest.mark.parametrize("text", [str(WORLD), FLOODED])
def test_solve_plays_watches_and_explains_an_agent(agent, text, monkeypatch):
    monkeypatch.setattr("sapper.cli.drawing._replay.time", SimpleNamespace(sleep=lambda _: None))
    result = run("solve", "-", "-p", agent, "--explain", "--watch", stdin=text, columns=100)
    assert result.status == 0
    assert "the player guesses (3, 0)" in result.out
    assert "Lost on guess 1: 3,0 is a mine; to the agent, x 0, y 0" in result.out


def test_solve_says_how_a_bot_forfeits(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(position): return 1 / 0")
    arguments = ["solve", "expert", "--seed", 1, "-p", f"{tmp_path}/bot.py:choose"]
    assert "Lost (crash): ZeroDivisionError" in run(*arguments, columns=120).out
    found = json.loads(run(*arguments, "--json").out)
    assert (found["won"], found["outcome"], len(found["moves"])) == (False, "crash", 1)
