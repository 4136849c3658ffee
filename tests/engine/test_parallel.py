"""The ordered map that packs and the arena share: its order, and how it stops."""

import subprocess
import sys
import threading
from concurrent.futures import Executor, Future

import pytest

import sapper
from sapper._base import map_in_order


def test_results_keep_their_order_when_the_first_task_ends_last():
    last_done = threading.Event()

    def work(task, stop):
        if task == 0:
            assert last_done.wait(60)
        if task == 7:
            last_done.set()
        return -task

    assert list(map_in_order(work, range(8), 2, ahead=4)) == [(n, -n) for n in range(8)]


def test_one_job_needs_no_thread(monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    assert len(list(sapper.generate_many("beginner", 9, jobs=1))) == 9
    assert sapper.bench("beginner", "safest", games=9, jobs=1).games == 9


def test_a_watcher_cancels_work_on_threads():
    def cancel(_):
        raise TimeoutError

    before = set(threading.enumerate())
    with pytest.raises(TimeoutError), sapper.watched(cancel):
        next(map_in_order(lambda _, stop: stop.wait(), range(9), 2))
    assert set(threading.enumerate()) <= before


def test_dropped_work_is_an_error():
    class Dropping(Executor):
        def submit(self, *_):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(sapper.SapperError, match="dropped its work"):
        next(sapper.generate_many("beginner", 9, executor=Dropping()))


# Sends Ctrl-C just after the first lock is taken, then in a new run after the second, and so on.
AT_EVERY_LOCK = """
import itertools, signal, sys, sapper

signal.signal(signal.SIGINT, signal.default_int_handler)
run = lambda: {call}
run()
for turn in itertools.count():
    locks = itertools.count()
    sent = []

    def interrupt(frame, event, function):
        if event == "c_return" and function.__name__ in ("acquire", "__enter__"):
            if next(locks) == turn:
                sent.append(turn)
                signal.raise_signal(signal.SIGINT)

    try:
        sys.setprofile(interrupt)
        run()
        sys.setprofile(None)
    except KeyboardInterrupt:
        sys.setprofile(None)
        continue
    assert not sent, "Ctrl-C was lost"
    break
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
print(turn)
"""


@pytest.mark.parametrize(
    "call",
    [
        "list(sapper.generate_many('beginner', 4, jobs=2))",
        "sapper.bench('beginner', 'simple', games=4, jobs=2)",
    ],
)
def test_ctrl_c_at_any_lock_ends_the_work(call):
    script = AT_EVERY_LOCK.format(call=call)
    assert int(subprocess.check_output([sys.executable, "-c", script], timeout=120)) > 10
