"""`sapper bench` writes over none of the files that it reads."""

import subprocess
import sys
from pathlib import Path

import pytest
from cli_support import refusal, run

import sapper

BOARD = str(sapper.generate("10x6/11", seed=1))
LOSS = "lost/worlds_best_seed-1_game-0_mine-at-1-1.txt"


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("worlds", "lost"):
        Path(folder).mkdir()
    texts = dict.fromkeys(["a.txt", "board.csv", "board.svg", "worlds/w.csv"], BOARD)
    texts |= {"bot.py": "import empty\nfrom helper import choose", "empty.py": ""}
    texts |= {"helper.py": "def choose(_): return 1, 1"}
    for name, text in texts.items():
        Path(name).write_text(text)
    Path("soft.csv").symlink_to("a.txt")
    Path("hard.csv").hardlink_to("a.txt")
    Path(LOSS).symlink_to("../worlds/w.csv")
    yield
    assert {name: Path(name).read_text() for name in texts} == texts


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [("a.txt board.csv --csv", 2), ("board.csv --csv a.txt", 2), ("--csv -- board.csv", 1)],
)
def test_a_board_named_csv_is_played(arguments, rows):
    result = run("bench", "-p", "safest", *arguments.split())
    assert (result.status, len(result.out.splitlines())) == (0, 1 + rows)


@pytest.mark.parametrize("arguments", ["--csv out.CSV board.csv", "board.csv --csv=out.CSV"])
def test_the_argument_after_csv_is_its_file(arguments):
    assert "Win rate" in run("bench", "-p", "safest", *arguments.split()).out
    assert len(Path("out.CSV").read_text().splitlines()) == 2


@pytest.mark.parametrize(
    "arguments",
    [
        "board.csv --csv board.csv",
        "board.csv --csv worlds/../board.csv --checkpoint run.json",
        "a.txt --csv soft.csv",
        "soft.csv --csv=a.txt",
        "a.txt --csv hard.csv",
        "worlds --csv worlds/w.csv",
        "board.svg --plot ./board.svg",
        "worlds --save-losses lost --seed 1",
        "a.txt -p bot.py:choose --csv=helper.py",
        "a.txt -p bot.py:choose --checkpoint empty.py",
    ],
)
def test_an_output_that_is_an_input_is_refused(arguments):
    assert "which this run reads" in refusal("bench", *arguments.split())


@pytest.mark.parametrize(
    "arguments", ["--csv x.csv --checkpoint lost/../x.csv", "--plot x.svg --checkpoint x.svg"]
)
def test_two_outputs_need_a_file_each(arguments):
    assert "a file each" in refusal("bench", "a.txt", *arguments.split())


def test_a_file_on_standard_input_is_an_input():
    command = [sys.executable, "-m", "sapper", "bench", "-", "--csv", "board.csv"]
    with Path("board.csv").open() as file:
        result = subprocess.run(command, stdin=file, capture_output=True, text=True)
    assert result.returncode == 2 and "which this run reads" in result.stderr


def test_the_library_refuses_too():
    with pytest.raises(sapper.InvalidSpec, match="which this run reads"):
        sapper.bench(Path("board.csv"), csv="board.csv")
