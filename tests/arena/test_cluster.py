"""A real Dask cluster, started with its own commands, on the loopback address alone."""

import json
import math
import os
import socket
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from cli_support import refusal, run

import sapper
from sapper.arena import _cluster, _cluster_tasks
from sapper.arena.running import _chunks

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SPEC = "12x7/14"


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        options |= {"cwd": self.folder, "stderr": subprocess.DEVNULL}
        self.processes.append(subprocess.Popen(command, **options))
        return self.processes[-1]

    def start_scheduler(self):
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", "s.json")
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            try:
                self.address = json.loads((self.folder / "s.json").read_text())["address"]
                return
            except (OSError, ValueError):
                time.sleep(0.05)
        pytest.fail("the scheduler did not start")

    def start_worker(self, **options):
        return self.start("worker", self.address, "--nthreads", "1", "--no-nanny", **options)

    def await_workers(self, count):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=60)


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """The tests that share it run in order: it gains workers, loses them, and then ends."""
    cluster = Dask(tmp_path_factory.mktemp("dask"))
    try:
        cluster.start_scheduler()
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def workers(dask):
    started = [dask.start_worker(), dask.start_worker()]
    dask.await_workers(2)
    return started


def test_a_scheduler_without_workers_says_how_to_start_one(dask, monkeypatch):
    monkeypatch.setattr(_cluster, "_WORKER_SECONDS", 0.1)
    assert "dask worker" in refusal("bench", SPEC, "--scheduler", dask.address, status=1)


def test_an_unreachable_scheduler_says_how_to_start_one(monkeypatch):
    monkeypatch.setattr(_cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        assert "dask scheduler" in refusal("bench", SPEC, "--scheduler", address, status=1)


@pytest.mark.parametrize("address", ["", "127.0.0.1", "tcp://127.0.0.1:port", "http://127.0.0.1:0"])
def test_a_malformed_address_is_refused(address):
    assert "tcp://HOST:PORT" in refusal("bench", SPEC, "--scheduler", address)


def test_the_rows_of_each_player_are_those_of_one_thread(dask, workers, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import sapper\nchoose = lambda p: sapper.best_move(p, 'tank')"
    )
    arguments = ["bench", SPEC, "-p", "safest", "-p", f"{tmp_path}/bot.py:choose", "--csv"]
    arguments += ["-n", 40, "--seed", 1]
    remote = run(*arguments, "--scheduler", dask.address)
    assert remote == run(*arguments, "--jobs", 1)
    assert len(remote.out.splitlines()) == 81


def test_a_pack_is_that_of_one_thread(dask, workers):
    arguments = ["generate", SPEC, "-g", "no-guess", "-n", 300, "--seed", 1]
    remote = run(*arguments, "--scheduler", dask.address)
    assert remote == run(*arguments, "--jobs", 1)
    assert remote.out.count(SPEC) == 300


def test_a_dataset_is_that_of_one_thread(dask, workers, tmp_path):
    arguments = ["dataset", SPEC, "-n", 3000, "-p", "safest", "--seed", 1, "-o"]
    assert run(*arguments, tmp_path / "a.npz", "--scheduler", dask.address).status == 0
    assert run(*arguments, tmp_path / "b.npz", "--jobs", 1).status == 0
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()


def test_a_worker_of_another_version_is_refused(dask, workers, monkeypatch):
    monkeypatch.setattr(_cluster, "VERSION", "0.0")
    assert "install Sapper 0.0" in refusal("bench", SPEC, "--scheduler", dask.address, status=1)


def test_each_task_checks_the_version_for_a_worker_that_joins_late(dask, workers, monkeypatch):
    monkeypatch.setattr(_cluster_tasks, "VERSION", "0.0")
    assert "install Sapper 0.0" in refusal("bench", SPEC, "--scheduler", dask.address, status=1)


def test_a_scheduler_of_another_dask_version_is_named(dask, monkeypatch):
    monkeypatch.setattr("distributed.__version__", "1.0")
    message = refusal("bench", SPEC, "--scheduler", dask.address, status=1)
    assert "the scheduler at" in message and "this machine has '1.0'" in message


def test_no_bytecode_is_sent(dask, workers, monkeypatch):
    monkeypatch.setattr("cloudpickle.cloudpickle._function_getstate", None)
    assert run("bench", SPEC, "-n", 20, "--scheduler", dask.address).status == 0


def test_the_totals_survive_a_worker_killed_midway(dask, workers, monkeypatch):
    monkeypatch.setattr(_chunks, "_MOST_GAMES_A_CHUNK", 100)
    options = {"spec": "expert", "player": "safest", "games": 4000, "seed": 2}

    def kill_one(played):
        if 500 < played < 3000:
            workers[0].kill()

    with _cluster.cluster_at(dask.address) as cluster:
        remote = sapper.bench(**options, executor=cluster.executor, jobs=2, progress=kill_one)
    assert workers[0].poll() is not None
    assert remote == sapper.bench(**options, jobs=1)


def test_the_loss_of_the_last_worker_is_said_and_then_ends_the_run(dask, workers, monkeypatch):
    options = {"games": 10**9, "jobs": 1, "progress": lambda _: [each.kill() for each in workers]}
    warn = _cluster_tasks.warnings.warn

    def warn_and_lose_patience(message, *arguments, **keywords):
        if "no workers left" in str(message):
            monkeypatch.setattr(_cluster_tasks, "time", SimpleNamespace(monotonic=lambda: math.inf))
        warn(message, *arguments, **keywords)

    monkeypatch.setattr(_cluster_tasks.warnings, "warn", warn_and_lose_patience)
    with (
        pytest.warns(UserWarning, match="no workers left: waiting"),
        pytest.raises(sapper.SapperError, match="no workers left: start some"),
        _cluster.cluster_at(dask.address) as cluster,
    ):
        sapper.bench(SPEC, "safest", executor=cluster.executor, **options)


def test_a_worker_that_cannot_be_checked_is_refused(dask, tmp_path):
    (tmp_path / "sapper.py").write_text("raise RuntimeError('half installed')")
    worker = dask.start_worker(env=os.environ | {"PYTHONPATH": str(tmp_path)})
    dask.await_workers(1)
    message = refusal("bench", SPEC, "--scheduler", dask.address, status=1)
    worker.kill()
    worker.wait()
    assert "cannot load Sapper" in message and "half installed" in message


def test_the_loss_of_the_scheduler_is_one_line_after_the_result_so_far(dask):
    dask.start_worker()
    dask.await_workers(1)
    command = [sys.executable, "-m", "sapper", "bench", SPEC, "-p", "safest", "-n", "1000000000"]
    command += ["--csv", "--scheduler", dask.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as bench:
        bench.stdout.readline()
        dask.scheduler.kill()
        so_far, error = bench.communicate(timeout=60)[1].decode().splitlines()
    assert bench.returncode == 1 and so_far.startswith("Stopped after")
    assert error.endswith("has gone away")
