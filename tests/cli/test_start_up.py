"""Most of a quick command's time goes on imports, so these tests say what it must not load."""

import subprocess
import sys

import pytest

SCRIPT = "import sys, sapper.cli; print(sapper.cli.main(sys.argv[1:]), *sys.modules)"
NEVER = """
    rich starlette uvicorn pydantic psutil distributed matplotlib PIL
    sapper.coach._ sapper.coach.proofs sapper.arena._ sapper._service sapper.formats.pictures
"""
QUICK = "sapper.formats.posted._ sapper.replay._ sapper._drawing.grids concurrent.futures"


@pytest.mark.parametrize(
    ("arguments", "says", "needless"),
    [
        ("--version", "sapper 0.", "numpy sapper._core sapper.cli.commands"),
        ("--help", "Deal a board", "numpy sapper._core sapper.cli.commands"),
        ("generate expert", "30x16/99", f"{QUICK} sapper.solver._advice"),
        ("analyze -", "Best move", QUICK),
    ],
)
def test_a_command_in_a_pipe_loads_only_what_it_needs(arguments, says, needless):
    command = [sys.executable, "-c", SCRIPT, *arguments.split()]
    out = subprocess.check_output(command, input="4x2/2\n12??\n????\n", text=True)
    status, *loaded = out.splitlines()[-1].split()
    assert status == "0"
    assert says in out
    assert [name for name in loaded if name.startswith(tuple((NEVER + needless).split()))] == []
