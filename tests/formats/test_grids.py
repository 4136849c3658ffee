"""Posted grids: labels, margins, and symbols that mean different things to different people."""

import numpy as np
import pytest
from formats_examples import LAYOUT, NO_FLAG, NO_TOTAL, POSITION, numbers_of, spaced

import sapper
from sapper import FormatError, Position, formats

ROWS = ["001F?", "0012?", "1101?", "?101?"]


def played(seed):
    """A position from real play, with at least one covered cell that is safe."""
    rng = np.random.default_rng(seed)
    while True:
        width, height = map(int, rng.integers(3, 24, 2))
        spec = sapper.Spec(width, height, max(1, width * height // 7))
        game = sapper.Game(spec, "classic", int(rng.integers(1 << 30)))
        for _ in range(rng.integers(1, 12)):
            cell = (int(rng.integers(height)), int(rng.integers(width)))
            if game.status == "playing" and not (game.board and game.board.mines[cell]):
                game.open(cell)
        if game.status == "playing" and (game.position.clues == 0).any():
            flags = np.argwhere(game.board.mines & (rng.random((height, width)) < 0.3))
            return Position(game.position.clues, None, flags.tolist())


def in_symbols(position, covered, zero, flag):
    rows = str(position).split("\n", 1)[1]
    return rows.translate(str.maketrans("?0F", covered + zero + flag))


def labelled(text, separator, first=0, gap=" "):
    rows = text.split("\n")
    if separator == ",":
        ruler = "," + ",".join(str(first + c) for c in range(len(rows[0])))
        return "\n".join([ruler, *(f"{first + r},{','.join(row)}" for r, row in enumerate(rows))])
    pad = len(separator) + 1
    columns = [first + c for c in range(len(rows[0]))]
    ruler = "".join(f"{c if pad > 1 else c % 10:>{pad}}" for c in columns)
    body = [
        f"{first + r:>2}{gap}" + "".join(f"{cell:>{pad}}" for cell in row)
        for r, row in enumerate(rows)
    ]
    return "\n".join([" " * (2 + len(gap)) + ruler, *body])


@pytest.mark.parametrize(
    ("symbols", "separator"),
    [
        *(("?0F", separator) for separator in ("", " ", ",", ";", "\t", ", ", " | ")),
        *(("?0x", " "), ("x0!", " "), ("? ?", ""), ("?.?", " "), ("#.*", " "), ("#0*", " ")),
        *(("x.*", ""), ("x0*", ""), ("?-*", ""), ("H0F", ""), ("h0M", ""), ("U0F", "")),
        *((".0F", ""), ("# F", ""), ("? ?", ","), (" 0F", ","), (" 0F", "\t"), ("? ?", " ")),
    ],
)
def test_played_positions_in_each_dialect(symbols, separator):
    for seed in range(25):
        position = played(seed)
        text = spaced(in_symbols(position, *symbols), separator)
        if separator in (",", "\t"):
            text = text.replace(" ", "")
        expected = Position(position.clues) if symbols[0] == symbols[2] else position
        assert sapper.loads(text) == expected, text


@pytest.mark.parametrize("separator", ["", " ", "  ", ","])
@pytest.mark.parametrize(("first", "gap"), [(0, " "), (1, " "), (0, " | "), (1, ": ")])
@pytest.mark.parametrize("symbols", ["?0F", "x.*"])
def test_played_positions_with_labels(separator, first, gap, symbols):
    for seed in range(12):
        position = played(seed)
        text = labelled(in_symbols(position, *symbols), separator, first, gap)
        assert sapper.loads(text) == position, text


@pytest.mark.parametrize(
    "text",
    [
        "0 001F?\n1 0012?\n2 1101?\n3 ?101?",
        "1: 0 0 1 F ?\n2: 0 0 1 2 ?\n3: 1 1 0 1 ?\n4: ? 1 0 1 ?",
        "0 0 0 1 F ?\n1 0 0 1 2 ?\n2 1 1 0 1 ?\n3 ? 1 0 1 ?",
        "  A B C D E\n1 0 0 1 F ?\n2 0 0 1 2 ?\n3 1 1 0 1 ?\n4 ? 1 0 1 ?",
        "  12345\na 001F?\nb 0012?\nc 1101?\nd ?101?",
        "  ABCDE\n1 001F?\n2 0012?\n3 1101?\n4 ?101?",
        "0 1 2 3 4\n0 0 1 F ?\n0 0 1 2 ?\n1 1 0 1 ?\n? 1 0 1 ?",
        "  01234\n0 001F? 0\n1 0012? 1\n2 1101? 2\n3 ?101? 3\n  01234",
        "row,0,1,2,3,4\n0,0,0,1,F,?\n1,0,0,1,2,?\n2,1,1,0,1,?\n3,?,1,0,1,?",
        "   01234\n  +-----+\n0 |001F?|\n1 |0012?|\n2 |1101?|\n3 |?101?|\n  +-----+",
        "┌─────┐\n│001F?│\n│0012?│\n│1101?│\n│?101?│\n└─────┘",
        "| |0|1|2|3|4|\n|-|-|-|-|-|-|\n|0|0|0|1|F|?|\n|1|0|0|1|2|?|\n|2|1|1|0|1|?|\n|3|?|1|0|1|?|",
        "\n\n".join(ROWS),
        "My game\n-------\n" + "\n".join(ROWS),
        "2024-01-05\n\n" + "\n".join(ROWS),
        "001F?\n    0012?\n    1101?\n    ?101?\n    ",
        ",,,,,\n" + "".join(f",{','.join(row)},\n" for row in ROWS) + ",,,,,",
        "My game,,,,\n,,,,\n0,0,1,F,\n0,0,1,2,\n1,1,0,1,\n,1,0,1,",
        "sep=;\n" + "\n".join(";".join(f'"{cell}"' for cell in row) for row in ROWS),
        "\n".join(f"{row},," for row in ROWS),
    ],
)
def test_ways_to_lay_out_a_grid(text):
    assert sapper.loads(text) == NO_TOTAL
    assert sapper.loads("5x4/3\n" + text) == POSITION


def test_a_row_of_tathams_zeros_is_no_rule_under_labels():
    assert sapper.loads("01234\n??*1-\n1211-\n-----") == Position.parse("??F10\n12110\n00000")


def test_a_labelled_row_is_no_size():
    text = labelled("\n".join(["x3x1"] * 11), " ")
    assert sapper.loads(text) == Position.parse("?3?1\n" * 11)


def test_labels_on_every_fifth_column():
    text = "  0    5\n0 01?????\n1 01?????"
    assert sapper.loads(text) == Position.parse("01?????\n01?????")
    assert sapper.loads("0,1,0\n0,0,0") == sapper.Board.parse(".*.\n...")


def test_column_numbers_written_downward():
    text = "   000000000011\n   012345678901\n0  01??????????\n1  01??????????"
    assert sapper.loads(text) == Position.parse("01??????????\n01??????????")


@pytest.mark.parametrize("line", ["Mines: 3", "3 mines", "Total = 3"])
def test_a_total_on_a_line_of_its_own(line):
    assert sapper.loads("\n".join([line, *ROWS])) == POSITION


@pytest.mark.parametrize("text", ["0 1 ?\n1 2 ?\n? ? ?", "1 2 ?\n2 ? ?", "1 2\n? ?", "1 ?\n2 ?"])
def test_numbers_that_only_look_like_labels_are_cells(text):
    assert sapper.loads(text) == Position.parse(text.replace(" ", ""))


@pytest.mark.parametrize("text", ["1x1\nxxx", "1x2x1\nxxxxx\n1x2x1", "xxx\n2x2\nxxx", "3x3\nxxx"])
def test_a_row_that_looks_like_a_size_is_a_row(text):
    assert sapper.loads(text, "minesweepr") == Position.parse(text.replace("x", "?"))


def test_x_is_covered_where_mines_would_not_fit_the_numbers():
    reading = formats.read(spaced("001xx\n0012x\n1101x\nx101x"))
    assert reading.value == NO_FLAG
    assert "x covered" in reading.note


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("2 x x\n2 x x", {"codewars": "3x2/4\n.**\n.**", "codegolf": "3x2\n2??\n2??"}),
        ("2****\n2****", {"layout": "5x2/8\n.****\n.****", "stars": "5x2\n2????\n2????"}),
        (
            "     *\n     *",
            {"exercism:6x2": "6x2/2\n.....*\n.....*", "exercism:2x2": "2x2/2\n.*\n.*"},
        ),
    ],
)
def test_an_ambiguous_grid_is_refused_with_its_readings_and_the_format_of_each(text, choices):
    with pytest.raises(
        FormatError, match=" or ".join(f"--from {name}" for name in choices)
    ) as caught:
        sapper.loads(text)
    assert {each.format: str(each.value) for each in caught.value.readings} == choices
    assert {name: str(sapper.loads(text, name)) for name in choices} == choices


@pytest.mark.parametrize("mark", "x*M@B9#o¤💣")
def test_a_layout_whose_numbers_fit_is_one_whatever_marks_its_mines(mark):
    assert sapper.loads(spaced("001*1\n00122\n1101*\n*1011").replace("*", mark)) == LAYOUT


@pytest.mark.parametrize("text", ["110\n?10", "110\nF10", "1 1 0\nx 1 0"])
def test_a_won_game_gives_both_its_position_and_its_layout(text):
    reading = formats.read(text)
    assert reading.position.clues.tolist() == [[1, 1, 0], [-1, 1, 0]]
    assert reading.board == sapper.Board.parse("...\n*..")


def test_a_total_settles_whether_a_game_is_won():
    assert sapper.loads("2 x x\n2 x x", mines=4) == sapper.Board.parse(".**\n.**")
    assert sapper.loads("3\n2 x x\n2 x x") == Position.parse("2??\n2??", mines=3)


def test_a_margin_may_be_zeros_or_indentation():
    text = "  1??\n  1??\n  1??"
    with pytest.raises(FormatError, match="--from text or --from reddit"):
        sapper.loads(text)
    assert (sapper.loads(text, "text").width, sapper.loads(text, "reddit").width) == (3, 5)
    assert sapper.loads("5x3\n" + text).width == 5
    assert sapper.loads("  ?1?\n  ?1?") == Position.parse("?1?\n?1?")


def test_a_row_of_spaces_is_a_row():
    assert sapper.loads("   \n111\n???") == Position.parse("000\n111\n???")
    assert sapper.loads("   \n * \n   ") == sapper.Board.parse("...\n.*.\n...")
    assert sapper.loads("** \n   \n * \n  *") == sapper.Board.parse("**.\n...\n.*.\n..*")
    assert sapper.loads("* *\n* *") == sapper.Board.parse("*.*\n*.*")


def test_stripped_trailing_zeros_come_back_only_where_they_are_certain():
    assert sapper.loads("?1 1?\n11 11\n\n111\n??1") == Position.parse(
        "?101?\n11011\n00000\n11100\n??100"
    )
    with pytest.raises(FormatError, match="line 4"):
        sapper.loads("  1??\n  12?\n11 1?\n?1 1")
    with pytest.raises(FormatError, match="line 2"):
        sapper.loads("   *\n\n    *\n*")


def test_codingame_has_its_total():
    assert sapper.loads(spaced("\n".join([".1" + "?" * 28] * 16))).mines == 99


def test_numbered_layouts_are_checked_against_their_mines():
    board = sapper.generate("12x7/20", seed=3)
    text = "\n".join(map("".join, np.where(board.mines, "*", numbers_of(board).astype(str))))
    assert (sapper.loads(text).mines == board.mines).all()
    with pytest.raises(FormatError, match=r"the cell \(\d+, \d+\) shows"):
        sapper.loads(text.replace("1", "2", 1))


@pytest.mark.parametrize("text", ["3?\n11", "02\n00", "x4\n..", "1 1\n2 ?", "8"])
def test_an_impossible_position_is_read_so_that_analysis_can_say_why(text):
    with pytest.raises(sapper.ImpossiblePosition):
        sapper.analyze(sapper.loads(text))
