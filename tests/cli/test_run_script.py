"""`run.py` on a machine that lacks things. Nothing here reaches a network."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture
def run_bare(tmp_path):
    """Runs a copy of the script with no uv, and a Python that has neither pip nor ensurepip."""
    for name in "run.py", "pyproject.toml":
        shutil.copy(CHECKOUT / name, tmp_path)
    for name in "pip", "ensurepip":
        (tmp_path / f"{name}.py").write_text("raise ImportError")

    def run(*arguments):
        command = [sys.executable, tmp_path / "run.py", *arguments]
        return subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)

    return run


def test_with_no_installer_it_says_what_to_install(run_bare):
    done = run_bare("sapper", "solve")
    assert done.returncode == 1
    assert "apt install python3-venv" in done.stderr
    assert "Traceback" not in done.stderr


def test_an_unknown_command_gets_the_usage_and_sets_nothing_up(run_bare, tmp_path):
    done = run_bare("solve")
    assert done.returncode == 2
    assert "python3 run.py sapper ARGS" in done.stdout
    assert not (tmp_path / ".venv").exists()
