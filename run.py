#!/usr/bin/env python3
"""Runs Sapper from a checkout, in a `.venv` that it sets up and keeps up to date.

python3 run.py sapper ARGS...     the command line
python3 run.py test [ARGS...]     the tests; ARGS go to pytest
python3 run.py test-checked       the core's tests on the bounds-checked build
python3 run.py lint               ruff and mypy
python3 run.py benchmark NAME...  the benchmarks; with no NAME, lists them
python3 run.py python ARGS...     the environment's Python
"""

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BUILD_TOOLS = ["setuptools>=77", "Cython>=3.1.2,<4"]


def call(*command, cwd=ROOT, **environment):
    """Runs a command, and exits with its status if it fails."""
    status = subprocess.call(command, cwd=cwd, env={**os.environ, **environment})
    if status:
        sys.exit(status if status > 0 else 128 - status)


def prepare(task, *command, **environment):
    """Runs a set-up step, whose output is shown only if it fails."""
    print(f"{task}...", file=sys.stderr)
    done = subprocess.run(
        command,
        cwd=ROOT,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\n{task} failed.")


def once(name, inputs, task, *command):
    """Runs a set-up step unless it has already succeeded on these very input files."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    stamp = VENV / f"{name}.stamp"
    if not stamp.exists() or stamp.read_text() != digest:
        stamp.unlink(missing_ok=True)
        prepare(task, *command)
        stamp.write_text(digest)


def installer():
    """Makes the environment if need be, and returns a command that installs into it."""
    has_uv = shutil.which("uv")
    has_ensurepip = importlib.util.find_spec("ensurepip")
    if not PYTHON.exists():
        venv.create(VENV, symlinks=os.name != "nt")
    if has_uv:
        return ["uv", "pip", "install", "--python", PYTHON]
    if has_ensurepip:
        once("pip", [], "Making an environment in .venv", PYTHON, "-m", "ensurepip")
        return [PYTHON, "-m", "pip", "install"]
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip", "--python", PYTHON, "install"]
    sys.exit("This Python has neither ensurepip nor pip. On Debian: apt install python3-venv")


def set_up(extra=None):
    install = installer()
    project = [ROOT / "pyproject.toml"]
    core = [ROOT / "setup.py", *sorted(ROOT.glob("src/sapper/_core/*.p[yx]*"))]
    once("tools", project, "Installing the build tools", *install, *BUILD_TOOLS)
    compile_core = [PYTHON, "setup.py", "build_ext", "--inplace"]
    once("core", core, "Compiling the core (a minute or two, the first time)", *compile_core)
    # A path file stands in for an editable install, which would compile the core a second time.
    site = next(VENV.glob("[Ll]ib/**/site-packages"))
    (site / "sapper.pth").write_text(str(ROOT / "src"), encoding="utf-8")
    name = extra or "base"
    once(name, project, f"Installing the {name} dependencies", *install, *requirements(extra))


def requirements(extra):
    import tomllib  # Late, so that an old Python reaches the version check.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    if extra is None:
        return project["dependencies"]
    wanted = requirements(None)
    for requirement in project["optional-dependencies"][extra]:
        if requirement.startswith("sapper["):
            for inner in requirement.removeprefix("sapper[").removesuffix("]").split(","):
                wanted += project["optional-dependencies"][inner]
        else:
            wanted.append(requirement)
    return wanted


def main(command="", *arguments):
    if command not in ("sapper", "test", "test-checked", "lint", "benchmark", "python"):
        sys.exit(__doc__)
    set_up({"sapper": None, "python": None, "benchmark": "benchmarks"}.get(command, "dev"))
    # From here Ctrl-C is the child's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    if command == "sapper":
        call(PYTHON, "-m", "sapper", *arguments, cwd=None)
    elif command == "python":
        call(PYTHON, *arguments, cwd=None)
    elif command == "benchmark":
        call(PYTHON, "-m", "benchmarks", *arguments)
    elif command == "test":
        call(PYTHON, "-m", "pytest", *arguments)
    elif command == "test-checked":
        library = str(ROOT / "build/checked/lib")
        build = [PYTHON, "setup.py", "build", "--build-lib", library]
        prepare("Compiling the bounds-checked core", *build, SAPPER_CHECKED="1")
        tests = arguments or ["tests/engine"]
        call(PYTHON, "-m", "pytest", *tests, PYTHONPATH=library, SAPPER_CHECKED="1")
    else:
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "mypy")


if __name__ == "__main__":
    if sys.hexversion < 0x030B0000:
        sys.exit("Sapper needs Python 3.11 or later.")
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
