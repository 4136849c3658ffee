"""`sapper puzzle`, puzzles in the other commands, puzz.link addresses and sheets."""

import json
import re

import pytest
from cli_support import refusal, run

import sapper
from sapper import FormatError, Position

LINK = "https://puzz.link/p?mines/4/4/g2g1j1g3i2g"
ROWS = Position.parse("?2?1\n????\n1?3?\n??2?")


def test_a_pack_is_the_librarys_and_grades_as_it_rises():
    options = ["9x8/20", "--rating", "1-5", "--rising", "-n", "5", "--seed", "3"]
    made = list(sapper.puzzle_many("9x8/20", 5, rating=(1, 5), rising=True, seed=3))
    for format in "text", "json", "puzzlink":
        pack = run("puzzle", *options, "-f", format).out
        graded = map(json.loads, run("grade", "-", "--json", stdin=pack).out.splitlines())
        assert [each["rating"] for each in graded] == [1, 2, 3, 4, 5]
    assert "1 rated 1, 1 rated 2" in run("grade", "-", stdin=pack).out
    details = list(map(json.loads, run("puzzle", *options, "--details").out.splitlines()))
    assert [each["solution"] for each in details] == [m.board.numbers.tolist() for m in made]


def test_generate_rises():
    pack = run(
        "generate",
        *["beginner", "--rating", "2-5", "--rising", "-n", "8", "--details", "--seed", "1"],
    ).out
    assert [json.loads(line)["rating"] for line in pack.splitlines()] == [2, 2, 3, 3, 4, 4, 5, 5]


def test_one_solution_or_several():
    text = run("puzzle", "7x6/12", "--topology", "hex", "--seed", "1").out
    assert "just one solution" in run("analyze", "-", stdin=text).out
    assert re.search(r"Solutions: +one\n", run("grade", "-", stdin=text).out)
    assert "just one solution" not in run("analyze", "-", stdin="3x1\n?1?").out
    assert "differ only at 0,0 0,2" in run("grade", "-", stdin="3x1\n?1?").out
    assert "leave out --start" in refusal("grade", "-", "--start", "0,0", stdin=text)


def test_a_sheet_has_each_puzzle_and_then_its_solution(tmp_path):
    path = tmp_path / "sheet.html"
    run("puzzle", "10x10/20", "-n", "7", "--seed", "1", "-o", str(path))
    made = list(sapper.puzzle_many("10x10/20", 7, seed=1))
    puzzles, solutions = path.read_text().split("<h1>Solutions", 1)
    numbers = [str(clue) for each in made for clue in each.position.clues.ravel() if clue >= 0]
    assert "0" in numbers
    assert re.findall(r">(\d)</text>", puzzles) == numbers
    assert (puzzles.count("<circle"), solutions.count("<circle")) == (0, 7 * 20)
    assert "a sheet is HTML" in refusal("puzzle", "5x5/5", "--json", "-o", str(path))
    assert "end the name in .html" in refusal("puzzle", "5x5/5", "-o", str(tmp_path / "a.pdf"))


def test_a_sheet_takes_ones_own_positions():
    made = sapper.puzzle("6x6/9", seed=1)
    assert sapper.formats.sheet(made.position) == sapper.formats.sheet([made])
    needs_total = Position([[-2, 1, -1, -1]], 2)
    puzzle, solution = sapper.formats.sheet(needs_total).split("<h1>Solutions")
    assert f"rated {sapper.grade(needs_total).rating}, 2 mines" in puzzle
    assert "A ? is not a mine" in puzzle
    assert re.findall(r">(.)</text>", puzzle) == ["1", "?"]
    assert solution.count("<circle") == 2
    with pytest.raises(sapper.InvalidSpec, match="puzzle 2 has several solutions"):
        sapper.formats.sheet([made, ROWS])
    with pytest.raises(sapper.InvalidSpec, match="not Board"):
        sapper.formats.sheet([made.board])


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"Try [this one]({LINK}).",
        f"Here it is:\r\n<{LINK}>\r\n",
        f"{LINK}.",
        "http://pzv.jp/p.html?mines_edit/v:/4/4/g2g1j1g3i2g/",
        "mines/4/4/g2g1j1g3i2g",
    ],
)
def test_an_address_is_read(text):
    assert sapper.loads(text) == ROWS


def test_an_address_is_written():
    assert sapper.dumps(ROWS, "puzzlink") == LINK
    wide = Position([[0, *[-1] * 22], [*[-1] * 22, -2]])
    assert sapper.dumps(wide, "puzzlink").endswith("mines/23/2/0zzj.")
    assert sapper.loads(sapper.dumps(wide, "puzzlink")) == wide
    with pytest.warns(sapper.formats.LossWarning, match="no total"):
        sapper.dumps(Position(ROWS.clues, 4), "puzzlink")
    with pytest.raises(FormatError, match="cut off"):
        sapper.dumps(Position(ROWS.clues, cut_off=("top",)), "puzzlink")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (LINK[:-2], "cut off"),
        (LINK.replace("mines", "nurikabe"), "a nurikabe puzzle, not of Minesweeper"),
        (f"{LINK}1", "more than 4x4"),
        (LINK[:-1] + "h", "more than 4x4"),
        (LINK.replace("3", "a"), "'a' at character 8"),
        ("https://puzz.link/p?mines/4", "not a whole"),
        ("https://puzz.link/p?mines/999999999/999999999/z", "cut off"),
    ],
)
def test_a_damaged_address_is_refused(text, why):
    with pytest.raises(FormatError, match=why):
        sapper.loads(text)
