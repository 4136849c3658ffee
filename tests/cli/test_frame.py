import io
import re
import shlex
import sys
import threading
from importlib import import_module
from pathlib import Path

import pytest
from cli_support import run
from pictures_support import WIDE, picture_of
from replay_files import avf

import sapper
from sapper._base.wording import percent
from sapper.cli import COMMANDS, _progress

POSITION = "5x4/3\n001F?\n0012?\n1101?\n?101?\n"
MANUAL = Path(__file__).parents[2] / "docs/cli.md"


def test_the_version():
    assert run("--version") == (0, f"sapper {sapper.__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_lists_every_command_and_shows_its_examples(command):
    assert f"\n  {command} " in run().out
    result = run(command, "--help")
    assert result.status == 0
    assert f"sapper {command}" in result.out.split("Examples:\n")[1]


@pytest.mark.parametrize("command", ["generate", "solve", "analyze"])
def test_the_examples_run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("position.txt").write_text(POSITION)
    Path("posted.txt").write_text(("?" * 30 + "\n") * 16)
    Path("board.txt").write_text("3x2/1 start 0,0\n..*\n...")
    Path("game.avf").write_bytes(avf())
    picture_of(WIDE).save("screenshot.png")
    for example in import_module(f"sapper.cli.commands.{command}").EXAMPLES.strip().splitlines():
        piped = ""
        for stage in example.replace("100000", "10").split(" | "):
            program, *arguments = shlex.split(stage, comments=True)
            if program == "printf":
                piped = arguments[0].replace(r"\n", "\n")
            else:
                status, piped, errors = run(*arguments, stdin=piped)
                assert status == 0, errors


def test_the_manual_lists_every_command():
    assert set(re.findall(r"(?m)^\| \[`(\w+)`\]", MANUAL.read_text("utf-8"))) == set(COMMANDS)


def test_long_work_shows_a_bar_on_a_terminal(monkeypatch):
    shown = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "Dealing" in text and "7/20" in text:
                shown.set()

    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setenv("TERM", "xterm")
    with _progress.progress("Dealing", 20) as update:
        update(7)
        assert shown.wait(30)


def test_a_probability_never_rounds_to_a_certainty():
    shown = (percent(risk, short=True) for risk in [0, 1e-9, 0.0005, 0.5, 0.9995, 1 - 1e-9, 1])
    assert list(shown) == ["0.0%", "<0.1%", "0.1%", "50.0%", ">99.9%", ">99.9%", "100.0%"]
