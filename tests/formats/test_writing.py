"""Each writer: the spelling that other programs expect, a round trip, and what it loses."""

import io
import re
import warnings
from xml.etree import ElementTree

import numpy as np
import pytest
from formats_examples import (
    BOARD,
    DISCORD,
    LAYOUT,
    NO_TOTAL,
    POSITION,
    REAL,
    numbers_of,
    random_board,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import sapper
from sapper import Board, FormatError, Position, formats

pytestmark = pytest.mark.filterwarnings("ignore::sapper.formats.LossWarning")

KEEP_START = ["text", "json", "tatham", "uci"]
DROP_START = ["mbf", "mbf-hex", "mine", "minesweepr", "pttacg", "metasweeper", "metasweeper-emoji"]
HOLD_POSITIONS = ["text", "json", "mine", "jsminesweeper", "minesweepr", *DROP_START[-2:]]
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
generators = st.integers(0, 2**32).map(np.random.default_rng)


@pytest.mark.parametrize(
    ("value", "format", "ending"),
    [
        (LAYOUT, "mbf", bytes([5, 4, 0, 3, 3, 0, 4, 2, 0, 3])),
        (LAYOUT, "mbf-hex", "05 04 00 03 03 00 04 02 00 03"),
        (POSITION, "mine", "5x4x3\n001FH\n0012H\n1101H\nH101H"),
        (POSITION, "jsminesweeper", "?board=5x4x3&analysis=afaeaaadd2SdlSdlSOclS"),
        (POSITION, "minesweepr", "?w=5&h=4&mines=3&board=..1!x:..12x:11.1x:x1.1x"),
        (BOARD, "tatham", "5x4:0,0,m1a724"),
        (BOARD, "uci", "4 5\n1 4\n0 0 0 1 0\n0 0 0 0 0\n0 0 0 0 1\n1 0 0 0 0"),
        (LAYOUT, "pttacg", "?b=54&m=201g"),
        (LAYOUT, "metasweeper", "rows: 4\ncolumns: 5\nmines: 3\ngame_mode: classic\n" + REAL[:-1]),
        (BOARD, "discord", DISCORD),
        (LAYOUT, "exercism", "  1*1\n  122\n11 1*\n*1 11"),
        (LAYOUT, "codewars", "0 0 1 x 1\n0 0 1 2 2\n1 1 0 1 x\nx 1 0 1 1"),
    ],
)
def test_the_example_is_written_as_its_programs_write_it(value, format, ending):
    assert sapper.dumps(value, format).endswith(ending)


@pytest.mark.parametrize("format", KEEP_START + DROP_START)
@quick
@given(generators)
def test_boards_come_back(format, rng):
    board = random_board(rng)
    data = sapper.dumps(board, format)
    expected = board if format in KEEP_START else Board(board.mines)
    assert formats.read(data).board == formats.read(data, format).board == expected
    assert sapper.loads(data) == expected or not board.spec.mines


@pytest.mark.parametrize("format", HOLD_POSITIONS)
@quick
@given(generators)
def test_positions_come_back_with_their_flags_right_or_wrong(format, rng):
    board = random_board(rng)
    covered = board.mines | (rng.random(board.mines.shape) < rng.random())
    flags = np.argwhere(covered & (rng.random(covered.shape) < rng.choice([0, 0.3, 1])))
    position = Position(np.where(covered, -1, numbers_of(board)), board.spec.mines, flags.tolist())
    data = sapper.dumps(position, format)
    assert sapper.loads(data) == sapper.loads(data, format) == position


@quick
@given(generators)
def test_discord_keeps_the_layout_and_the_opening_and_warns_if_the_start_moves(rng):
    board = random_board(rng)
    text = sapper.dumps(board, "discord")
    back = sapper.loads(text)
    assert (
        Board(back.mines)
        == Board(board.mines)
        == sapper.loads(sapper.dumps(Board(board.mines), "discord"))
    )
    assert sapper.dumps(back, "discord") == text
    assert ("start is lost" in str(formats.losses(board, "discord"))) == (back != board)


@pytest.mark.parametrize(("spec", "count"), [("9x9/10", 1), ("16x16/40", 3), ("30x16/3", 6)])
def test_a_discord_board_is_split_into_messages_that_fit(spec, count):
    board = Board(sapper.generate(spec, seed=1).mines)
    text = sapper.dumps(board, "discord")
    messages = text.split("\n\n")
    for message in messages:
        assert len(message) <= 2000
        assert len(re.findall(r"\|\|.*?\|\|", message) + re.findall(r":\w+:", message)) < 200
    assert (len(messages), sapper.loads(text)) == (count, board)
    assert (f"split into {count} messages" in str(formats.losses(board, "discord"))) == (count > 1)


@pytest.mark.parametrize(
    ("value", "format", "warning"),
    [
        (NO_TOTAL, "minesweepr", "99 mines"),
        (Board(np.eye(2)), "tatham", "will not open"),
        (Board(np.zeros((1, 100))), "discord", "too long"),
    ],
)
def test_what_the_other_program_would_not_take_is_warned_of(value, format, warning):
    with pytest.warns(formats.LossWarning, match=warning):
        sapper.dumps(value, format)


@pytest.mark.parametrize(
    ("text", "code"), [("3x2/1\nFF?\n111", "adacaaab29Scl"), ("2x1/0\nF0", "acabaaaaR9b")]
)
def test_a_jsminesweeper_link_never_starts_with_a_run_of_plain_flags(text, code):
    link = sapper.dumps(Position.parse(text), "jsminesweeper")
    assert link.endswith(f"analysis={code}")
    assert sapper.loads(link) == Position.parse(text)


@pytest.mark.parametrize("format", ["exercism", "codewars"])
@quick
@given(generators)
def test_a_board_with_its_numbers_comes_back(format, rng):
    board = Board(random_board(rng).mines)
    assert sapper.loads(sapper.dumps(board, format), format) == board or not board.spec.mines


def test_large_boards_come_back():
    board = Board(np.random.default_rng(1).random((255, 200)) < 0.9)
    for format in ("mbf", "mbf-hex", "tatham", "text", "json", "mine"):
        assert sapper.loads(sapper.dumps(board, format)) == board


@pytest.mark.parametrize("format", formats.WRITABLE)
def test_a_warning_comes_exactly_when_something_is_lost(format):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        data = sapper.dumps(BOARD, format)
    lossless = format == "svg" or sapper.loads(data) == BOARD
    assert [warning.category for warning in caught] == [formats.LossWarning] * (not lossless)


def test_a_board_becomes_an_analysis_link_by_opening_its_start():
    assert sapper.loads(sapper.dumps(BOARD, "jsminesweeper")) == Position(POSITION.clues, 3)


@pytest.mark.parametrize(
    ("value", "format", "cause"),
    [
        (Board(np.zeros((2, 256))), "mbf", "up to 255"),
        (Board(np.zeros((101, 2))), "pttacg", "up to 100"),
        (Board(np.zeros((100, 9))), "pttacg", "another size"),
        (Board(np.zeros((600, 600))), "svg", "250,000"),
        (LAYOUT, "uci", "needs a start.*--start"),
        (LAYOUT, "jsminesweeper", "no start"),
        (POSITION, "mbf", "layout"),
        (NO_TOTAL, "mine", "total"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(value, format, cause):
    with pytest.raises(FormatError, match=cause):
        sapper.dumps(value, format)


@pytest.mark.parametrize("format", formats.PACKABLE)
def test_packs_come_back(format, tmp_path):
    boards = [sapper.generate("9x7/10", "opening", seed=seed) for seed in range(5)]
    with formats.whole_file(tmp_path / "pack") as file:
        assert formats.dump_all(iter(boards), file, format) == 5
    singly = [sapper.loads(sapper.dumps(board, format)) for board in boards]
    assert list(sapper.load_all(tmp_path / "pack")) == singly


def test_a_pack_is_read_as_it_is_needed():
    pack = io.BytesIO(f"{BOARD}\n\n".encode() * 100_000)
    assert next(sapper.load_all(pack)) == BOARD
    assert pack.tell() < len(pack.getvalue()) / 2


def test_a_pack_that_is_cut_off_gives_its_whole_boards_and_then_fails():
    boards = sapper.load_all(io.StringIO(f"{BOARD}\n\n{BOARD}\n\n{str(BOARD)[:-2]}"))
    assert next(boards) == next(boards) == BOARD
    with pytest.raises(FormatError, match="line 17"):
        next(boards)


@pytest.mark.parametrize("format", formats.PACKABLE)
@pytest.mark.parametrize("kept", [1, 5, 12])
def test_the_stump_of_a_packs_last_board_is_not_passed_over(format, kept):
    data = sapper.dumps(BOARD, format)
    with pytest.raises(FormatError):
        list(sapper.load_all(io.StringIO(f"{data}\n\n{data[:kept]}")))


def test_a_format_for_one_board_refuses_a_pack_before_writing():
    file = io.BytesIO()
    with pytest.raises(FormatError, match="one board"):
        formats.dump_all([BOARD, BOARD], file, "mbf")
    assert not file.getvalue()


def texts_in(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall("{*}text")]


@pytest.mark.parametrize("value", [BOARD, POSITION, sapper.analyze(POSITION)])
def test_a_notebook_shows_the_picture(value):
    assert value._repr_svg_() == sapper.dumps(value, "svg")
    assert texts_in(value._repr_svg_())[-1].startswith("5x4/3")


def test_the_heat_map_shows_each_risk():
    texts = texts_in(sapper.dumps(sapper.analyze(Position.parse("1??\n???", mines=2)), "svg"))
    assert (texts.count("33"), texts.count("50")) == (3, 2)


def test_a_notebook_is_spared_a_huge_picture():
    assert Board(np.zeros((200, 200)))._repr_svg_() is None
