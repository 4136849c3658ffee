"""Most of a quick command's time goes on imports, so these tests say what it must not load."""

import subprocess
import sys

import pytest

SCRIPT = "import sys, sapper.cli; print(sapper.cli.main(sys.argv[1:]), *sys.modules)"
NEVER = """
    rich starlette uvicorn pydantic psutil distributed matplotlib PIL
    sapper.coach._ sapper.coach.proofs sapper.arena._ sapper._service sapper.formats.pictures
"""
QUICK = """
    sapper.formats.posted sapper.formats._lines sapper.formats._picture sapper.replay._
    sapper._drawing.grids sapper._core.learn sapper._core.puzzle concurrent.futures
"""


@pytest.mark.parametrize(
    ("arguments", "says", "needless"),
    [
        ("--version", "sapper 0.", "numpy sapper._core sapper.cli.commands"),
        ("--help", "Deal a board", "numpy sapper._core sapper.cli.commands"),
        ("generate expert", "30x16/99", f"{QUICK} sapper.solver._advice sapper._core.search json"),
        ("analyze -", "Best move", f"{QUICK} sapper._core.deal"),
    ],
)
def test_a_command_in_a_pipe_loads_only_what_it_needs(arguments, says, needless):
    command = [sys.executable, "-c", SCRIPT, *arguments.split()]
    out = subprocess.check_output(command, input="4x2/2\n12??\n????\n", text=True)
    status, *loaded = out.splitlines()[-1].split()
    assert status == "0"
    assert says in out
    assert [name for name in loaded if name.startswith(tuple((NEVER + needless).split()))] == []


def sapper(*arguments, folder):
    command = [sys.executable, "-m", "sapper", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_quick_exit_keeps_the_output_and_the_status(tmp_path):
    done, failed = (sapper("generate", spec, folder=tmp_path) for spec in ("expert", "0x0/1"))
    assert (done.returncode, done.stdout.count("*")) == (0, 99)
    assert (failed.returncode, failed.stderr[:14]) == (2, "sapper: error:")
