"""`sapper convert`, the other commands' reading, and pasting back what they print."""

import io
import json
import sys

import pytest
from formats_examples import BOARD, EXAMPLES, JS_LINK, LAYOUT, POSITION

import sapper
from sapper import Board, FormatError, Position
from sapper.cli import main


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture
def run(monkeypatch):
    """Runs a command in a pipe, or on a terminal so many columns wide: (status, output, notes)."""

    def run(*arguments, stdin="", columns=None):
        output = (Terminal if columns else io.TextIOWrapper)(io.BytesIO(), "utf-8")
        notes = io.StringIO()
        with monkeypatch.context() as patch:
            patch.setenv("COLUMNS", str(columns or 80))
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
            patch.setattr(sys, "stdout", output)
            patch.setattr(sys, "stderr", notes)
            status = main([str(argument) for argument in arguments])
        return status, output.buffer.getvalue().decode(), notes.getvalue()

    return run


def test_convert_says_what_it_read_and_what_is_lost(run, tmp_path):
    status, output, notes = run("convert", "5x4:0,0,m1a724", "-o", tmp_path / "board.mbf")
    assert (status, output) == (0, "")
    assert "Tatham" in notes
    assert "warning: mbf has no start" in notes
    assert sapper.load(tmp_path / "board.mbf") == LAYOUT


def test_convert_gives_a_start_or_a_total(run):
    assert run("convert", "?b=54&m=201g", "--start", "0,0", "-f", "text")[1] == f"{BOARD}\n"
    grid = EXAMPLES["minesweepr text"][0]
    assert run("convert", "-", "--mines", 3, "-f", "text", stdin=grid)[1] == f"{POSITION}\n"


def test_convert_takes_the_part_of_a_file_that_the_target_holds(run):
    both = EXAMPLES["metasweeper both"][0]
    for format, expected in (("mbf-hex", LAYOUT), ("jsminesweeper", POSITION)):
        _, output, notes = run("convert", "-", "-f", format, stdin=both)
        assert sapper.loads(output) == expected
        assert "is lost" in notes


def test_convert_streams_a_pack_and_warns_once(run):
    pack = run("generate", "9x7/10", "-n", 4, "--seed", 1)[1]
    _, output, notes = run("convert", "-", "-f", "pttacg", stdin=pack)
    boards = [Board(board.mines) for board in sapper.load_all(io.StringIO(pack))]
    assert list(sapper.load_all(io.StringIO(output))) == boards
    assert (len(boards), notes.count("warning")) == (4, 1)


@pytest.mark.parametrize(("name", "is_told"), [("pack.json", True), ("pack.jsonl", False)])
def test_a_pack_in_json_says_that_it_is_json_lines(run, tmp_path, name, is_told):
    notes = run("generate", "9x7/10", "-n", 2, "--seed", 1, "-o", tmp_path / name)[2]
    assert [json.loads(line)["width"] for line in (tmp_path / name).read_text().split()] == [9, 9]
    assert ("JSON Lines" in notes) == is_told
    assert ("JSON Lines" in run("convert", tmp_path / name, "-o", tmp_path / name)[2]) == is_told


def test_each_format_has_a_suffix_that_picks_it():
    for name in sapper.formats.WRITABLE:
        assert sapper.formats.format_of(f"My.Board{sapper.formats.FORMATS[name].suffix}") == name


def test_convert_draws_a_heat_map(run):
    expected = sapper.dumps(sapper.analyze(POSITION), "svg")
    assert run("convert", JS_LINK, "-f", "svg", "--heat-map")[1] == expected + "\n"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("*" + "." * 255, ["-f", "mbf"], "255"),
        (str(POSITION), ["-f", "tatham"], "layout"),
        (str(POSITION), ["-f", "text", "--start", "0,0"], "--start is for a board"),
        (str(BOARD), ["-f", "text", "--start", "0,3"], "is a mine"),
        (str(BOARD), ["-f", "text", "--heat-map"], "--format svg"),
        (str(BOARD), [], "--format"),
        (f"{BOARD}\n{BOARD}", ["-f", "uci"], "one board"),
        (f"{BOARD}\n{BOARD}"[:-1], ["-f", "text"], "cut off"),
    ],
    ids=range(8),
)
def test_a_refusal_leaves_the_output_file_alone(run, tmp_path, text, options, cause):
    path = tmp_path / "kept"
    path.write_text("old")
    status, _, notes = run("convert", "-", "-o", path, *options, stdin=text)
    assert (status, path.read_text()) == (2, "old")
    assert cause in notes


def test_a_file_can_be_converted_in_place(run, tmp_path):
    path = tmp_path / "board"
    path.write_text(str(BOARD))
    assert run("convert", path, "-f", "uci", "-o", path)[0] == 0
    assert path.read_text() == sapper.dumps(BOARD, "uci") + "\n"


@pytest.mark.parametrize("command", [["analyze"], ["solve"], ["convert", "-f", "text"]])
def test_a_file_a_link_and_standard_input_give_the_same(run, tmp_path, command):
    link = EXAMPLES["tatham link"][0]
    (tmp_path / "id").write_text(link, "utf-16")
    result = run(*command, link)
    assert result == run(*command, tmp_path / "id") == run(*command, "-", stdin=link)
    assert result[0] == 0
    assert "Tatham" in result[2]


def test_the_option_that_a_refusal_names_settles_it(run):
    status, _, notes = run("analyze", "-", stdin="2 x x\n2 x x")
    assert (status, "--from codegolf" in notes) == (2, True)
    status, _, notes = run("analyze", "-", "--from", "codegolf", stdin="2 x x\n2 x x")
    assert (status, "x covered" in notes) == (0, True)


# In a pipe, and with three, two and one characters to a cell.
WIDTHS = [None, 100, 50, 30]


@pytest.mark.parametrize("columns", WIDTHS)
@pytest.mark.parametrize("command", ["generate", "solve"])
def test_a_printed_board_can_be_pasted_back(run, command, columns):
    for spec, seed in [("21x12/20", 1), ("21x12/70", 2), ("7x1/2", 3), ("1x5/1", 4)]:
        arguments = (command, spec, "--seed", seed, "--start", "0,0", "-g", "classic")
        _, output, notes = run(*arguments, columns=columns)
        pasted = f"$ sapper {command} {spec}\n{notes}{output}$ "
        assert sapper.loads(pasted) == sapper.generate(spec, "classic", (0, 0), seed), output


@pytest.mark.parametrize("columns", WIDTHS)
@pytest.mark.parametrize("total", [50, None])
def test_a_printed_analysis_can_be_pasted_back(run, columns, total):
    for seed in range(4):
        game = sapper.Game("21x12/50", "opening", seed)
        game.open((5, 9))
        found = sapper.analyze(Position(game.position.clues))
        position = Position(game.position.clues, total, found.mines[:2] + found.safe[-1:])
        output = run("analyze", "-", stdin=str(position), columns=columns)[1]
        pasted = sapper.loads(output)
        assert (pasted.mines, pasted.clues.tolist()) == (total, position.clues.tolist()), output
        assert set(found.mines[:2]) <= set(pasted.flags) <= set(position.flags)


@pytest.mark.parametrize("columns", WIDTHS)
def test_an_explanation_can_be_pasted_back(run, columns):
    for seed in range(3):
        board = sapper.generate("21x6/18", "no-guess", seed=seed)
        told = run("solve", "-", "--explain", stdin=str(board), columns=columns)[1]
        assert sapper.loads(told) == board, told
        position = sapper.loads(run("analyze", "-", stdin=str(board))[1])
        cell = "{},{}".format(*sapper.analyze(position).safe[0])
        proof = run("analyze", "-", "--explain", cell, stdin=str(position), columns=columns)[1]
        assert sapper.loads(proof, mines=18) == position, proof


def test_json_reports_can_be_read_back(run):
    assert sapper.loads(run("analyze", JS_LINK, "--json")[1]) == POSITION
    assert sapper.loads(run("solve", "5x4:0,0,m1a724", "--json")[1]) == BOARD


def test_a_drawing_needs_no_report_but_must_be_whole(run):
    board = sapper.generate("9x7/10", seed=5)
    lines = run("generate", "9x7/10", "--seed", 5, columns=80)[1].split("\n")
    assert sapper.loads("\n".join(lines[:8])) == sapper.loads("\n".join(lines[1:8])) == board
    with pytest.raises(FormatError, match="report says 9x7"):
        sapper.loads("\n".join(lines[:7] + lines[8:]))
    with pytest.raises(FormatError, match="line 4"):
        sapper.loads("\n".join([*lines[:3], lines[3][: len(lines[3]) // 2], *lines[4:]]))
