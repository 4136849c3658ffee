"""Outside bots: callables in this process, and files in processes of their own."""

import csv
import sys
import textwrap
import time
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from support import in_fifty_fifty

import sapper
from sapper.arena.bots import _process
from sapper.arena.running import _limits

SPEC = "7x5/6"


def first_covered(position):
    return tuple(np.argwhere(position.covered)[0])


def bot_file(folder, source, name="bot.py"):
    (folder / name).write_text(textwrap.dedent(source))
    return f"{folder / name}:choose"


def test_a_bot_that_asks_a_built_in_player_wins_the_same_games():
    def ask(position):
        return sapper.best_move(position, "safest")

    found = sapper.compare(SPEC, "safest", ask, start="random", games=80, seed=1, why=True)
    assert (found.only_baseline, found.only_challenger) == (0, 0)
    assert 0 < found.challenger.wins < 80
    assert found.challenger.guesses == found.baseline.guesses
    for report in (found.baseline, found.challenger):
        assert (report.avoidable_losses, report.needless_guesses) == (0, 0)
        assert report.excess_risk == pytest.approx(0, abs=1e-8)


def test_a_bot_starts_after_the_first_click_and_sees_only_a_position():
    seen = []
    sapper.bench(SPEC, lambda position: seen.append(position), start=(4, 1), games=5, seed=2)
    assert len(seen) == 5
    assert all(type(each) is sapper.Position and not each.covered[4, 1] for each in seen)


@pytest.mark.parametrize(
    ("bot", "outcome", "problem"),
    [
        (lambda _: (0, 0), "illegal", "already open"),
        (lambda _: (-1, 2), "illegal", "off the board"),
        (lambda _: (1.0, 2.0), "illegal", "(row, column) pair"),
        (lambda _: None, "illegal", "not None"),
        (lambda _: 1 / 0, "crash", "ZeroDivisionError: division by zero (test_bots.py, line"),
        (lambda _: sys.exit(4), "crash", "SystemExit: 4"),
    ],
)
def test_each_fault_is_an_outcome(bot, outcome, problem):
    report = sapper.bench(SPEC, bot, games=3, seed=2)
    assert report.outcomes[outcome] == report.games == 3
    assert problem in report.problems[outcome]


def test_a_late_callable_loses_on_time():
    def slow(position):
        time.sleep(0.02)
        return first_covered(position)

    assert sapper.bench(SPEC, slow, games=2, seed=2, timeout=0.001).outcomes["timeout"] == 2


def is_needless(found, cell):
    return bool(found.safe) and not in_fifty_fifty(found.position, cell)


def test_guesses_are_weighed_against_the_exact_probabilities():
    games = []

    def watched(position):
        if position.covered.sum() >= last[0]:
            games.append([])
        last[0] = position.covered.sum()
        cell = first_covered(position)
        games[-1].append((sapper.analyze(position), cell))
        return cell

    boards = [sapper.generate(SPEC, seed=seed) for seed in range(60)]
    reports = []
    for board in boards:
        last = [0]
        reports.append(sapper.bench([board], watched))
    whole = sapper.bench(boards, first_covered)
    guesses = [(found, cell) for game in games for found, cell in game if cell not in found.safe]
    lost = [game[-1] for game, each in zip(games, reports, strict=True) if not each.wins]
    excess = [
        0
        if in_fifty_fifty(each.position, cell)
        else each.mine_probability[cell] - np.nanmin(each.mine_probability)
        for each, cell in guesses
    ]
    assert whole.guesses == len(guesses)
    assert whole.needless_guesses == sum(is_needless(*guess) for guess in guesses)
    assert 0 < whole.avoidable_losses == sum(is_needless(*guess) for guess in lost) < len(lost)
    assert whole.excess_risk == pytest.approx(np.mean(excess))


@pytest.mark.parametrize("player", [first_covered, "simple"])
def test_saved_losses_are_the_positions_before_the_fatal_move(tmp_path, player):
    boards = [sapper.generate(SPEC, seed=seed) for seed in range(25)]
    report = sapper.bench(boards, player, save_losses=tmp_path / "lost")
    files = list((tmp_path / "lost").glob("*.txt"))
    assert len(files) == report.games - report.wins > 0
    avoidable = 0
    for file in files:
        game, ending = file.stem.split("_")[-2:]
        cell = tuple(map(int, ending.split("-")[-2:]))
        position, board = sapper.load(file), boards[int(game.removeprefix("game-"))]
        assert position.covered[cell] and board.mines[cell]
        assert not board.mines[~position.covered].any()
        (saved,) = file.parent.glob(f"{file.stem}_*.json")
        replay = sapper.load_replay(saved)
        assert (replay.board, replay.exploded) == (board, cell)
        assert replay.position_after(len(replay.actions)) == position
        risk = sapper.analyze(position).mine_probability[cell]
        assert saved.stem.endswith(f"_risk-{100 * risk:.1f}")
        avoidable += is_needless(sapper.analyze(position), cell)
    assert avoidable == report.avoidable_losses


UNRULY = """
    import os, sys
    from pathlib import Path
    import sapper

    def choose(position):
        print("x" * 100_000); print("y", file=sys.stderr); os.write(1, b"z")
        with Path(__file__).with_name("pids").open("a") as file:
            print(os.getpid(), file=file)
        if position.width == 4:
            Path(__file__).with_name("looping").touch()
            while True: pass
        if position.width == 5: os._exit(7)
        if position.width == 6: os.abort()
        if position.width == 7: sys.exit()
        if position.width == 8: input()
        return sapper.best_move(position, "safest").cell
"""


def test_a_bot_that_loops_prints_exits_or_crashes_costs_one_game(tmp_path, capfd, monkeypatch):
    monkeypatch.chdir(tmp_path)  # For a core dump.
    # The arena's clock stands still, but for an hour that passes while the bot loops.
    hours = [tmp_path / "looping", tmp_path / "over"]
    clock = SimpleNamespace(monotonic=lambda: 3600 * sum(mark.exists() for mark in hours))
    for module in (_process, _limits):
        monkeypatch.setattr(module, "time", clock)
    widths = [4, 9, 5, 6, 7, 8, 9]
    boards = [sapper.Board.parse(f"{n}x1/1 start 0,0\n{'.' * (n - 3)}*..") for n in widths]
    sapper.bench(boards, bot_file(tmp_path, UNRULY), jobs=1, timeout=1, csv="games.csv")
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert [row["outcome"] for row in rows] == ["timeout", "win", *["crash"] * 4, "win"]
    assert "status 7" in rows[2]["problem"]
    assert "EOFError" in rows[5]["problem"]
    assert capfd.readouterr() == ("", "")
    pids = set(map(int, (tmp_path / "pids").read_text().split()))
    (tmp_path / "over").touch()  # An idle process ends.
    deadline = time.monotonic() + 120
    while any(map(psutil.pid_exists, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not any(map(psutil.pid_exists, pids))


def test_a_random_bot_with_a_helper_module_repeats_on_any_number_of_workers(tmp_path):
    (tmp_path / "helper.py").write_text("from random import choice")
    source = """
        import helper, numpy
        def choose(position):
            cells = numpy.argwhere(position.covered)
            return helper.choice(numpy.random.permutation(cells)[:3].tolist())
    """
    bot = bot_file(tmp_path, source, "json.py")
    alone, shared = (sapper.bench("6x4/2", bot, games=40, seed=1, jobs=jobs) for jobs in (1, 2))
    assert alone == shared
    assert alone.outcomes["mine"] + alone.wins == 40


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(:", r"SyntaxError.*\(bot.py, line 1\)"),
        ("\nimport no_such_module", r"ModuleNotFoundError.*line 2"),
        ("choose = 3", "no function 'choose'"),
        ("import os; os._exit(5)", "status 5"),
    ],
)
def test_a_bot_that_cannot_load_is_refused(tmp_path, source, cause):
    with pytest.raises(sapper.InvalidSpec, match=cause):
        sapper.bench(SPEC, bot_file(tmp_path, source))
