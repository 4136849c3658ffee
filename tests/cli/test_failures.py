import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from cli_support import refusal

import sapper

SAPPER = [sys.executable, "-m", "sapper"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate 3x3/9", "too many mines"),
        ("generate 4x4/8 -g opening --start 1,1", "too many mines"),
        ("solve 3x3/10", "too many mines"),
        ("generate expert --start 16,0", "(16, 0) is off the board"),
        ("generate expert --start -1,2", "(-1, 2) is off the board"),
        ("solve expert --start=0,-1", "(0, -1) is off the board"),
        ("solve expert --start 3", "--start takes a cell"),
        ("generate 100000x100000/1", "limit of a billion"),
        ("generate 0x5/0", "width"),
        ("generate huge", "not a board size"),
        ("solve 30x16", "neither a file nor a board size"),
        ("solve missing.txt", "missing.txt: No such file"),
        ("analyze missing", "missing: No such file"),
        ("analyze .", "directory"),
        ("generate expert -o missing/board.txt", "missing/board.txt: No such file"),
        ("generate expert -g fair", "unknown generator"),
        ("generate expert -g classic --difficulty hard", "needs the no-guess generator"),
        ("generate expert --format png", "unknown format"),
        ("generate expert --format mbf -n 2", "one board a file"),
        ("generate expert --format mbf --json", "different formats"),
        ("generate expert -n 0", "at least 1"),
        ("generate expert --jobs 0", "jobs"),
        ("generate expert --seed -1", "seed"),
        ("generate expert --seed x", "--seed"),
        ("solve expert --player oracle", "unknown player"),
        ("solve expert --watch --json", "together"),
        ("solve board.txt --seed 1", "not a file"),
        ("solve expert --from mbf", "--from"),
        ("analyze - --from png", "unknown format"),
        ("analyze - --hint --explain 0,0", "--hint"),
        ("generate", "Missing argument"),
        ("slove", "No such command"),
        ("solve --sead 1", "--seed"),
    ],
)
def test_bad_arguments(command, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal(*command.split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "standard input: the input is empty"),
        ("3x2/1\n1??\n??", "line 3"),
        ("3x2/1\n1??\n?Z?", "'Z' at line 3"),
        ("3x1/1\n1?0", "(0, 0)"),
        ("3x1/3\n1??", "total"),
    ],
)
def test_bad_positions(text, cause):
    assert cause in refusal("analyze", "-", stdin=text)


def test_a_position_cannot_be_solved():
    assert "sapper analyze" in refusal("solve", "-", stdin="3x1/1\n1??")


def test_a_board_past_the_memory_at_hand(monkeypatch):
    monkeypatch.setattr("sapper._base.machine.memory_at_hand", lambda: 10**8)
    assert "of memory" in refusal("generate", "30000x30000/5")


@pytest.mark.parametrize("command", [["analyze"], ["generate"], ["solve", "--seed"], []])
@pytest.mark.parametrize("start", ["", "--"])
def test_an_argument_cannot_steer_the_terminal(command, start):
    assert refusal(*command, f"{start}a\x1b[2J\r\n\x9b\N{RIGHT-TO-LEFT OVERRIDE}b").isprintable()


def test_running_out_of_memory(monkeypatch):
    def exhaust(*_, **__):
        raise MemoryError

    monkeypatch.setattr(sapper.arena, "solve", exhaust)
    assert "out of memory" in refusal("solve", "beginner", status=1)


def endless_pack():
    command = [*SAPPER, "generate", "expert", "-n", "1000000000", "--seed", "1"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert process.stdout.readline().startswith(b"30x16/99")
    return process


def test_a_closed_pipe_ends_quietly():
    with endless_pack() as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send")
def test_ctrl_c():
    # A child inherits an ignored signal, as under a script's `&`, but not a handler.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with endless_pack() as process:
        signal.signal(signal.SIGINT, previous)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"sapper: interrupted\n", 130)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_disk():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*SAPPER, "solve", "beginner"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"sapper: error: No space left on device\n")
