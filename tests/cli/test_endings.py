"""A command that is told to end leaves nothing behind, and one that cannot write says so first."""

import os
import signal
import subprocess
import sys
import time

import pytest
from cli_support import refusal, run

import sapper
from sapper.cli import main

SAPPER = [sys.executable, "-m", "sapper"]
MANY = ["beginner", "-n", "3000000", "--seed", "1"]
on_posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals to send")


def writing(folder, *arguments, ignoring=()):
    """A command that has begun its draft. A child inherits the signals that are ignored."""

    def set_signals():
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            signal.signal(number, signal.SIG_IGN if number in ignoring else signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    process = subprocess.Popen([*SAPPER, *arguments], cwd=folder, preexec_fn=set_signals, **pipes)
    while not list(folder.glob(".*.part")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)
    return process


@on_posix
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("SIGTERM", ["generate", *MANY, "-g", "no-guess", "-o", "out.txt"]),
        ("SIGHUP", ["dataset", *MANY, "-o", "out.npz"]),
        ("SIGHUP", ["convert", "-", "-o", "out.txt"]),
        ("SIGTERM", ["review", "-", "--csv", "out.csv"]),
        ("SIGTERM", ["bench", *MANY, "--csv", "games.csv"]),
    ],
    ids=lambda each: each if isinstance(each, str) else each[0],
)
def test_a_signal_leaves_no_draft_and_keeps_the_old_file(tmp_path, name, arguments):
    olds = [tmp_path / each for each in arguments if each.startswith("out.")]
    for old in olds:
        old.write_text("before")
    with writing(tmp_path, *arguments, ignoring=[signal.SIGINT]) as process:
        process.send_signal(signal.Signals[name])
        assert process.wait(60) == -signal.Signals[name]
        assert b"Traceback" not in process.stderr.read()
    assert not list(tmp_path.glob(".*"))
    assert all(old.read_text() == "before" for old in olds)


@on_posix
def test_a_hang_up_is_still_ignored_under_nohup(tmp_path):
    with writing(tmp_path, "convert", "-", "-o", "out.txt", ignoring=[signal.SIGHUP]) as process:
        process.send_signal(signal.SIGHUP)
        process.communicate(b"2x1/1\n1?")
    assert (process.returncode, (tmp_path / "out.txt").read_text()) == (0, "2x1/1\n1?\n")


@pytest.mark.parametrize("name", ["board.pdf", "BOARD.PNG", "pack.txt.gz", "pack.7z", "game.avf"])
@pytest.mark.parametrize("command", [["generate", *MANY], ["dataset", *MANY], ["convert", "none"]])
def test_a_suffix_that_cannot_be_written_is_refused(tmp_path, command, name):
    line = refusal(*command, "-o", tmp_path / name)
    assert "cannot write" in line or ".npz" in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["board", ".hidden", "pack.1", "v1.2", "tmp.Xk3s9QpL0a"])
def test_a_name_with_no_suffix_gets_text(tmp_path, name):
    assert run("generate", "5x4/3", "--seed", 1, "-o", tmp_path / name).status == 0
    assert (tmp_path / name).read_text() == f"{sapper.generate('5x4/3', seed=1)}\n"


def test_a_format_that_is_given_goes_to_any_name(tmp_path):
    assert run("generate", "5x4/3", "-f", "tatham", "-o", tmp_path / "board.id").status == 0
    assert (tmp_path / "board.id").read_text().startswith("5x4")


def test_on_windows_the_command_expands_wildcards_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "b.avf", "a1.avf", "a[1].avf", "c.txt":
        (tmp_path / name).touch()
    given = []
    monkeypatch.setattr("sapper.cli._app.run", lambda _, arguments: given.extend(arguments))
    monkeypatch.setattr(sys, "argv", ["sapper", "review", "*.avf", "a[1].avf", "*.rmv", "--json"])
    monkeypatch.setattr(sys, "platform", "win32")
    assert main() == 0
    assert given == ["review", "a1.avf", "a[1].avf", "b.avf", "a[1].avf", "*.rmv", "--json"]
