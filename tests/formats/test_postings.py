"""All of a text is accounted for: it gives the same boards or a refusal, never another board."""

import io
from collections import Counter
from contextlib import suppress
from itertools import pairwise

import pytest
from formats_examples import BOARD, EXAMPLES, LAYOUT, NO_TOTAL, POSITION, spaced
from formats_postings import TRAPS, is_same, outcome, posting, trap

import sapper
from sapper import Board, FormatError, Position, formats
from sapper._service import answer

ROWS = "001F?\n0012?\n1101?\n?101?"
MINES = "...*.\n.....\n....*\n*...."
SMALL = Position.parse("1??\n11?")


def test_postings_from_real_games_are_read_rightly_or_refused():
    outcomes = {seed: outcome(posting(seed)) for seed in range(800)}
    assert [seed for seed, result in outcomes.items() if result == "misread"] == []
    count = Counter(outcomes.values())
    assert count["refused"] < 0.01 * (count["read"] + count["refused"])
    assert count["offered"] < 0.02 * len(outcomes)


@pytest.mark.parametrize("kind", TRAPS)
def test_texts_that_are_easily_taken_for_another_board_are_never_misread(kind):
    outcomes = {seed: outcome(trap(kind, seed)) for seed in range(80)}
    assert [seed for seed, result in outcomes.items() if result == "misread"] == []
    # These are damage, or words in a table, and the others are not.
    damage = ("stray symbol", "side by side", "miscounted row with a remark")
    if kind not in (*damage, "total beside a blank row"):
        assert Counter(outcomes.values())["refused"] < 0.25 * len(outcomes)


@pytest.mark.parametrize(
    "title", ["Game 2024", "Seed 8675", "Seed 456789", "==== Help", "1-2-1 ok"]
)
def test_a_title_with_a_figure_nearly_as_wide_as_the_rows_is_skipped(title):
    assert sapper.loads(f"{title}\n{ROWS}") == NO_TOTAL


def test_two_postings_in_one_text_are_both_read_or_refused():
    cases = [case for case in map(posting, range(1000, 1150)) if outcome(case) == "read"]
    read = 0
    for index, (first, second) in enumerate(pairwise(cases)):
        text = first.text.rstrip("\r\n") + ["\n\n", "\n\nAnd then:\n"][index % 2] + second.text
        with suppress(FormatError):
            one, other = formats.read_all(io.StringIO(text))
            assert is_same(one, first.value) and is_same(other, second.value), text
            read += 1
    assert read > 0.9 * len(cases)


def test_a_double_spaced_grid_below_a_wider_one_keeps_its_first_row():
    wide = "\n".join(["1" + "?" * 29] * 2)
    with pytest.raises(FormatError, match="line 3 is empty"):
        list(sapper.load_all(io.StringIO(f"{wide}\n\n" + ROWS.replace("\n", "\n\n"))))


@pytest.mark.parametrize("separator", ["", " ", " | "])
def test_a_covered_row_of_dashes_is_a_row(separator):
    text = spaced("-----\n-212-\n-101-\n-212-\n-----", separator)
    assert sapper.loads(text) == Position.parse("?????\n?212?\n?101?\n?212?\n?????")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"Help\n{ROWS}\n\n:)", "skipped lines 1, 7"),
        (f"{ROWS} what now?", "skipped the words on line 4"),
        (f"Stuck: {ROWS}", "skipped the words on line 1"),
        (f"<pre>{ROWS}</pre>", "skipped the words on lines 1, 4"),
    ],
)
def test_what_is_skipped_is_in_the_note(text, note):
    reading = formats.read(text)
    assert (reading.value, reading.format, reading.note) == (NO_TOTAL, "text", note)


def test_a_labelled_row_of_digits_beside_a_remark_is_a_row():
    text = "  0123\n0 ????\n1 2??2\n2 1221\n3 0000 any ideas?"
    assert sapper.loads(text) == Position.parse("????\n2??2\n1221\n0000")


@pytest.mark.parametrize("header", ["4 5", "5 4", "4 5 3", "5 4 3", "3 5 4", "4,5,3", "4 5\n"])
@pytest.mark.parametrize("separator", ["", " "])
def test_bare_numbers_are_a_size_in_whichever_order_fits(header, separator):
    assert sapper.loads(f"{header}\n{spaced(MINES, separator)}") == LAYOUT
    expected = POSITION if "3" in header else NO_TOTAL
    assert sapper.loads(f"{header}\n{spaced(ROWS, separator)}") == expected


@pytest.mark.parametrize("header", ["4 6", "4 5 2"])
def test_bare_numbers_that_fit_in_no_order_are_refused(header):
    with pytest.raises(FormatError):
        sapper.loads(f"{header}\n{MINES}")


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (f"{MINES}\n\n{MINES}", [LAYOUT, LAYOUT]),
        (f"{ROWS}\n\n1??\n11?", [NO_TOTAL, SMALL]),
        (f"Before:\n1??\n11?\nAfter:\nMines: 3\n{ROWS}", [SMALL, POSITION]),
        (f"{ROWS}\nMines: 3\n\n{MINES}\nMines: 3", [POSITION, LAYOUT]),
        (f"{BOARD}\n\n1??\n11?", [BOARD, SMALL]),
        (f"4 5\n{MINES}\n1 2\n*.\n0 0", [LAYOUT, Board.parse("*.")]),
        (f"```\n1??\n11?\n```\n```\n{ROWS}\n```", [SMALL, NO_TOTAL]),
        (f"1??\n11?\nis not 5x4:0,0,m1a724\n{ROWS}", [SMALL, BOARD, NO_TOTAL]),
        ("5x4:0,0,m1a724 or ?b=54&m=201g", [BOARD, LAYOUT]),
        (EXAMPLES["metasweeper real"][0] + EXAMPLES["metasweeper view"][0], [LAYOUT, POSITION]),
        (f"{EXAMPLES['discord'][0]}\n\n{EXAMPLES['discord'][0]}", [BOARD, BOARD]),
    ],
)
def test_several_boards_in_one_text_are_a_pack(text, boards):
    assert list(sapper.load_all(io.StringIO(text))) == boards
    with pytest.raises(FormatError, match=f"pack of {len(boards)} boards"):
        sapper.loads(text)


@pytest.mark.parametrize("gap", [" ", "     "])
@pytest.mark.parametrize("step", [1, -1])
def test_blank_rows_at_a_boards_edge_are_not_lost_in_the_gap_before_another(gap, step):
    texts = ["?11?\n1111\n    \n    ", ROWS][::step]
    boards = [Position.parse("?11?\n1111\n0000\n0000"), NO_TOTAL][::step]
    file = io.StringIO(f"\n{gap}\n".join(texts))
    assert list(sapper.load_all(file)) == boards
    with pytest.raises(FormatError, match="ragged rows: line"):
        sapper.loads("\n,,,,\n".join(texts))


def test_a_mine_that_ends_a_blank_row_is_no_bullet_of_the_remark_after_it():
    assert sapper.loads("    * (top row)\n *   \n   * ") == Board.parse("....*\n.*...\n...*.")


@pytest.mark.parametrize("title", ["Help", "# Help", "**Help**"])
def test_a_stroke_under_any_title_may_be_its_underline(title):
    with pytest.raises(FormatError) as raised:
        sapper.loads(f"{title}\n=====\n1FF10\n12=21\n====F")
    assert {each.value.height for each in raised.value.readings} == {3, 4}


def test_the_numbers_tell_whether_an_empty_line_is_a_slip():
    assert sapper.loads("001*1\n00122\n\n1101*\n*1011") == LAYOUT
    with pytest.raises(FormatError, match=r"pack of 2.*line 3 is empty"):
        sapper.loads("...*.\n.....\n\n....*\n*....\n.....")


def test_the_page_is_given_the_readings_and_can_choose_one():
    status, body = answer("read", b"2 x x\n2 x x")
    assert (status, body["error"]) == (422, "FormatError")
    layout, position = body["readings"]
    assert layout["mines"] == ((0, 1), (0, 2), (1, 1), (1, 2))
    assert (position["position"], position["mines"]) == ("3x2\n2??\n2??", None)
    for choice in (layout, position):
        chosen = answer(f"read?format={choice['format']}", b"2 x x\n2 x x").body
        assert (chosen["position"], chosen["board"]) == (choice["position"], choice["board"])
