#!/usr/bin/env python3
"""Runs Sapper from a checkout, in a `.venv` that it sets up and keeps up to date.

python3 run.py sapper ARGS...     the command line
python3 run.py site [FOLDER]      builds the page as a static site, in dist/site by default
python3 run.py test [ARGS...]     the tests, but for those of test-page; ARGS go to pytest
python3 run.py test-page          the page's tests in Chromium, which are the slowest
python3 run.py test-checked       the core's tests on the bounds-checked build
python3 run.py test-site          the site's tests, the page's on it, and the core's under Pyodide
python3 run.py test-browsers      the main journeys on the site, in Firefox and WebKitGTK
python3 run.py lint               ruff, mypy, the order of imports, ESLint and tsc
python3 run.py benchmark NAME...  the benchmarks; with no NAME, lists them
python3 run.py train              rebuilds the network of `strong` and `best`
python3 run.py train-corrections  refits the score of `strong` and `best`
python3 run.py train-pictures     rebuilds the weights that read screenshots
python3 run.py trial OLD NEW      tests whether one player's settings beat another's
python3 run.py python ARGS...     the environment's Python
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from pathlib import Path

# Each command, and the extra dependencies that it needs.
EXTRAS = {
    "sapper": None,
    "python": None,
    "site": "site",
    "test": "dev",
    "test-page": "dev",
    "test-checked": "dev",
    "test-site": "dev,site",
    "test-browsers": "dev,site,browsers",
    "lint": "dev",
    "benchmark": "benchmarks",
    "train": "training",
    "train-corrections": "training",
    "train-pictures": "training",
    "trial": None,
}
# The commands that are modules of the checkout, outside the package.
TOOLS = {
    "site": "static_site",
    "train": "training",
    "train-corrections": "training.corrections",
    "train-pictures": "training.pictures",
    "trial": "training.trial",
}
ROOT = Path(__file__).resolve().parent
CORE = ROOT / "src/sapper/_core"
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
# Each process of the page's tests has a browser, so more than a few would only crowd each other.
ON_ALL_CORES = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
PAGE_TESTS = "tests/web/test_page_*.py"


def call(*command):
    """Runs a command, and exits with its status if it fails."""
    status = subprocess.call(command)
    if status:
        sys.exit(status if status > 0 else 128 - status)


def hand_over(*arguments):
    """Becomes the environment's Python, so that signals and the exit status are its own."""
    # With no cached bytecode, every start would compile NumPy's Python source anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not WINDOWS:
        os.execv(PYTHON, [PYTHON, *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)
    call(PYTHON, *arguments)


def failure_of(*command):
    """Runs a set-up command quietly. Returns what it printed if it failed, and otherwise None."""
    done = subprocess.run(
        command,
        cwd=ROOT,
        env={**os.environ, "PIP_USER": "0"},  # A user's setting that pip refuses in an environment.
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return f"{done.stdout.decode(errors='replace')}\n" if done.returncode else None


def step(task, action, *arguments):
    print(f"{task}...", file=sys.stderr)
    failure = action(*arguments)
    if failure:
        sys.exit(f"{failure}{task} failed.")


def once(name, inputs, task, action, *arguments):
    """Runs a set-up step unless it has already succeeded on these very input files."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    stamp = VENV / f"{name}.stamp"
    if not stamp.exists() or stamp.read_text() != digest:
        stamp.unlink(missing_ok=True)
        step(task, action, *arguments)
        stamp.write_text(digest)


def installers():
    """Commands that install into the environment, the quickest first. None touches the system."""
    if shutil.which("uv"):
        yield ["uv", "pip", "install", "--python", PYTHON]
    if not failure_of(PYTHON, "-c", "import pip") or not failure_of(PYTHON, "-m", "ensurepip"):
        yield [PYTHON, "-m", "pip", "install"]
        return
    for pip in [sys.executable, "-m", "pip"], [shutil.which("pip3")]:
        if pip[0] and not failure_of(*pip, "--python", PYTHON, "--version"):
            yield [*pip, "--python", PYTHON, "install"]
            return


def install(packages):
    failure = (
        "This Python has no ensurepip, and neither pip nor uv was found.\n"
        "Install one of them. On Debian and Ubuntu: apt install python3-venv\n"
    )
    for installer in installers():
        failure = failure_of(*installer, *packages)
        if not failure:
            break
    return failure


def install_build_tools():
    import tomllib  # Late, so that an old Python reaches the version check.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    failure = install(project["build-system"]["requires"])
    if not failure and failure_of(PYTHON, "-c", "import setup; assert setup.has_compiler()"):
        return install(project["project"]["optional-dependencies"]["compiler"])
    return failure


def compile_core(*arguments):
    failure = failure_of(PYTHON, "setup.py", *arguments)
    if failure and not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's C headers are missing. On Debian and Ubuntu: apt install python3-dev\n"
    return failure


@contextmanager
def one_at_a_time():
    """Both ends of a pipe may be this script, and only one may set up."""
    if WINDOWS:
        yield
        return
    import fcntl

    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def set_up(extra):
    if not PYTHON.exists():  # It is new, or the Python that it was made from has gone.
        import venv

        venv.create(VENV, clear=True, symlinks=not WINDOWS)
    project = [ROOT / "pyproject.toml"]
    once("tools", project, "Installing the build tools", install_build_tools)
    is_compiled = any(path.suffix in (".so", ".pyd") for path in CORE.rglob("*"))
    # The site is made from the C files that compiling leaves, and a user may have deleted build/.
    lacks_c = "site" in (extra or "") and not (ROOT / "build/fast/c").exists()
    if lacks_c or not is_compiled:
        (VENV / "core.stamp").unlink(missing_ok=True)
    sources = [ROOT / "setup.py", *sorted(CORE.rglob("*.py")), *sorted(CORE.rglob("*.pxd"))]
    task = "Compiling the core (a minute or two, the first time)"
    once("core", sources, task, compile_core, "build_ext", "--inplace")
    name = extra or "base"
    editable = ["--no-build-isolation", "--editable", f".[{extra}]" if extra else "."]
    once(name, project, f"Installing the {name} dependencies", install, editable)


def lint_scripts():
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("Checking the page's script needs Node.js 20 or later, with npm.")
    if not (ROOT / "node_modules").exists():
        (VENV / "npm.stamp").unlink(missing_ok=True)
    task = "Installing ESLint and TypeScript"
    once("npm", [ROOT / "package.json"], task, failure_of, npm, "install", "--no-package-lock")
    call(npm, "run", "--silent", "lint")


def main(command="", *arguments):
    if command not in EXTRAS:
        print(__doc__.strip())
        sys.exit(0 if command in ("", "-h", "--help") else 2)
    # PyTorch is several GB, too much to fetch for a page of help.
    only_help = EXTRAS[command] == "training" and not {"-h", "--help"}.isdisjoint(arguments)
    with one_at_a_time():
        set_up(None if only_help else EXTRAS[command])
    if command not in ("sapper", "python", *TOOLS):  # These take the user's own paths.
        os.chdir(ROOT)
    if command == "sapper":
        hand_over("-P", "-m", "sapper", *arguments)  # -P: a user's random.py must not be imported.
    elif command == "python":
        hand_over(*arguments)
    elif command in TOOLS:
        os.environ["PYTHONPATH"] = str(ROOT)
        hand_over("-P", "-m", TOOLS[command], *arguments)
    elif command == "test-site":
        call(PYTHON, "-m", "static_site")
        hand_over("-m", "pytest", "--site", *(arguments or ["tests/web"]))
    elif command == "test-browsers":
        call(PYTHON, "-m", "static_site")
        hand_over("-m", "pytest", "tests/other_browsers/test_journeys.py", *arguments)
    elif command == "benchmark":
        hand_over("-m", "benchmarks", *arguments)
    elif command == "test":
        hand_over("-m", "pytest", *(arguments or [*ON_ALL_CORES, f"--ignore-glob={PAGE_TESTS}"]))
    elif command == "test-page":
        hand_over("-m", "pytest", *sorted(ROOT.glob(PAGE_TESTS)), *(arguments or ON_ALL_CORES))
    elif command == "test-checked":
        library = str(ROOT / "build/checked/lib")
        os.environ["SAPPER_CHECKED"] = "1"
        step("Compiling the bounds-checked core", compile_core, "build", "--build-lib", library)
        os.environ["PYTHONPATH"] = library
        hand_over("-m", "pytest", *(arguments or [*ON_ALL_CORES, "tests/engine"]))
    else:
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "mypy")
        call(PYTHON.with_name("lint-imports"), "--no-logo")
        lint_scripts()


if __name__ == "__main__":
    if sys.hexversion < 0x030B0000:
        sys.exit("Sapper needs Python 3.11 or later.")
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
