"""Ctrl-C, checkpoints and memory."""

import enum
import json
import signal
import subprocess
import sys
import time
import tracemalloc

import psutil
import pytest

import sapper
from sapper.arena.running import _chunks

SPEC = "9x6/9"
RUN = {"spec": SPEC, "player": "safest", "games": 600, "seed": 3}


def stop_at(games):
    def progress(played):
        if played >= games:
            raise KeyboardInterrupt

    return progress


@pytest.fixture
def stopped(tmp_path, monkeypatch):
    """The options of a run that was stopped part of the way."""
    monkeypatch.setattr(_chunks, "_MOST_GAMES_A_CHUNK", 50)
    options = {**RUN, "checkpoint": tmp_path / "run.json", "csv": tmp_path / "games.csv"}
    with pytest.raises(KeyboardInterrupt):
        sapper.bench(**options, progress=stop_at(200))
    return options


def test_a_resumed_run_ends_as_an_unbroken_one(stopped, tmp_path):
    with stopped["csv"].open("a") as file:
        file.write("rows written after the last save, and half a r")
    seen = []
    resumed = sapper.bench(**{**stopped, "seed": None}, jobs=2, progress=seen.append)
    assert seen[0] > 200
    assert resumed.cleared_by_logic == sapper.bench(**RUN).cleared_by_logic > 0
    assert resumed == sapper.bench(**RUN, csv=tmp_path / "whole.csv") == sapper.bench(**stopped)
    assert stopped["csv"].read_text() == (tmp_path / "whole.csv").read_text()


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 4},
        {"games": 601},
        {"player": "simple"},
        {"spec": "6x9/9"},
        {"generator": "opening"},
        {"start": "random"},
        {"why": True},
        {"csv": None},
    ],
)
def test_a_checkpoint_from_other_settings_is_refused_and_kept(stopped, change):
    before = stopped["checkpoint"].read_bytes()
    with pytest.raises(sapper.InvalidSpec, match=rf"other settings \({next(iter(change))}:"):
        sapper.bench(**{**stopped, **change})
    assert stopped["checkpoint"].read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-40],
        lambda text: text.replace('"win": ', '"win": 1'),
        lambda _: "my notes",
        lambda _: "[1, 2]",
    ],
)
def test_a_damaged_checkpoint_is_refused_and_kept(stopped, damage):
    stopped["checkpoint"].write_text(text := damage(stopped["checkpoint"].read_text()))
    with pytest.raises(sapper.FormatError, match="not a checkpoint"):
        sapper.bench(**stopped)
    assert stopped["checkpoint"].read_text() == text


def test_another_csv_is_not_cut(stopped):
    stopped["csv"].write_text(text := "precious\n" * 10_000)
    with pytest.raises(sapper.InvalidSpec, match="not the CSV"):
        sapper.bench(**stopped)
    assert stopped["csv"].read_text() == text


def test_a_checkpoint_notices_other_boards_and_an_edited_helper(tmp_path):
    boards = [sapper.generate(SPEC, seed=seed) for seed in range(4)]
    (tmp_path / "bot.py").write_text("from helper import choose")
    (tmp_path / "helper.py").write_text("def choose(position): return 1, 1")
    bot, checkpoint = f"{tmp_path}/bot.py:choose", tmp_path / "run.json"
    sapper.bench(boards[:2], bot, jobs=1, checkpoint=checkpoint)
    with pytest.raises(sapper.InvalidSpec, match="checksum of the boards"):
        sapper.bench(boards[2:], bot, checkpoint=checkpoint)
    (tmp_path / "helper.py").write_text("def choose(position): return 2, 2")
    with pytest.raises(sapper.InvalidSpec, match="player"):
        sapper.bench(boards[:2], bot, checkpoint=checkpoint)


def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr(_chunks, "_MOST_GAMES_A_CHUNK", 500)

    def peak(games):
        tracemalloc.start()
        sapper.bench("4x3/1", "simple", games=games, jobs=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(10)
    assert peak(200_000) < peak(5_000) + 100_000


@pytest.mark.parametrize("player", ["safest", lambda position: sapper.best_move(position).cell])
def test_numpy_probes_no_enum_since_it_would_swallow_a_ctrl_c_there(player, monkeypatch, tmp_path):
    asked = []

    def missing(_, name):
        asked.append(name)
        raise AttributeError(name)

    monkeypatch.setattr(enum.EnumType, "__getattr__", missing, raising=False)
    sapper.bench(SPEC, player, games=20, seed=3, jobs=1, why=True, csv=tmp_path / "games.csv")
    assert [name for name in asked if name.startswith("__array")] == []


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def launch(tmp_path):
    started = []

    def start(*arguments):
        command = [sys.executable, "-m", "sapper", "bench", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        # A shell's background job ignores Ctrl-C, and its children would too.
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        started.append(subprocess.Popen(command, cwd=tmp_path, **pipes))
        signal.signal(signal.SIGINT, previous)
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def saved_games(path):
    return json.loads(path.read_text())["run"]["tallies"][0][0]["games"] if path.exists() else 0


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


@posix_only
def test_after_a_kill_and_then_ctrl_c_the_totals_are_those_of_the_first_games(launch, tmp_path):
    arguments = ["expert", "-p", "safest", "-n", 10**9, "-j", 2, "--checkpoint", "run.json"]
    arguments += ["--json", "--csv", "games.csv"]
    checkpoint, rows = tmp_path / "run.json", tmp_path / "games.csv"
    killed = launch(*arguments)
    wait_for(lambda: saved_games(checkpoint))
    killed.kill()
    killed.wait()
    size = rows.stat().st_size
    interrupted = launch(*arguments)
    wait_for(lambda: rows.stat().st_size > size)
    interrupted.send_signal(signal.SIGINT)
    out, err = interrupted.communicate(timeout=60)
    found = json.loads(out)
    assert interrupted.returncode == 130
    assert f"Stopped after {found['games']:,} of" in err and "Traceback" not in err
    whole = sapper.bench("expert", "safest", games=found["games"], seed=found["seed"])
    assert (found["wins"], found["fingerprint"]) == (whole.wins, whole.fingerprint)
    assert len(rows.read_text().splitlines()) - 1 == saved_games(checkpoint) == whole.games


@posix_only
@pytest.mark.parametrize(("how", "jobs"), [("SIGINT", 1), ("SIGINT", 2), ("SIGKILL", 1)])
def test_a_looping_bot_ends_with_the_run(launch, tmp_path, how, jobs):
    source = "def choose(_):\n open('begun', 'w')\n while True: pass"
    (tmp_path / "bot.py").write_text(source)
    process = launch("expert", "-p", "bot.py:choose", "--timeout", 1000, "-j", jobs)
    wait_for((tmp_path / "begun").exists)
    bots = psutil.Process(process.pid).children()
    assert bots
    process.send_signal(getattr(signal, how))
    assert "Traceback" not in process.communicate(timeout=60)[1]

    def ended(bot):
        try:
            return bot.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(ended, bots)))
