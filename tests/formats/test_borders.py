"""Marks and labels beside the rows are not taken for cells, nor cells for them."""

import pytest
from formats_examples import spaced

import sapper
from sapper import FormatError, Position, formats

ROWS = ["001F?", "0012?", "1101?", "?101?"]
POSITION = Position.parse("\n".join(ROWS))


def each_row(pattern, covered="?", separator=""):
    rows = [separator.join(row.replace("?", covered)) for row in ROWS]
    return "\n".join(pattern.format(row, number) for number, row in enumerate(rows, start=1))


def framed(covered):
    return f"#######\n{each_row('#{}#', covered)}\n#######"


@pytest.mark.parametrize(
    "text", [framed("?"), each_row("# {}"), each_row("// {}"), each_row("- {}"), each_row("**{}**")]
)
def test_a_border_that_cannot_be_cells_is_dropped_and_noted(text):
    reading = formats.read(text)
    assert reading.value == POSITION
    assert "for a border" in reading.note


@pytest.mark.parametrize(
    "text",
    [framed("#"), framed("U"), each_row("- {}", "-", " "), each_row("**{}**").replace("F", "?")],
)
def test_a_border_that_could_be_cells_is_a_choice(text):
    with pytest.raises(FormatError, match="could be") as caught:
        sapper.loads(text)
    readings = caught.value.readings
    assert sum((each.value.clues.tolist() == POSITION.clues.tolist()) for each in readings) == 1
    for each in readings:
        assert sapper.loads(text, format=each.format) == each.value


@pytest.mark.parametrize(
    "rows", ["#####\n#####\n##1##\n#####\n#####", "#####\n#111#\n#101#\n#111#\n#####", "###\n" * 4]
)
def test_covered_cells_all_around_are_no_border(rows):
    for text in (rows, spaced(rows.strip())):
        assert sapper.loads(text) == Position.parse(rows.replace("#", "?"))


@pytest.mark.parametrize("separator", ["", " ", ","])
def test_labels_after_the_rows(separator):
    assert sapper.loads(each_row("{}" + (separator or " ") + "{}", "?", separator)) == POSITION


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (each_row("{}") + "\n  ^", "line 5"),
        (each_row("{}").replace("2", "^"), r"'\^' at line 2"),
        (each_row("{}", "c").replace("2", "d"), "covered cell .*as \\?"),
    ],
)
def test_the_foreign_symbol_is_the_one_that_is_blamed(text, cause):
    with pytest.raises(FormatError, match=cause):
        sapper.loads(text)


@pytest.mark.parametrize("row", ["xAB10000", "XYZ10000", "xxxxXYxx", "01abcd20"])
@pytest.mark.parametrize("pattern", ["{}\nxxx10000\nxxx10000", "xxx10000\nxxx10000\n{}"])
def test_a_row_with_lettered_cells_is_not_skipped_as_a_word(row, pattern):
    with pytest.raises(FormatError, match=r"line [13]"):
        sapper.loads(pattern.format(row))


@pytest.mark.parametrize("title", ["Beginner", "Example:", "Game 123"])
def test_a_title_as_wide_as_the_grid_is_still_skipped(title):
    assert sapper.loads(f"{title}\n???10000\n???10000").height == 2


def test_rows_as_a_list_in_a_program():
    assert sapper.loads("board = [\n" + each_row('    "{}",') + "\n]") == POSITION


def test_a_lettered_row_that_begins_with_blank_zeros_is_not_skipped():
    with pytest.raises(FormatError, match="line 1"):
        sapper.loads("     2XY\n  1123??\n  1?????")


def test_a_line_of_spaces_does_not_hide_a_border():
    assert sapper.loads(each_row("# {}") + "\n   \n") == POSITION


def test_the_outer_mines_of_a_stripped_exercism_board_are_no_border():
    with pytest.raises(FormatError, match="ragged rows"):
        sapper.loads("****\n*\n*\n**\n** *\n* **\n  *")


@pytest.mark.parametrize(
    "pattern", ["Row {1}: {0}", "[12:3{1}] {0}", "[09:15:0{1}] <ann> {0}", "`{0}`", '"{0}"']
)
@pytest.mark.parametrize("separator", ["", " "])
def test_what_stands_before_or_around_each_row(pattern, separator):
    assert sapper.loads(each_row(pattern, "?", separator)) == POSITION


@pytest.mark.parametrize(
    "words",
    [
        "--- turn 3 ---",
        "board.txt",
        "Time: 12.5s",
        "Is 1-2-1 safe here?",
        "I see 1 2 1 - what now ?",
        "Game 1000:",
        "Time: 123 s, 3BV: 45",
    ],
)
def test_figures_in_a_title_or_a_caption_are_no_row(words):
    rows = "0001?????\n0001?????"
    assert sapper.loads(f"{words}\n{rows}\n{words}") == Position.parse(rows)


def test_labels_of_two_widths_under_a_named_corner():
    rows = ["?1??", *["????"] * 11]
    lines = [f"{number:<5}{'  '.join(row)}" for number, row in enumerate(rows)]
    assert sapper.loads("\n".join(["y/x  0  1  2  3", *lines])) == Position.parse("\n".join(rows))


def test_bullets_are_not_closed_by_covered_rows():
    rows = ["-----", "-111-", "-101-", "-111-", "-----"]
    expected = Position.parse("\n".join(rows).replace("-", "?"))
    assert sapper.loads("\n".join(f"- {row}" for row in rows)) == expected


def test_a_row_that_looks_like_a_date_is_a_row():
    rows = "0001-11-10\n0001111110"
    assert sapper.loads(rows) == Position.parse(rows.replace("-", "?"))


@pytest.mark.parametrize(
    "words",
    ["1-2-1 pattern?", "Board (4x5):", "? - covered\nF - flag\n", "\nBest,\nAl\n555-1234\nBye"],
)
@pytest.mark.parametrize("rows", ["01?\n01?", "001?\n001?", "0001?\n0001?"])
def test_figures_and_legends_beside_a_narrow_grid(words, rows):
    assert sapper.loads(f"{words}\n{rows}") == Position.parse(rows)


@pytest.mark.parametrize("pattern", ['"{}', '{}"', "`{}", "{}`"])
def test_a_stray_quotation_mark_is_dropped_unless_it_may_be_a_cell(pattern):
    assert sapper.loads("\n".join([pattern.format(ROWS[0]), *ROWS[1:]])) == POSITION
    with pytest.raises(FormatError, match="line 1"):
        sapper.loads("\n".join([pattern.format(ROWS[0][1:]), *ROWS[1:]]))


@pytest.mark.parametrize("slip", ["", " "])
def test_a_slip_between_rows_makes_no_border_of_a_covered_column(slip):
    text = f"# 1 . .\n# 1 . .\n# 2 . .\n{slip}\n# 1 . ."
    assert sapper.loads(f"4x4\n{text}") == Position.parse("?100\n?100\n?200\n?100")
    with pytest.raises(FormatError, match=r"line 4|could be"):
        sapper.loads(text)


@pytest.mark.parametrize("last", ["\n0000", "0ab00", "F`?? help"])
def test_a_last_row_that_is_set_apart_or_mistyped_is_not_skipped(last):
    with pytest.raises(FormatError, match="line 4"):
        sapper.loads(f"####\n1121\n0000\n{last}")


def test_a_covered_row_under_a_title_may_be_its_underline():
    with pytest.raises(FormatError) as caught:
        sapper.loads("Stuck\n=====\nF=F==\n1212F\n00011")
    assert {each.value.height for each in caught.value.readings} == {3, 4}


def test_a_row_with_a_remark_under_a_rule_is_not_skipped():
    text = "Title\n=====\nLook here: 1?2?1\n11211\n00000"
    assert sapper.loads(text) == Position.parse("1?2?1\n11211\n00000")
