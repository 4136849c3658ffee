"""`run.py` on a machine that lacks things. Nothing here reaches a network."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]

# Runs the script in this Python, and prints the extra in place of installing it.
SET_UP_ALREADY = """
import runpy, sys
main = runpy.run_path(sys.argv[1])["main"]
main.__globals__.update(set_up=lambda extra: print(extra, flush=True), PYTHON=sys.executable)
main(*sys.argv[2:])
"""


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


def run_in(folder, *arguments):
    command = [sys.executable, "-c", SET_UP_ALREADY, CHECKOUT / "run.py", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)


@pytest.mark.parametrize("command", ["train", "train-corrections", "train-pictures"])
def test_help_neither_installs_nor_imports_pytorch(command, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = run_in(tmp_path, command, "--help")
    assert done.stdout.startswith(f"None\nusage: run.py {command}")
    assert "| numpy" in " ".join(done.stderr.split())
    assert "torch" not in done.stderr


def test_a_trial_takes_paths_from_the_users_folder(tmp_path):
    (tmp_path / "mine.json").write_text('{"like": "strong"}')
    options = "--board", "beginner", "--games", "2", "--checkpoint", "trial.json"
    assert "over 2 games" in run_in(tmp_path, "trial", "strong", "mine.json", *options).stdout
    assert (tmp_path / "trial.json").exists()
